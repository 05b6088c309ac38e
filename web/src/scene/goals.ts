// A goal is earned by the reader's own move, where they let go. Python says only where it holds.
import { part, setText } from "../dom.ts";
import { recall, remember } from "./memory.ts";
import type { Frame, Verdict } from "./types.ts";

class Goal {
  private holds = false;
  private values: Frame["values"];
  /** It has held ever since a link or a program set the controls. */
  private given = false;
  private earned = false;
  /** The tries that are over, and the settings of the latest while they are still on show. */
  private readonly tried: Set<unknown>;
  private fairTry?: string;

  constructor(
    private readonly box: HTMLElement,
    readonly name: string,
    private readonly lasting: boolean,
  ) {
    this.tried = new Set(lasting ? recall<unknown[]>(`tried ${name}`) : []);
  }

  show({ reached, reading, one_try }: Verdict, values: Frame["values"], own: boolean): void {
    let spent = false;
    if (one_try && values) {
      const attempt = values[one_try.per];
      const settings = JSON.stringify(values);
      if (this.fairTry !== settings) this.fairTry = undefined;
      if (values[one_try.until] && !this.tried.has(attempt)) {
        this.tried.add(attempt);
        if (this.lasting) remember(`tried ${this.name}`, [...this.tried]);
        if (own) this.fairTry = settings;
      }
      spent = this.tried.has(attempt) && !this.fairTry;
    }
    this.values = values;
    this.holds = reached && !spent;
    this.earned &&= this.holds;
    this.given = this.holds && !this.earned && (this.given || !own);
    setText(part(this.box, ".ll-reading"), one_try && spent ? one_try.spent : reading);
    // A try ends with the look, even while Play is running.
    if (this.fairTry) this.letGo();
    this.label();
  }

  letGo(): void {
    if (!this.holds || this.given || this.earned) return;
    this.earned = true;
    this.label();
    this.box.toggleAttribute("data-done", true);
    const detail = { name: this.name, values: this.values };
    this.box.dispatchEvent(new CustomEvent("logit-goal", { bubbles: true, detail }));
  }

  clear(): void {
    this.holds = this.earned = false;
    this.tried.clear();
    this.box.removeAttribute("data-done");
  }

  private label(): void {
    setText(part(this.box, ".ll-lesson b"), this.earned ? "Reached." : "Reached earlier.");
    part(this.box, ".ll-given").hidden = !this.given;
  }
}

export class Goals {
  private readonly goals: Goal[];

  /** Unless they are `lasting`, nothing about them is kept beyond the page. */
  constructor(container: HTMLElement, { lasting = true } = {}) {
    const boxes = [...container.querySelectorAll<HTMLElement>("[data-goal]")];
    this.goals = boxes.map((box) => new Goal(box, box.dataset.goal ?? "", lasting));
  }

  /** `own` says that the reader's hand, and no link or program, led to this frame. */
  show(frame: Frame, own: boolean): void {
    for (const verdict of frame.goals ?? []) {
      this.goals.find(({ name }) => name === verdict.name)?.show(verdict, frame.values, own);
    }
  }

  /** The last frame shown is where the reader let go. */
  letGo(): void {
    for (const goal of this.goals) goal.letGo();
  }

  clear(): void {
    for (const goal of this.goals) goal.clear();
  }
}
