/** What the review page and the self-test share. Their words are in `templates/review/`. */

import { part, setText } from "../dom.ts";

/** The sentence that an element keeps in its attribute `data-NAME`, with its slots filled. */
export function sentence(place: HTMLElement, name: string, slots: object = {}): string {
  const fill = (_: string, slot: string) => String(Reflect.get(slots, slot));
  return (place.dataset[name] ?? "").replace(/\{(\w+)\}/g, fill);
}

export function say(place: HTMLElement, name: string, slots?: object): void {
  place.dataset.said = name;
  setText(place, sentence(place, name, slots));
}

export function copyOf(page: HTMLElement, selector: string): DocumentFragment {
  return document.importNode(part<HTMLTemplateElement>(page, `template${selector}`).content, true);
}

export function showView(page: HTMLElement, name: string): HTMLElement {
  for (const view of page.querySelectorAll<HTMLElement>("[data-view]")) {
    view.hidden = view.dataset.view !== name;
  }
  return part(page, `[data-view="${name}"]`);
}

/** Take the keyboard to the top of whatever a button has just brought up. */
export function focusView(page: HTMLElement): void {
  const lead = part(page, "[data-view]:not([hidden]) .ll-lead");
  lead.focus({ preventScroll: true });
  lead.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Do something that needs the network, and say so if it fails. */
export async function loading(page: HTMLElement, work: () => Promise<void>): Promise<void> {
  const notice = part(page, "[data-trouble]");
  notice.hidden = true;
  try {
    await work();
  } catch (error) {
    console.error(error);
    part(page, '[data-view="loading"]').hidden = true;
    notice.hidden = false;
    say(notice, "trouble");
  }
}

/** A button of the page's own, and not of a card in it. */
export const control = (page: HTMLElement, name: string) =>
  part<HTMLButtonElement>(page, `[data-view] > .ll-actions > [data-action="${name}"]`);

export function connect(page: HTMLElement, actions: Record<string, () => void>): void {
  for (const [name, onclick] of Object.entries(actions)) {
    Object.assign(control(page, name), { onclick, disabled: false });
  }
}
