/** Small pieces that the practice elements share. */

import { element, part, setText } from "../dom.ts";

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "ll-button", onclick }, label);
}

/** Enables the button whose `data-action` is `name`, and sets its handler. */
export function action(parent: Element, name: string, onclick: () => void): HTMLButtonElement {
  const found = part<HTMLButtonElement>(parent, `[data-action="${name}"]`);
  return Object.assign(found, { onclick, disabled: false });
}

/** A bold headline, then plain text in which backticks mark code. */
export function message(headline: string, text: string, ...more: (Node | string)[]): HTMLElement {
  const pieces = text.split("`").map((piece, i) => (i % 2 ? element("code", {}, piece) : piece));
  const bold = element("strong", {}, headline);
  return element("p", { className: "ll-message" }, bold, " ", ...pieces, ...more);
}

/** A link to an exercise or a cell on this page, which opens any fold that hides it. */
export function goToLink(target: HTMLElement | null): (Node | string)[] {
  if (!target) return [];
  const onclick = () => target.closest("details")?.setAttribute("open", "");
  return [" ", element("a", { href: `#${target.id}`, onclick }, "Go to it")];
}

/** Text in a box that the keyboard can scroll. */
export function listing(text: string): HTMLElement {
  const scrolls = text.split("\n").length > 10 || text.length > 300;
  return element("pre", { className: "ll-listing", ...(scrolls && { tabIndex: 0 }) }, text);
}

/** Replaces a card's feedback. `tone` sets its colour. */
export function showFeedback(card: Element, tone: string, ...content: Node[]): void {
  const feedback = part(card, ".ll-feedback");
  feedback.dataset.tone = tone;
  feedback.replaceChildren(...content);
}

/** The text of an element's `data-NAME`, with each `{placeholder}` filled from `values`. */
export function formatText(holder: HTMLElement, name: string, values: object = {}): string {
  const fill = (_: string, placeholder: string) => String(Reflect.get(values, placeholder));
  return (holder.dataset[name] ?? "").replace(/\{(\w+)\}/g, fill);
}

/** Finds the element that has `data-NAME`, and shows that text in it. */
export function fillText(parent: ParentNode, name: string, values?: object): void {
  const target = part(parent, `[data-${name}]`);
  setText(target, formatText(target, name, values));
}
