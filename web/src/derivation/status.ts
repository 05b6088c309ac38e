/** A derivation's feedback area, which is its only ARIA live region. */

import { message } from "../practice/parts.ts";
import { type Feedback, notice } from "./feedback.ts";
import type { Host } from "./host.ts";

const WAITING_DELAY_MS = 250;

export class Status {
  feedback?: Feedback;
  private pending = 0;

  constructor(
    readonly dom: HTMLElement,
    private readonly host: Host,
    private readonly onChange: () => void,
  ) {}

  get isBusy(): boolean {
    return this.pending > 0;
  }

  show(feedback: Feedback | undefined): void {
    this.feedback = feedback;
    this.dom.dataset.tone = feedback?.tone ?? "";
    this.dom.replaceChildren(...(feedback?.content ?? []));
    this.onChange();
  }

  /** For screen readers alone. */
  readOut(words: HTMLElement): void {
    this.dom.replaceChildren(Object.assign(words.cloneNode(true), { className: "ll-spoken" }));
  }

  /** Runs `work`, and shows a message if it is slow or fails. */
  async runRequest(work: () => Promise<void>): Promise<void> {
    const waiting: Feedback = { tone: "waiting", content: [message("", this.host.waitingText)] };
    const before = this.feedback;
    const timer = setTimeout(() => {
      if (this.feedback === before) this.show(waiting);
    }, WAITING_DELAY_MS);
    this.pending++;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.show(notice("That could not be done.", this.host.describeError(error)));
    } finally {
      clearTimeout(timer);
      this.pending--;
      if (this.feedback === waiting) this.show(undefined);
      else this.onChange();
    }
  }
}
