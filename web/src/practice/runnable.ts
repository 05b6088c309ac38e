/** What exercises and editable cells share: running the code, stopping it, and saying so. */

import { element, part } from "../dom.ts";
import type { Draft } from "./draft.ts";
import { action, goToLink, message, showFeedback } from "./parts.ts";
import { Interrupted, type Job, runJob, TIME_LIMIT_SECONDS, TimedOut } from "./runner.ts";

export const MAX_CODE_LENGTH = 100_000;

type RunState = "idle" | "running" | "passed" | "failed";

export abstract class Runnable extends HTMLElement {
  protected draft!: Draft;
  /** The cell above that is running, if this editor's own code has not started yet. */
  protected waitingFor?: HTMLElement;
  private controller?: AbortController;

  protected get name(): string {
    return this.dataset.name ?? "";
  }

  protected connectStop(): void {
    action(this, "stop", () => this.controller?.abort()).ariaDisabled = "true";
  }

  /** Ends any run with no message, since its code is no longer in the editor. */
  protected cancelRun(): void {
    this.controller?.abort();
    this.controller = undefined;
    this.report("idle", "");
  }

  /** This editor's own code ran past the time limit. */
  protected timedOut(_source: string): void {}

  /** Run the editor's code. If that gives no result, the reader has been told why. */
  protected async execute<T>(job: Job<T>): Promise<T | undefined> {
    if (this.dataset.state === "running") return;
    const source = this.draft.code;
    if (source.length > MAX_CODE_LENGTH) {
      const limit = `Code can have up to ${MAX_CODE_LENGTH.toLocaleString("en")} characters.`;
      this.report("failed", "neutral", message("Too long.", limit));
      return;
    }
    const controller = new AbortController();
    this.controller = controller;
    this.waitingFor = undefined;
    this.setState("running");
    this.draft.adopt();
    // A quick run goes straight to its result, with no flicker on the way.
    let progress = "Starting Python…";
    let slow = false;
    const showProgress = () => this.report("running", "waiting", element("p", {}, progress));
    const timer = setTimeout(() => {
      slow = true;
      showProgress();
    }, 250);
    try {
      return await runJob(job, controller.signal, () => {
        progress = "Running your code…";
        if (slow) showProgress();
      });
    } catch (error) {
      if (this.controller !== controller) return;
      if (error instanceof TimedOut && !this.waitingFor) this.timedOut(source);
      const { aborted } = controller.signal;
      const explanation = this.explainInterruption(error as Error, aborted);
      this.report(aborted ? "idle" : "failed", "neutral", explanation);
    } finally {
      clearTimeout(timer);
    }
  }

  protected report(state: RunState, tone: string, ...content: Node[]): void {
    showFeedback(this, tone, ...content);
    this.setState(state);
  }

  protected setState(state: RunState): void {
    this.dataset.state = state;
    // Not `disabled`, which would lose the focus when a run ends.
    part(this, '[data-action="stop"]').ariaDisabled = String(state !== "running");
  }

  private explainInterruption(error: Error, byStopButton: boolean): HTMLElement {
    if (!this.waitingFor || !(byStopButton || error instanceof TimedOut)) {
      return message(error instanceof Interrupted ? "Stopped." : "", error.message);
    }
    const text = byStopButton
      ? "A cell above was still running, so the code here had not started. Your code is kept."
      : `A cell above was still running after ${TIME_LIMIT_SECONDS} seconds, so the code here never started. Look there for a loop that never ends.`;
    return message("Stopped.", text, ...goToLink(this.waitingFor));
  }
}
