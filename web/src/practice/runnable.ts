/** What exercises and editable cells share: running the code, stopping it, and saying so. */

import { element, part } from "../dom.ts";
import type { Draft } from "./draft.ts";
import { action, goTo, message } from "./parts.ts";
import { Interrupted, type Job, runJob, TIME_LIMIT_SECONDS, TimedOut } from "./runner.ts";

export const LONGEST_CODE = 100_000;

export type State = "idle" | "running" | "passed" | "failed";

export abstract class Runnable extends HTMLElement {
  protected draft!: Draft;
  /** The cell above whose code is running, until the turn of this editor's comes. */
  protected waitingFor?: HTMLElement;
  private stopper?: AbortController;

  protected get name(): string {
    return this.dataset.name ?? "";
  }

  protected connectStop(): void {
    action(this, "stop", () => this.stopper?.abort()).ariaDisabled = "true";
  }

  /** End any run, and say nothing of it: its code is no longer in the editor. */
  protected abandon(): void {
    const { stopper } = this;
    this.stopper = undefined;
    stopper?.abort();
    this.report("idle", "");
  }

  /** This editor's own code ran past the time limit. */
  protected timedOut(_source: string): void {}

  /** Run the editor's code. If that gives no result, the reader has been told why. */
  protected async execute<T>(job: Job<T>): Promise<T | undefined> {
    if (this.dataset.state === "running") return;
    const source = this.draft.code;
    if (source.length > LONGEST_CODE) {
      const limit = `Code can have up to ${LONGEST_CODE.toLocaleString("en")} characters.`;
      this.report("failed", "neutral", message("Too long.", limit));
      return;
    }
    const stopper = new AbortController();
    this.stopper = stopper;
    this.waitingFor = undefined;
    this.setState("running");
    this.draft.adopt();
    // A quick run goes straight to its result, with no flicker on the way.
    let doing = "Starting Python…";
    let slow = false;
    const wait = () => this.report("running", "waiting", element("p", {}, doing));
    const timer = setTimeout(() => {
      slow = true;
      wait();
    }, 250);
    try {
      return await runJob(job, stopper.signal, () => {
        doing = "Running your code…";
        if (slow) wait();
      });
    } catch (error) {
      if (this.stopper !== stopper) return;
      if (error instanceof TimedOut && !this.waitingFor) this.timedOut(source);
      const { aborted } = stopper.signal;
      this.report(aborted ? "idle" : "failed", "neutral", this.whyEnded(error as Error, aborted));
    } finally {
      clearTimeout(timer);
    }
  }

  protected report(state: State, tone: string, ...content: Node[]): void {
    const feedback = part(this, ".ll-feedback");
    feedback.dataset.tone = tone;
    feedback.replaceChildren(...content);
    this.setState(state);
  }

  protected setState(state: State): void {
    this.dataset.state = state;
    // Not `disabled`, which would drop the keyboard's place when a run ends.
    part(this, '[data-action="stop"]').ariaDisabled = String(state !== "running");
  }

  private whyEnded(error: Error, byHand: boolean): HTMLElement {
    if (!this.waitingFor || !(byHand || error instanceof TimedOut)) {
      return message(error instanceof Interrupted ? "Stopped." : "", error.message);
    }
    const text = byHand
      ? "A cell above was still running, so the code here had not started. Your code is kept."
      : `A cell above was still running after ${TIME_LIMIT_SECONDS} seconds, so the code here never started. Look there for a loop that never ends.`;
    return message("Stopped.", text, ...goTo(this.waitingFor));
  }
}
