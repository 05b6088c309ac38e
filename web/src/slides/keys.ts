// Arrow keys belong to the control that has the focus. A presenter's clicker always turns the slide.
import type { RevealApi } from "reveal.js";

const CONTROL_KEYS = /^(Arrow.*|Home|End| )$/;
const DECK_KEYS = /^(Page(Up|Down)|Escape|\S)$/;

export function shareKeys(deck: RevealApi): void {
  addEventListener(
    "keydown",
    (event) => {
      const control = document.activeElement;
      if (!(control instanceof HTMLElement) || !control.closest("logit-explorer")) return;
      if (event.ctrlKey || event.metaKey || !DECK_KEYS.test(event.key)) return;
      // Page Down would move a slider, and reveal.js ignores keys while an input has the focus.
      event.preventDefault();
      control.blur();
      if (event.key === "Escape") event.stopPropagation();
    },
    { capture: true },
  );
  deck.configure({
    keyboardCondition: ({ key }: KeyboardEvent) =>
      !(CONTROL_KEYS.test(key) && document.activeElement?.closest("logit-explorer")),
  });
  deck.on("slidechanged", () => {
    document.querySelector<HTMLElement>(":popover-open [data-tool=full]")?.click();
  });
}
