/**
 * <logit-problem>: find some numbers, and have them checked. It is built with seed 0's numbers.
 * Another page can fix `data-seed`, and show a copy as `practice/copy.ts` describes.
 */

import "./problem.css";
import { part } from "../dom.ts";
import { typesetter } from "../maths.ts";
import { isClosed, type Key, keyOf, SAVE, saved } from "../practice/copy.ts";
import { cureLink } from "../practice/cure.ts";
import { action, message } from "../practice/parts.ts";
import { noteWhenOpened, recordAttempt, saveLatest } from "../practice/record.ts";
import { read, watch } from "../practice/store.ts";
import { TONES, type Verdict } from "../practice/verdict.ts";
import { explorerPython, PythonUnavailable } from "../python/client.ts";

interface Posed {
  statement: string;
  questions: string[];
  solution: string;
}

interface Marking extends Verdict {
  parts: Verdict[];
}

const PATIENCE_MS = 200;

class Problem extends HTMLElement {
  private boxes: HTMLInputElement[] = [];
  /** Whose numbers are on show, and whose have been asked for. */
  private shown = 0;
  private asked = 0;
  private posing?: Promise<void>;
  private busy = false;

  connectedCallback(): void {
    if (this.boxes.length) return;
    this.boxes = [...this.querySelectorAll("input")];
    part<HTMLFieldSetElement>(this, "fieldset").disabled = false;
    part(this, "form").onsubmit = (event) => {
      event.preventDefault();
      if (!isClosed(this)) this.attend(() => this.check());
      else if (this.shown === this.asked) this.report("idle", "neutral", saved());
    };
    if (isClosed(this)) part(this, '[data-action="check"]').textContent = SAVE;
    for (const box of this.boxes) box.oninput = () => this.edited(box);
    action(this, "renew", () => this.attend(() => this.renew())).hidden = "seed" in this.dataset;
    noteWhenOpened(...this.key, "solution", part(this, ".ll-solution"));
    watch(() => this.follow());
  }

  private get key(): Key {
    return keyOf(this, "problem");
  }

  private get answer(): string {
    return this.boxes.map((box) => box.value).join("\n");
  }

  /** Show what is saved, which another tab or an import may have changed. */
  private follow(): void {
    const { done, seed: kept = 0, answer, attempts = [] } = read(...this.key);
    const seed = Number(this.dataset.seed ?? kept);
    this.toggleAttribute("data-done", done === true);
    for (const box of this.boxes) box.readOnly = seed !== this.shown;
    if (seed !== this.asked) this.posing = this.pose(seed);
    if (seed !== this.shown) return;
    const lines = (seed === kept && answer?.split("\n")) || [];
    if (this.boxes.some((box, i) => box.value !== (lines[i] ?? ""))) {
      for (const [i, box] of this.boxes.entries()) box.value = lines[i] ?? "";
      this.clear();
    }
    const passed = attempts.some(
      (one) => one.verdict === "passed" && one.seed === seed && one.answer === this.answer,
    );
    if (passed && this.dataset.state === "idle") {
      this.dataset.state = "passed";
      for (const box of this.boxes) tint(box, "good");
    }
  }

  private async pose(seed: number): Promise<void> {
    this.asked = seed;
    this.ariaBusy = "true";
    this.report("running", "waiting", message("", "Getting your numbers…"));
    try {
      const [posed, maths] = await Promise.all([this.call<Posed>("pose", { seed }), typesetter()]);
      if (seed !== this.asked) return;
      part(this, ".ll-statement").replaceChildren(...maths.prose(posed.statement));
      part(this, ".ll-worked").replaceChildren(...maths.prose(posed.solution));
      part<HTMLDetailsElement>(this, ".ll-solution").open = false;
      for (const [i, question] of this.querySelectorAll(".ll-asks").entries()) {
        question.replaceChildren(...maths.line(posed.questions[i] ?? ""));
      }
      this.shown = seed;
      this.ariaBusy = null;
      this.clear();
      this.follow();
    } catch (error) {
      this.fail(error);
    }
  }

  private async renew(): Promise<void> {
    const seed = await this.call<number>("next_seed", { seed: this.asked });
    // Fetched first, so that a failure leaves the learner with the numbers that they had.
    await typesetter();
    saveLatest(...this.key, { seed, answer: "" });
    await this.posing;
    if (this.shown === seed) part(this, ".ll-statement").focus();
  }

  private async check(): Promise<void> {
    await this.posing;
    const { shown: seed, answer } = this;
    if (seed !== this.asked) return this.pose(this.asked);
    const marking = await this.call<Marking>("check", { seed, answer });
    const { status, name, misconception, parts } = marking;
    const last = read(...this.key).attempts?.at(-1);
    if (status !== "undecided" && !(last?.seed === seed && last.answer === answer)) {
      recordAttempt(...this.key, { verdict: name, misconception, answer, seed });
    }
    if (seed !== this.shown || answer !== this.answer) return this.clear();
    const letters = this.querySelectorAll(".ll-part-letter");
    const lines = parts.map((verdict, i) => {
      const tone = TONES[verdict.status];
      tint(this.boxes[i] as HTMLInputElement, tone);
      const line = message(verdict.headline, verdict.message);
      line.dataset.tone = tone;
      if (letters[i]) line.prepend(`${letters[i].textContent} `);
      line.append(...cureLink(verdict.link));
      return line;
    });
    this.report(status === "undecided" ? "idle" : status, TONES[status], ...lines);
  }

  /** Advice stays in view while the learner acts on it; praise for another answer does not. */
  private edited(box: HTMLInputElement): void {
    tint(box, "");
    if (this.dataset.state === "passed") this.report("idle", "");
    else if (this.dataset.state === "failed") this.dataset.state = "idle";
    saveLatest(...this.key, { seed: this.shown, answer: this.answer });
  }

  /** One request at a time. Python may still be loading, so a slow one says so. */
  private async attend(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.dataset.state = "running";
    const waiting = () => this.report("running", "waiting", message("", "Starting Python…"));
    const timer = setTimeout(waiting, PATIENCE_MS);
    try {
      await explorerPython().ready.finally(() => clearTimeout(timer));
      await work();
    } catch (error) {
      this.fail(error);
    } finally {
      this.busy = false;
    }
  }

  private call<Result>(target: string, keywords: object): Promise<Result> {
    const named = { name: this.dataset.name, ...keywords };
    return explorerPython().call(`logitlab.practice.problems.bridge:${target}`, named);
  }

  private fail(error: unknown): void {
    const known = error instanceof PythonUnavailable;
    const text = known ? error.message : "Check your connection, and reload the page.";
    this.report("idle", "neutral", message("That could not be done.", text));
    if (!known) console.error(error);
  }

  private clear(): void {
    for (const box of this.boxes) tint(box, "");
    this.report("idle", "");
  }

  private report(state: string, tone: string, ...lines: Node[]): void {
    this.dataset.state = state;
    const status = part(this, ".ll-feedback");
    status.dataset.tone = tone;
    status.replaceChildren(...lines);
  }
}

function tint(box: HTMLInputElement, tone: string): void {
  (box.parentElement as HTMLElement).dataset.tone = tone;
  box.ariaInvalid = tone === "bad" ? "true" : null;
}

customElements.define("logit-problem", Problem);
