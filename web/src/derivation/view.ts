/** A derivation task, in the page and in Jupyter alike. Python judges; this edits and shows. */

import "./derivation.css";
import { part } from "../dom.ts";
import { typesetter } from "../maths.ts";
import { replaceCode } from "../practice/entry.ts";
import { action } from "../practice/parts.ts";
import { notice, onHint, onVerdict } from "./feedback.ts";
import type { Host } from "./host.ts";
import { showKeys } from "./keys.ts";
import type { Line } from "./line.ts";
import { Notes } from "./notes.ts";
import { previewer } from "./preview.ts";
import { Sheet } from "./sheet.ts";
import { Stage } from "./stage.ts";
import { Status } from "./status.ts";
import { versionList } from "./versions.ts";
import { isEmpty, type Page, parseWork, type StageWork, type Support, writeWork } from "./work.ts";

export class DerivationView {
  private readonly stages: Stage[];
  private readonly sheet: Sheet;
  private readonly status: Status;
  private readonly notes: Notes;
  private readonly keys: HTMLElement;
  private readonly onward: HTMLButtonElement;
  private stage: Stage;
  /** The saved code that is on show. */
  private code?: string;
  private work = parseWork(undefined);
  private lastRequest = 0;
  private isPicking = false;
  private isInSight = false;
  /** Saved lines have been put on the sheet, and have yet to be judged and typeset. */
  private isRestored = false;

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
    this.status = new Status(part(root, ".ll-feedback"), host, () => this.draw());
    this.notes = new Notes(host);
    this.keys = part(root, ".ll-symbols");
    const holder = part(root, ".ll-written");
    this.sheet = new Sheet(holder, Number(holder.dataset.most), {
      changed: (line) => this.changed(line),
      submitted: (from) => this.check(true, from),
      idled: () => (this.next instanceof Stage ? this.goOn() : this.check(true)),
      focused: (line) => this.focused(line),
      overflowed: () =>
        this.status.say(
          notice("Nothing was pasted.", `There can be up to ${holder.dataset.most} lines.`),
        ),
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
    this.sheet.show(texts ?? typed, rows);
    this.keys.replaceChildren();
    stage.showPick(saved.picked);
    const hasLines = this.sheet.own.some((line) => !line.isBlank);
    this.isPicking = stage.picks.length > 0 && !hasLines;
    this.isRestored = hasLines || saved.picked !== undefined;
    this.lastRequest++;
    this.status.say(undefined);
    this.catchUp();
  }

  private catchUp(): void {
    if (!this.isRestored || !this.isInSight) return;
    this.isRestored = false;
    this.check(false);
  }

  private choose(support: Support): void {
    if (support === "gaps" && this.offered === "blank") this.notes.hint(`${this.stage.name} gaps`);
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
    // The cursor has jumped past the new goal, which a screen reader would miss.
    if (next instanceof Stage) this.status.readOut(part(next.question, ".ll-prose"));
  }

  private async pick(picked: number): Promise<void> {
    this.save({ picked });
    this.stage.showPick(picked);
    await this.check(true);
    // On a phone, the lines fill the screen and the verdict is below it.
    if (this.isPicking) this.status.dom.scrollIntoView({ block: "nearest" });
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
      const about = this.status.feedback?.about;
      if (about ? lines.indexOf(about) >= place : !this.status.feedback?.isHint)
        this.status.say(undefined);
      this.preview(from);
    }
    this.draw();
  }

  /** `isAsked` is false for saved work, whose mistakes are shown again but are no new attempt. */
  private async check(isAsked: boolean, from?: Line): Promise<void> {
    const { stage, sheet, page } = this;
    if ("closed" in this.root.dataset) {
      for (const line of sheet.own) this.preview(line);
      return;
    }
    const [lines, texts, { picked }] = [[...sheet.lines], sheet.texts, this.saved];
    const request = ++this.lastRequest;
    await this.status.attend(async () => {
      const judged = await this.host.call("judge", { stage: stage.name, lines: texts, picked });
      if (isAsked) this.notes.mistake(judged, texts, picked);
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
      const isFinished = isWhole && judged.status === "passed";
      // A tab in the background only follows, or it could overwrite what is being typed in another.
      const mayWrite = isAsked || document.hasFocus();
      if (isWhole && mayWrite && isFinished !== Boolean(this.saved.finished?.includes(page))) {
        const others = this.saved.finished?.filter((one) => one !== page) ?? [];
        this.save({ finished: isFinished ? [page, ...others] : others });
      }
      this.status.say(holds ? feedback : undefined);

      const isWaiting = from && sheet.active?.isBlank && sheet.active.dom.matches(":focus-within");
      if (isAsked && wasPicking && !this.isPicking) sheet.focus();
      else if (isWaiting && holds && feedback.isBeside) feedback.about?.focus();
      if (isFinished && mayWrite) await this.finish(isAsked, then.at(-1));
    });
  }

  private async finish(isAsked: boolean, last: Line | undefined): Promise<void> {
    const { host, code } = this;
    if (!this.stages.every((stage) => this.isFinished(stage))) return;
    const { done, attempts = [] } = host.read();
    if (done && (!isAsked || attempts.at(-1)?.verdict === "passed")) return;
    // Python has the last word, since saved work may say that it is finished when it is not.
    const { status } = await host.call("check", { work: JSON.parse(code ?? "{}") });
    if (status === "passed") host.attempt({ verdict: "passed", answer: last?.text });
  }

  private async hint(): Promise<void> {
    const { stage, sheet, host } = this;
    const gap = sheet.isFixed ? sheet.lines.findIndex((line) => line.isBlank) : -1;
    const lines = sheet.lines.slice(0, gap < 0 ? undefined : gap).filter((line) => !line.isBlank);
    const texts = lines.map((line) => line.text);
    const request = ++this.lastRequest;
    await this.status.attend(async () => {
      const asked = host.call("hint", { stage: stage.name, lines: texts });
      const [hint, maths] = await Promise.all([asked, typesetter()]);
      if (request !== this.lastRequest || lines.some((line, i) => line.text !== texts[i])) return;
      if (hint.move) this.notes.hint(hint.result);
      const shown = () => {
        if (hint.is_answer) host.help("solution");
        sheet.focus();
      };
      const content = onHint(hint, maths, stage.solution ? shown : undefined);
      // It stays in view while the next line is typed.
      const about = lines.filter((line) => line.verdict?.name === "right").at(-1);
      this.status.say({ tone: "neutral", content, about, isHint: true });
    });
  }

  private draw(): void {
    const { root, sheet, support, next } = this;
    const { feedback } = this.status;
    sheet.put(this.keys, sheet.active, 1);
    sheet.put(this.status.dom, feedback?.isBeside ? feedback.about : undefined, 2);
    for (const choice of root.querySelectorAll<HTMLElement>("button[data-support]")) {
      choice.ariaPressed = String(choice.dataset.support === support);
    }
    for (const stage of this.stages)
      stage.tab?.toggleAttribute("data-done", this.isFinished(stage));
    const isOver = this.saved.finished?.includes(this.page);
    const invitation =
      next instanceof Stage ? "Press Enter for the next stage" : isOver ? "Finished" : null;
    for (const { box } of sheet.own) box.placeholder = invitation ?? this.stage.placeholder;
    this.onward.hidden = !next;
    this.onward.dataset.to = next instanceof Stage ? "stage" : (next ?? "");
    root.dataset.showing = this.isPicking ? "pick" : support;
    const isPassed =
      support !== "worked" && isOver && this.stages.every((stage) => this.isFinished(stage));
    const settled = isPassed ? "passed" : feedback?.tone === "bad" ? "failed" : "idle";
    root.dataset.state = this.status.isBusy ? "running" : settled;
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
