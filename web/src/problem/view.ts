/**
 * A problem, in the page and in Jupyter alike: find some numbers, and have them checked. It is
 * built with seed 0's numbers, and `data-seed` fixes others.
 */

import "./problem.css";
import { whenNear } from "../defer.ts";
import { part } from "../dom.ts";
import { typesetter } from "../maths.ts";
import { isClosedBook, SAVE_LABEL, savedMessage } from "../practice/copy.ts";
import { cureLink } from "../practice/cure.ts";
import { answerFields, answerFor, doneState, showDone } from "../practice/done.ts";
import { withLatest } from "../practice/entry.ts";
import { type Host, recordHelpOnOpen } from "../practice/host.ts";
import { action, message, showFeedback } from "../practice/parts.ts";
import { TONES, type Verdict } from "../practice/verdict.ts";

interface ProblemText {
  statement: string;
  questions: string[];
  solution: string;
}

interface ProblemVerdict extends Verdict {
  parts: Verdict[];
}

/** The functions of `practice/problems/bridge.py`, and what each gives. */
interface Replies {
  pose: ProblemText;
  next_seed: number;
  check: ProblemVerdict;
}

const WAITING_DELAY_MS = 200;

export class ProblemView {
  private readonly boxes: HTMLInputElement[];
  private readonly solution: HTMLDetailsElement | null;
  /** The seed of the numbers on show, and the seed last requested. */
  private shownSeed = 0;
  private requestedSeed = 0;
  private loading?: Promise<void>;
  private busy = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: Host<Replies>,
  ) {
    this.solution = root.querySelector(".ll-solution");
    this.boxes = [...this.root.querySelectorAll("input")];
    part<HTMLFieldSetElement>(this.root, "fieldset").disabled = false;
    part(this.root, "form").onsubmit = (event) => {
      event.preventDefault();
      if (!isClosedBook(this.root)) this.runRequest(() => this.check());
      else if (this.shownSeed === this.requestedSeed)
        this.report("idle", "neutral", savedMessage());
    };
    if (isClosedBook(this.root)) part(this.root, '[data-action="check"]').textContent = SAVE_LABEL;
    for (const box of this.boxes) box.oninput = () => this.edited(box);
    action(this.root, "renew", () => this.runRequest(() => this.renew()));
    if (this.solution) recordHelpOnOpen(host, "solution", this.solution);
    host.watch(() => this.showSaved());
    // With no Python, the answers are still there to be checked.
    if (!isClosedBook(root)) this.restoreVerdict().catch(() => {});
  }

  /** The record has only the name of the last verdict, so the same answer is judged again. */
  private async restoreVerdict(): Promise<void> {
    const last = this.host.read().attempts?.at(-1);
    if (!last) return;
    await Promise.all([whenNear(this.root, "100%"), this.loading]);
    if (last.seed === this.shownSeed && last.answer === this.answer) await this.check();
  }

  private save(seed: number, answer: string): void {
    const entry = this.host.read();
    this.host.write(withLatest(entry, answerFields(entry, seed, answer)));
  }

  private get answer(): string {
    return this.boxes.map((box) => box.value).join("\n");
  }

  /** Show what is saved, which another tab or an import may have changed. */
  private showSaved(): void {
    const entry = this.host.read();
    const seed = Number(this.root.dataset.seed ?? entry.seed ?? 0);
    const state = doneState("problem", entry, { seed });
    // Solving it with other numbers counts for nothing in homework.
    showDone(this.root, state === "stale" && "seed" in this.root.dataset ? "open" : state);
    for (const box of this.boxes) box.readOnly = seed !== this.shownSeed;
    if (seed !== this.requestedSeed) this.loading = this.loadNumbers(seed);
    if (seed !== this.shownSeed) return;
    const lines = answerFor(entry, seed).split("\n");
    if (this.boxes.some((box, i) => box.value !== (lines[i] ?? ""))) {
      for (const [i, box] of this.boxes.entries()) box.value = lines[i] ?? "";
      this.clear();
    }
    if (state === "done" && this.root.dataset.state === "idle") {
      this.root.dataset.state = "passed";
      for (const box of this.boxes) setTone(box, "good");
    }
  }

  private async loadNumbers(seed: number): Promise<void> {
    this.requestedSeed = seed;
    this.root.ariaBusy = "true";
    this.report("running", "waiting", message("", "Getting your numbers…"));
    try {
      const request = this.host.call("pose", { seed });
      const [text, maths] = await Promise.all([request, typesetter()]);
      if (seed !== this.requestedSeed) return;
      part(this.root, ".ll-statement").replaceChildren(...maths.prose(text.statement));
      if (this.solution) {
        part(this.solution, ".ll-worked").replaceChildren(...maths.prose(text.solution));
        this.solution.open = "staysOpen" in this.solution.dataset;
      }
      for (const [i, question] of this.root.querySelectorAll(".ll-asks").entries()) {
        question.replaceChildren(...maths.line(text.questions[i] ?? ""));
      }
      this.shownSeed = seed;
      this.root.ariaBusy = null;
      this.clear();
      this.showSaved();
    } catch (error) {
      this.fail(error);
    }
  }

  private async renew(): Promise<void> {
    const seed = await this.host.call("next_seed", { seed: this.requestedSeed });
    // Fetched first, so that a failure leaves the learner with the numbers that they had.
    await typesetter();
    this.save(seed, "");
    await this.loading;
    if (this.shownSeed === seed) part(this.root, ".ll-statement").focus();
  }

  private async check(): Promise<void> {
    await this.loading;
    const { shownSeed: seed, answer } = this;
    if (seed !== this.requestedSeed) return this.loadNumbers(this.requestedSeed);
    const result = await this.host.call("check", { seed, answer });
    const { status, name, misconception, parts } = result;
    const last = this.host.read().attempts?.at(-1);
    if (status !== "undecided" && !(last?.seed === seed && last.answer === answer)) {
      this.host.attempt({ verdict: name, misconception, answer, seed });
    }
    if (seed !== this.shownSeed || answer !== this.answer) return this.clear();
    const letters = this.root.querySelectorAll(".ll-part-letter");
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
    if (this.root.dataset.state === "passed") this.report("idle", "");
    else if (this.root.dataset.state === "failed") this.root.dataset.state = "idle";
    this.save(this.shownSeed, this.answer);
  }

  /** One request at a time. Shows a waiting message if Python is still loading. */
  private async runRequest(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.root.dataset.state = "running";
    const { waitingText } = this.host;
    const showWaiting = () => this.report("running", "waiting", message("", waitingText));
    const timer = setTimeout(showWaiting, WAITING_DELAY_MS);
    try {
      await work();
    } catch (error) {
      this.fail(error);
    } finally {
      clearTimeout(timer);
      this.busy = false;
    }
  }

  private fail(error: unknown): void {
    const text = this.host.describeError(error);
    this.report("idle", "neutral", message("That could not be done.", text));
  }

  private clear(): void {
    for (const box of this.boxes) setTone(box, "");
    this.report("idle", "");
  }

  private report(state: string, tone: string, ...lines: Node[]): void {
    this.root.dataset.state = state;
    showFeedback(this.root, tone, ...lines);
  }
}

function setTone(box: HTMLInputElement, tone: string): void {
  (box.parentElement as HTMLElement).dataset.tone = tone;
  box.ariaInvalid = tone === "bad" ? "true" : null;
}
