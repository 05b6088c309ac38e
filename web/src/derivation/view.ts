/** A derivation task, in the page and in Jupyter alike. Python judges; this edits and shows. */

import "./derivation.css";
import { part } from "../dom.ts";
import { typesetter } from "../maths.ts";
import { replaceCode } from "../practice/entry.ts";
import { action, message } from "../practice/parts.ts";
import { type Feedback, notice, onHint, onVerdict } from "./feedback.ts";
import type { Host, StageVerdict } from "./host.ts";
import { showKeys } from "./keys.ts";
import type { Line } from "./line.ts";
import { previewer } from "./preview.ts";
import { Sheet } from "./sheet.ts";
import { Stage } from "./stage.ts";
import { versionList } from "./versions.ts";
import { isEmpty, type Page, parseWork, type StageWork, type Support, writeWork } from "./work.ts";

const PATIENCE_MS = 250;
const MOST_HINTS_NOTED = 9;

export class DerivationView {
  private readonly stages: Stage[];
  private readonly sheet: Sheet;
  private readonly status: HTMLElement;
  private readonly keys: HTMLElement;
  private readonly onward: HTMLButtonElement;
  private stage: Stage;
  /** The saved code that is on show. */
  private code?: string;
  private work = parseWork(undefined);
  private feedback?: Feedback;
  private pending = 0;
  private lastRequest = 0;
  private isPicking = false;
  private isInSight = false;
  /** Saved lines have been put on the sheet, and have yet to be judged and typeset. */
  private isRestored = false;
  /** The last mistake and the last hint that went into the record, so that none goes in twice. */
  private noted = { mistake: "", hint: "" };

  private readonly preview = previewer((line) => {
    const lines = this.sheet.texts.slice(0, this.sheet.lines.indexOf(line) + 1);
    return this.host.call("typeset", { stage: this.stage.name, lines });
  });

  constructor(
    private readonly root: HTMLElement,
    private readonly host: Host,
  ) {
    const questions = root.querySelectorAll<HTMLElement>(".ll-stage");
    this.stages = [...questions].map((question) => new Stage(question, root));
    this.stage = this.stages[0] as Stage;
    this.status = part(root, ".ll-feedback");
    this.keys = part(root, ".ll-symbols");
    const holder = part(root, ".ll-written");
    this.sheet = new Sheet(holder, Number(holder.dataset.most), {
      changed: (line) => this.changed(line),
      submitted: (from) => this.check(true, from),
      focused: (line) => this.focused(line),
      overflowed: () =>
        this.say(notice("Nothing was pasted.", `There can be up to ${holder.dataset.most} lines.`)),
    });
    this.onward = action(root, "onward", () => this.goOn());
    this.connectButtons();

    const listVersions = versionList(part(root, ".ll-versions"), (code) => this.replace(code));
    let isFirst = true;
    host.watch(() => {
      const { code, earlier = [], done } = host.read();
      root.toggleAttribute("data-done", done === true);
      listVersions(earlier);
      if (code === this.code && !isFirst) return;
      isFirst = false;
      this.load(code);
    });
    // Python is fetched only for a task that has been worked on, and only once it is in sight.
    new IntersectionObserver((entries) => {
      this.isInSight = entries.some((entry) => entry.isIntersecting);
      this.catchUp();
    }).observe(root);
  }

  private connectButtons(): void {
    const { root, host } = this;
    action(root, "check", () => this.check(true)).onmousedown = (event) => event.preventDefault();
    action(root, "hint", () => this.hint());
    action(root, "reset", () => this.replace(undefined));
    for (const choice of root.querySelectorAll<HTMLButtonElement>("button[data-support]")) {
      choice.disabled = false;
      choice.onclick = () => this.choose(choice.dataset.support as Support);
    }
    for (const stage of this.stages) {
      const { tab, solution, picks } = stage;
      if (tab) Object.assign(tab, { disabled: false, onclick: () => this.open(stage) });
      for (const [place, pick] of picks.entries()) pick.onclick = () => this.pick(place);
      solution?.addEventListener("toggle", () => solution.open && host.help("solution"));
      if (solution && "unaided" in root.dataset) solution.open = false;
      if (solution?.open) host.help("solution");
    }
  }

  private get saved(): StageWork {
    return this.work[this.stage.name] ?? {};
  }

  /** The help that the task opens with. Gaps and the worked example are made from the solution. */
  private get offered(): Support {
    const isUnaided = "unaided" in this.root.dataset || !this.stage.solution;
    return isUnaided ? "blank" : (part(this.root, ".ll-sheet").dataset.opens as Support);
  }

  private get support(): Support {
    const { support = this.offered } = this.saved;
    const isLacking = !this.stage.solution || (support === "worked" && this.offered !== "worked");
    return isLacking ? "blank" : support;
  }

  private get page(): Page {
    return this.support === "blank" ? "blank" : "gaps";
  }

  private isFinished(stage: Stage): boolean {
    return Boolean(this.work[stage.name]?.finished?.length);
  }

  private load(code: string | undefined): void {
    const hadFocus = this.root.querySelector(".ll-written:focus-within");
    this.code = code;
    this.work = parseWork(code);
    this.open(this.stages.find((stage) => !this.isFinished(stage)) ?? this.stage);
    if (hadFocus && document.hasFocus()) this.sheet.focus();
  }

  private replace(code: string | undefined): void {
    for (const { solution } of this.stages) if (solution) solution.open = false;
    const entry = this.host.read();
    this.host.write(isEmpty(entry.code) ? { ...entry, code } : replaceCode(entry, code));
    this.sheet.focus();
  }

  private save(change: StageWork): void {
    // Work that another tab has saved, or that could not be read, becomes an earlier version.
    const isUnread = Object.keys(this.work).length === 0;
    const entry = replaceCode(this.host.read(), isUnread ? undefined : this.code);
    this.work[this.stage.name] = { ...this.saved, support: this.support, ...change };
    this.code = writeWork(this.work);
    this.host.write({ ...entry, code: this.code });
  }

  private open(stage: Stage): void {
    this.stage = stage;
    for (const one of this.stages) one.isCurrent = one === stage;
    const { support, saved } = this;
    const typed = saved[this.page] ?? [];
    const rows = support === "blank" ? undefined : stage.route(support === "gaps");
    const texts = rows?.map((row, i) => (row.maths ? row.text : (typed[i] ?? "")));
    this.sheet.show(texts ?? typed, stage.placeholder, rows);
    this.keys.replaceChildren();
    stage.showPick(saved.picked);
    const hasLines = this.sheet.own.some((line) => !line.isBlank);
    this.isPicking = stage.picks.length > 0 && !hasLines;
    this.isRestored = hasLines || saved.picked !== undefined;
    this.lastRequest++;
    this.say(undefined);
    this.catchUp();
  }

  private catchUp(): void {
    if (!this.isRestored || !this.isInSight) return;
    this.isRestored = false;
    this.check(false);
  }

  private choose(support: Support): void {
    if (support === "gaps" && this.offered === "blank") this.noteHint(`${this.stage.name} gaps`);
    this.save({ support });
    const { isPicking } = this;
    this.open(this.stage);
    this.isPicking = isPicking;
    this.draw();
  }

  /** Where to go from here: the next unfinished stage, or the same one with less help. */
  private get next(): Stage | Page | undefined {
    if (this.support === "worked") return "gaps";
    if (!this.saved.finished?.includes(this.page)) return undefined;
    const unfinished = this.stages.find((stage) => !this.isFinished(stage));
    return unfinished ?? (this.saved.finished.includes("blank") ? undefined : "blank");
  }

  private goOn(): void {
    const { next } = this;
    if (next instanceof Stage) this.open(next);
    else if (next) this.choose(next);
    this.sheet.focus();
    if (next instanceof Stage) this.announce(next.question);
  }

  /** The cursor has jumped past the new goal, which a screen reader would miss. */
  private announce(question: HTMLElement): void {
    const goal = part(question, ".ll-prose").cloneNode(true) as HTMLElement;
    goal.className = "ll-unseen";
    this.status.replaceChildren(goal);
  }

  private pick(picked: number): void {
    this.save({ picked });
    this.stage.showPick(picked);
    this.check(true);
  }

  private focused(line: Line): void {
    if (!this.keys.hasChildNodes()) {
      showKeys(this.keys, this.stage.keys, this.sheet);
      // The judge wakes while the first line is being thought of.
      this.host.call("hint", { stage: this.stage.name, lines: [] }).catch(() => {});
    }
    this.draw();
    line.dom.scrollIntoView({ block: "nearest" });
  }

  private changed(from: Line): void {
    const { lines, texts } = this.sheet;
    const written = (all: string[] = []) => JSON.stringify(all.filter((text) => text.trim()));
    const isSame = written(texts) === written(this.saved[this.page]);
    const finished = this.saved.finished?.filter((page) => isSame || page !== this.page);
    this.save({ [this.page]: texts, finished });
    const place = lines.indexOf(from);
    if (place >= 0 && !(isSame && from.isBlank)) {
      for (const line of lines.slice(place)) line.judged(undefined);
      const about = this.feedback?.about;
      if (about ? lines.indexOf(about) >= place : !this.feedback?.isHint) this.feedback = undefined;
      this.preview(from);
    }
    this.say(this.feedback);
  }

  /** `isAsked` is false for saved work, whose mistakes are shown again but are no new attempt. */
  private async check(isAsked: boolean, from?: Line): Promise<void> {
    const { stage, sheet, page } = this;
    const [lines, texts, { picked }] = [[...sheet.lines], sheet.texts, this.saved];
    const request = ++this.lastRequest;
    await this.attend(async () => {
      const judged = await this.host.call("judge", { stage: stage.name, lines: texts, picked });
      if (isAsked) this.noteMistake(judged, texts, picked);
      if (request !== this.lastRequest) return;

      // A verdict holds as far as the lines are still what they were.
      const now = sheet.lines.filter((line) => !line.isBlank);
      const then = lines.filter((_, i) => texts[i]?.trim());
      const isKept = (line: Line, i: number) =>
        line === now[i] && line.text === texts[lines.indexOf(line)];
      const firstEdited = then.findIndex((line, i) => !isKept(line, i));
      const kept = firstEdited < 0 ? then : then.slice(0, firstEdited);
      for (const line of kept) line.judged(judged.lines[lines.indexOf(line)]);
      const isWhole = firstEdited < 0 && now.length === then.length;

      const wasPicking = this.isPicking;
      this.isPicking = stage.picks.length > 0 && !judged.flaw;
      stage.showPick(picked, Boolean(judged.flaw));
      const feedback = onVerdict(judged, lines, (line) => sheet.lines.indexOf(line) + 1);
      const holds = feedback.about ? kept.includes(feedback.about) : isWhole;
      const isFinished = isWhole && judged.verdict === "finished";
      // A tab in the background only follows, or it could overwrite what is being typed in another.
      const mayWrite = isAsked || document.hasFocus();
      if (isWhole && mayWrite && isFinished !== Boolean(this.saved.finished?.includes(page))) {
        const others = this.saved.finished?.filter((one) => one !== page) ?? [];
        this.save({ finished: isFinished ? [page, ...others] : others });
      }
      this.say(holds ? feedback : undefined);

      const isWaiting = from && sheet.active?.isBlank && sheet.active.dom.matches(":focus-within");
      if (isAsked && wasPicking && !this.isPicking) sheet.focus();
      else if (isWaiting && holds && feedback.isBeside) feedback.about?.focus();
      if (isFinished && mayWrite) await this.finish(isAsked, then.at(-1));
    });
  }

  private async finish(isAsked: boolean, last: Line | undefined): Promise<void> {
    const { host, sheet, code } = this;
    if (isAsked && this.root.querySelector(".ll-written:focus-within")) {
      if (this.next instanceof Stage) this.onward.focus();
      else if (!last?.isGiven) last?.focus();
    }
    sheet.tidy(true);
    if (!this.stages.every((stage) => this.isFinished(stage))) return;
    const { done, attempts = [] } = host.read();
    if (done && (!isAsked || attempts.at(-1)?.verdict === "passed")) return;
    // Python has the last word, since saved work may say that it is finished when it is not.
    if (await host.call("is_finished", { work: JSON.parse(code ?? "{}") })) {
      host.attempt({ verdict: "passed", answer: last?.text });
    }
  }

  private noteMistake(judged: StageVerdict, texts: string[], picked?: number): void {
    if (judged.verdict !== "wrong" && judged.verdict !== "wrong-pick") return;
    const place = judged.stopped_at ?? -1;
    const answer = texts[place] ?? String(picked);
    if (this.noted.mistake === answer) return;
    this.noted.mistake = answer;
    const { slip, misconception } = judged.lines[place] ?? {};
    const verdict = slip ?? "wrong";
    this.host.attempt({ verdict, misconception: misconception ?? undefined, answer });
  }

  private async hint(): Promise<void> {
    const { stage, sheet, host } = this;
    const gap = sheet.isFixed ? sheet.lines.findIndex((line) => line.isBlank) : -1;
    const lines = sheet.lines.slice(0, gap < 0 ? undefined : gap).filter((line) => !line.isBlank);
    const texts = lines.map((line) => line.text);
    const request = ++this.lastRequest;
    await this.attend(async () => {
      const asked = host.call("hint", { stage: stage.name, lines: texts });
      const [hint, maths] = await Promise.all([asked, typesetter()]);
      if (request !== this.lastRequest || lines.some((line, i) => line.text !== texts[i])) return;
      if (hint.move) this.noteHint(hint.result);
      const shown = () => {
        if (hint.is_answer) host.help("solution");
        sheet.focus();
      };
      const content = onHint(hint, maths, stage.solution ? shown : undefined);
      // It stays in view while the next line is typed.
      const about = lines.filter((line) => line.verdict?.verdict === "right").at(-1);
      this.say({ tone: "neutral", content, about, isHint: true });
    });
  }

  private noteHint(which: string): void {
    if (this.noted.hint === which) return;
    this.noted.hint = which;
    const before = Object.keys(this.host.read().help ?? {}).filter((name) => name !== "solution");
    this.host.help(`hint-${Math.min(before.length + 1, MOST_HINTS_NOTED)}`);
  }

  /** A slow answer says so, and so does a failure. */
  private async attend(work: () => Promise<void>): Promise<void> {
    const waiting: Feedback = { tone: "waiting", content: [message("", this.host.waiting)] };
    const before = this.feedback;
    const timer = setTimeout(() => this.feedback === before && this.say(waiting), PATIENCE_MS);
    this.pending++;
    this.draw();
    try {
      await work();
    } catch (error) {
      this.say(notice("That could not be done.", this.host.trouble(error)));
    } finally {
      clearTimeout(timer);
      this.pending--;
      this.say(this.feedback === waiting ? undefined : this.feedback);
    }
  }

  private say(feedback: Feedback | undefined): void {
    // Untouched words are not read out again.
    if (!feedback || this.status.firstChild !== feedback.content[0]) {
      this.status.replaceChildren(...(feedback?.content ?? []));
    }
    this.feedback = feedback;
    this.status.dataset.tone = feedback?.tone ?? "";
    this.draw();
  }

  private draw(): void {
    const { root, sheet, feedback, support, next } = this;
    sheet.put(this.keys, sheet.active, 1);
    sheet.put(this.status, feedback?.isBeside ? feedback.about : undefined, 2);
    for (const choice of root.querySelectorAll<HTMLElement>("button[data-support]")) {
      choice.ariaPressed = String(choice.dataset.support === support);
    }
    for (const stage of this.stages)
      stage.tab?.toggleAttribute("data-done", this.isFinished(stage));
    this.onward.hidden = !next;
    this.onward.dataset.to = next instanceof Stage ? "stage" : (next ?? "");
    root.dataset.showing = this.isPicking ? "pick" : support;
    const isPassed =
      support !== "worked" &&
      this.saved.finished?.includes(this.page) &&
      this.stages.every((stage) => this.isFinished(stage));
    const settled = isPassed ? "passed" : feedback?.tone === "bad" ? "failed" : "idle";
    root.dataset.state = this.pending ? "running" : settled;
    root.toggleAttribute("data-explained", Boolean(isPassed));
    for (const maths of root.querySelectorAll(".ll-maths")) overflowing.observe(maths);
  }
}

/** A formula that is too wide scrolls, so the keyboard must be able to reach it. */
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const scrolls = target.scrollWidth > target.clientWidth && !target.closest("button");
    if (scrolls) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
