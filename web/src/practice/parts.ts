/** Small pieces that the practice elements share. */

import { element, part } from "../dom.ts";

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "ll-button", onclick }, label);
}

/** Switch on a button that the page was built with. */
export function action(parent: Element, name: string, onclick: () => void): HTMLButtonElement {
  const found = part<HTMLButtonElement>(parent, `[data-action="${name}"]`);
  return Object.assign(found, { onclick, disabled: false });
}

/** A bold headline, then plain text in which backticks mark code. */
export function message(headline: string, text: string, ...more: (Node | string)[]): HTMLElement {
  const pieces = text.split("`").map((piece, i) => (i % 2 ? element("code", {}, piece) : piece));
  return element(
    "p",
    { className: "ll-message" },
    element("strong", {}, headline),
    " ",
    ...pieces,
    ...more,
  );
}

/** A link to an exercise or a cell on this page, which opens any fold that hides it. */
export function goTo(place: HTMLElement | null): (Node | string)[] {
  if (!place) return [];
  const onclick = () => place.closest("details")?.setAttribute("open", "");
  return [" ", element("a", { href: `#${place.id}`, onclick }, "Go to it")];
}

/** Text in a box that the keyboard can scroll. */
export function listing(text: string): HTMLElement {
  const scrolls = text.split("\n").length > 10 || text.length > 300;
  return element("pre", { className: "ll-listing", ...(scrolls && { tabIndex: 0 }) }, text);
}
