/**
 * <logit-problem>: find some numbers, and have them checked. It is built with seed 0's numbers.
 * Another page can fix `data-seed`, and show a copy as `practice/copy.ts` describes.
 */

import "./problem.css";
import { part } from "../dom.ts";
import { typesetter } from "../maths.ts";
import { isClosedBook, keyOf, SAVE_LABEL, savedMessage } from "../practice/copy.ts";
import { cureLink } from "../practice/cure.ts";
import type { ItemKey } from "../practice/entry.ts";
import { action, message, showFeedback } from "../practice/parts.ts";
import { recordAttempt, recordHelpOnOpen, saveLatest } from "../practice/record.ts";
import { read, watch } from "../practice/store.ts";
import { TONES, type Verdict } from "../practice/verdict.ts";
import { explorerPython, PythonUnavailable } from "../python/client.ts";

interface ProblemText {
  statement: string;
  questions: string[];
  solution: string;
}

interface ProblemVerdict extends Verdict {
  parts: Verdict[];
}

const WAITING_DELAY_MS = 200;

class Problem extends HTMLElement {
  private boxes: HTMLInputElement[] = [];
  /** The seed of the numbers on show, and the seed last requested. */
  private shownSeed = 0;
  private requestedSeed = 0;
  private loading?: Promise<void>;
  private busy = false;

  connectedCallback(): void {
    if (this.boxes.length) return;
    this.boxes = [...this.querySelectorAll("input")];
    part<HTMLFieldSetElement>(this, "fieldset").disabled = false;
    part(this, "form").onsubmit = (event) => {
      event.preventDefault();
      if (!isClosedBook(this)) this.runRequest(() => this.check());
      else if (this.shownSeed === this.requestedSeed)
        this.report("idle", "neutral", savedMessage());
    };
    if (isClosedBook(this)) part(this, '[data-action="check"]').textContent = SAVE_LABEL;
    for (const box of this.boxes) box.oninput = () => this.edited(box);
    const renew = action(this, "renew", () => this.runRequest(() => this.renew()));
    renew.hidden = "seed" in this.dataset;
    recordHelpOnOpen(...this.key, "solution", part(this, ".ll-solution"));
    watch(() => this.showSaved());
  }

  private get key(): ItemKey {
    return keyOf(this, "problem");
  }

  private get answer(): string {
    return this.boxes.map((box) => box.value).join("\n");
  }

  /** Show what is saved, which another tab or an import may have changed. */
  private showSaved(): void {
    const { done, seed: savedSeed = 0, answer, attempts = [] } = read(...this.key);
    const seed = Number(this.dataset.seed ?? savedSeed);
    this.toggleAttribute("data-done", done === true);
    for (const box of this.boxes) box.readOnly = seed !== this.shownSeed;
    if (seed !== this.requestedSeed) this.loading = this.loadNumbers(seed);
    if (seed !== this.shownSeed) return;
    const lines = seed === savedSeed && answer ? answer.split("\n") : [];
    if (this.boxes.some((box, i) => box.value !== (lines[i] ?? ""))) {
      for (const [i, box] of this.boxes.entries()) box.value = lines[i] ?? "";
      this.clear();
    }
    const passed = attempts.some(
      (one) => one.verdict === "passed" && one.seed === seed && one.answer === this.answer,
    );
    if (passed && this.dataset.state === "idle") {
      this.dataset.state = "passed";
      for (const box of this.boxes) setTone(box, "good");
    }
  }

  private async loadNumbers(seed: number): Promise<void> {
    this.requestedSeed = seed;
    this.ariaBusy = "true";
    this.report("running", "waiting", message("", "Getting your numbers…"));
    try {
      const request = this.call<ProblemText>("pose", { seed });
      const [text, maths] = await Promise.all([request, typesetter()]);
      if (seed !== this.requestedSeed) return;
      part(this, ".ll-statement").replaceChildren(...maths.prose(text.statement));
      part(this, ".ll-worked").replaceChildren(...maths.prose(text.solution));
      part<HTMLDetailsElement>(this, ".ll-solution").open = false;
      for (const [i, question] of this.querySelectorAll(".ll-asks").entries()) {
        question.replaceChildren(...maths.line(text.questions[i] ?? ""));
      }
      this.shownSeed = seed;
      this.ariaBusy = null;
      this.clear();
      this.showSaved();
    } catch (error) {
      this.fail(error);
    }
  }

  private async renew(): Promise<void> {
    const seed = await this.call<number>("next_seed", { seed: this.requestedSeed });
    // Fetched first, so that a failure leaves the learner with the numbers that they had.
    await typesetter();
    saveLatest(...this.key, { seed, answer: "" });
    await this.loading;
    if (this.shownSeed === seed) part(this, ".ll-statement").focus();
  }

  private async check(): Promise<void> {
    await this.loading;
    const { shownSeed: seed, answer } = this;
    if (seed !== this.requestedSeed) return this.loadNumbers(this.requestedSeed);
    const result = await this.call<ProblemVerdict>("check", { seed, answer });
    const { status, name, misconception, parts } = result;
    const last = read(...this.key).attempts?.at(-1);
    if (status !== "undecided" && !(last?.seed === seed && last.answer === answer)) {
      recordAttempt(...this.key, { verdict: name, misconception, answer, seed });
    }
    if (seed !== this.shownSeed || answer !== this.answer) return this.clear();
    const letters = this.querySelectorAll(".ll-part-letter");
    const lines = parts.map((verdict, i) => {
      const tone = TONES[verdict.status];
      setTone(this.boxes[i] as HTMLInputElement, tone);
      const line = message(verdict.headline, verdict.message);
      line.dataset.tone = tone;
      if (letters[i]) line.prepend(`${letters[i].textContent} `);
      line.append(...cureLink(verdict.link));
      return line;
    });
    this.report(status === "undecided" ? "idle" : status, TONES[status], ...lines);
  }

  /** After an edit, feedback on a mistake stays in view, and feedback on a pass is cleared. */
  private edited(box: HTMLInputElement): void {
    setTone(box, "");
    if (this.dataset.state === "passed") this.report("idle", "");
    else if (this.dataset.state === "failed") this.dataset.state = "idle";
    saveLatest(...this.key, { seed: this.shownSeed, answer: this.answer });
  }

  /** One request at a time. Shows a waiting message if Python is still loading. */
  private async runRequest(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.dataset.state = "running";
    const showWaiting = () => this.report("running", "waiting", message("", "Starting Python…"));
    const timer = setTimeout(showWaiting, WAITING_DELAY_MS);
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
    const isUnavailable = error instanceof PythonUnavailable;
    const text = isUnavailable ? error.message : "Check your connection, and reload the page.";
    this.report("idle", "neutral", message("That could not be done.", text));
    if (!isUnavailable) console.error(error);
  }

  private clear(): void {
    for (const box of this.boxes) setTone(box, "");
    this.report("idle", "");
  }

  private report(state: string, tone: string, ...lines: Node[]): void {
    this.dataset.state = state;
    showFeedback(this, tone, ...lines);
  }
}

function setTone(box: HTMLInputElement, tone: string): void {
  (box.parentElement as HTMLElement).dataset.tone = tone;
  box.ariaInvalid = tone === "bad" ? "true" : null;
}

customElements.define("logit-problem", Problem);
