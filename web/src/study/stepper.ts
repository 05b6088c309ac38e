/** Shows a folded derivation a line at a time. The prose after a line waits with it. */

import { part } from "../dom.ts";
import { action } from "../practice/parts.ts";

export class Stepper {
  private readonly body: HTMLElement;
  private readonly lines: HTMLElement[];
  private readonly next: HTMLButtonElement;
  private readonly again: HTMLButtonElement;
  private shown = 0;

  constructor(private readonly fold: HTMLElement) {
    this.body = part(fold, ".ll-fold-body");
    const lines = this.body.querySelectorAll<HTMLElement>(".ll-step, .ll-formula");
    this.lines = [...lines].filter((line) => !line.closest(".ll-card"));
    const controls = part(fold, ":scope > .ll-stepper");
    controls.hidden = false;
    this.next = action(controls, "next-line", () => this.onButton(this.shown + 1));
    this.again = action(controls, "step-through", () => this.onButton(1));
    action(controls, "all-lines", () => this.onButton(this.lines.length));
  }

  start(): void {
    this.show(1);
  }

  showAll(): void {
    this.show(this.lines.length);
  }

  private onButton(count: number): void {
    this.body.ariaLive = "polite";
    this.show(count);
    // The button that was pressed may have just been hidden.
    (count < this.lines.length ? this.next : this.again).focus({ preventScroll: count > 1 });
    if (count < this.lines.length) this.next.scrollIntoView({ block: "nearest" });
  }

  private show(count: number): void {
    this.shown = count;
    for (const old of this.body.querySelectorAll(".ll-ahead")) old.classList.remove("ll-ahead");
    if (!this.fold.toggleAttribute("data-stepping", count < this.lines.length)) return;
    let inner: Element | null | undefined = this.lines[count - 1];
    for (; inner && inner !== this.body; inner = inner.parentElement) {
      for (let later = inner.nextElementSibling; later; later = later.nextElementSibling) {
        later.classList.add("ll-ahead");
      }
    }
  }
}
