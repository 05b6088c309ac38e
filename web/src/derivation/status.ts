/** A task's one live region. */

import { message } from "../practice/parts.ts";
import { type Feedback, notice } from "./feedback.ts";
import type { Host } from "./host.ts";

const PATIENCE_MS = 250;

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

  say(feedback: Feedback | undefined): void {
    this.feedback = feedback;
    this.dom.dataset.tone = feedback?.tone ?? "";
    this.dom.replaceChildren(...(feedback?.content ?? []));
    this.onChange();
  }

  /** For screen readers alone. */
  readOut(words: HTMLElement): void {
    this.dom.replaceChildren(Object.assign(words.cloneNode(true), { className: "ll-unseen" }));
  }

  /** A slow answer says so, and so does a failure. */
  async attend(work: () => Promise<void>): Promise<void> {
    const waiting: Feedback = { tone: "waiting", content: [message("", this.host.waiting)] };
    const before = this.feedback;
    const timer = setTimeout(() => this.feedback === before && this.say(waiting), PATIENCE_MS);
    this.pending++;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.say(notice("That could not be done.", this.host.trouble(error)));
    } finally {
      clearTimeout(timer);
      this.pending--;
      if (this.feedback === waiting) this.say(undefined);
      else this.onChange();
    }
  }
}
