// An explorer's goals. Python says whether one is met; it is earned if the reader lets go there.
import { part, setText } from "../dom.ts";
import { readSession, writeSession } from "./session.ts";
import type { Frame, GoalResult } from "./types.ts";

class Goal {
  private isMet = false;
  private values: Frame["values"];
  /** It has been met ever since a link or a program set the controls. */
  private isPreset = false;
  private earned = false;
  /** For a one-try goal: the tries used, and the settings of the latest while they are on show. */
  private readonly tried: Set<unknown>;
  private validTry?: string;

  constructor(
    private readonly box: HTMLElement,
    readonly name: string,
    private readonly persistent: boolean,
  ) {
    this.tried = new Set(persistent ? readSession<unknown[]>(`tried ${name}`) : []);
  }

  show({ reached, reading, one_try }: GoalResult, { values }: Frame, byReader: boolean): void {
    let spent = false;
    if (one_try && values) {
      const attempt = values[one_try.per];
      const settings = JSON.stringify(values);
      if (this.validTry !== settings) this.validTry = undefined;
      if (values[one_try.until] && !this.tried.has(attempt)) {
        this.tried.add(attempt);
        if (this.persistent) writeSession(`tried ${this.name}`, [...this.tried]);
        if (byReader) this.validTry = settings;
      }
      spent = this.tried.has(attempt) && !this.validTry;
    }
    this.values = values;
    this.isMet = reached && !spent;
    this.earned &&= this.isMet;
    this.isPreset = this.isMet && !this.earned && (this.isPreset || !byReader);
    setText(part(this.box, ".ll-reading"), one_try && spent ? one_try.spent : reading);
    // A try ends when the answer is revealed, even while Play is running.
    if (this.validTry) this.release();
    this.updateLabel();
  }

  release(): void {
    if (!this.isMet || this.isPreset || this.earned) return;
    this.earned = true;
    this.updateLabel();
    this.box.toggleAttribute("data-done", true);
    const detail = { name: this.name, values: this.values };
    this.box.dispatchEvent(new CustomEvent("logit-goal", { bubbles: true, detail }));
  }

  clear(): void {
    this.isMet = this.earned = false;
    this.tried.clear();
    this.box.removeAttribute("data-done");
  }

  private updateLabel(): void {
    setText(part(this.box, ".ll-lesson b"), this.earned ? "Reached." : "Reached earlier.");
    part(this.box, ".ll-given").hidden = !this.isPreset;
  }
}

export class Goals {
  private readonly goals: Goal[];

  /** Unless they are `persistent`, nothing about them is kept beyond the page. */
  constructor(container: HTMLElement, { persistent = true } = {}) {
    const boxes = [...container.querySelectorAll<HTMLElement>("[data-goal]")];
    this.goals = boxes.map((box) => new Goal(box, box.dataset.goal ?? "", persistent));
  }

  /** `byReader` says that the reader, and not a link or a program, led to this frame. */
  show(frame: Frame, byReader: boolean): void {
    for (const result of frame.goals ?? []) {
      this.goals.find(({ name }) => name === result.name)?.show(result, frame, byReader);
    }
  }

  /** The last frame shown is where the reader let go. */
  release(): void {
    for (const goal of this.goals) goal.release();
  }

  clear(): void {
    for (const goal of this.goals) goal.clear();
  }
}
