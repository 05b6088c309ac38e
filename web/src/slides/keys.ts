// Arrow keys belong to the control that has the focus. A presenter's clicker always turns the slide.
import type { RevealApi } from "reveal.js";

const CONTROL_KEYS = /^(Arrow.*|Home|End| )$/;
const DECK_KEYS = /^(Page(Up|Down)|Escape|\S)$/;

/** Takes the focus off `control`, since reveal.js ignores keys while an input has it. */
export function passKeyToDeck(event: KeyboardEvent, control: HTMLElement): void {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // Page Down would move a slider
  control.blur();
  if (event.key === "Escape") event.stopPropagation();
}

export function connectKeys(deck: RevealApi): void {
  const onKey = (event: KeyboardEvent) => {
    const control = document.activeElement;
    if (!(control instanceof HTMLElement) || !control.closest("logit-explorer")) return;
    if (DECK_KEYS.test(event.key)) passKeyToDeck(event, control);
  };
  addEventListener("keydown", onKey, { capture: true });
  deck.configure({
    keyboardCondition: ({ key }: KeyboardEvent) =>
      !(CONTROL_KEYS.test(key) && document.activeElement?.closest("logit-explorer")),
  });
  deck.on("slidechanged", () => {
    document.querySelector<HTMLElement>(":popover-open [data-tool=full]")?.click();
  });
}
