/** <logit-cell>: one of the chapter's code cells, which the reader may edit and run. */

import { element, part, setText } from "../dom.ts";
import { Draft } from "./draft.ts";
import { action, button, goToLink, listing, message } from "./parts.ts";
import { MAX_CODE_LENGTH, Runnable } from "./runnable.ts";
import { warmUp } from "./runner.ts";
import { read, watch } from "./store.ts";

const BRIDGE = "logitlab.practice.cells.bridge";

interface CellResult {
  printed: string;
  warnings: string[];
  message?: string;
  traceback?: string;
}

/** The code that an output came from: its own cell's, and that of the cells above. */
interface Inputs {
  code: string;
  above: string[];
}

export class Cell extends Runnable {
  private editing = false;
  /** Undefined while the output is the book's. */
  private inputs?: Inputs;
  private readonly staleReason = element("span");
  private readonly stale = staleNote(this.staleReason);

  connectedCallback(): void {
    action(this, "edit", async () => (await this.edit()).focus());
    const update = button("Update", () => {
      if (!this.editing) this.edit().then((editor) => editor.focus());
      else part(this, '[data-action="run"]').focus(); // this button is about to go
      this.run();
    });
    this.stale.append(update);
    this.append(this.stale);
    watch(() => {
      const { code, earlier } = read("cell", this.name);
      if (!this.editing && (code !== undefined || earlier?.length)) this.edit();
      this.markIfStale();
    });
  }

  private edit() {
    this.editing = true;
    const run = () => this.run();
    part(this, ".ll-cell-code").replaceWith(part<HTMLTemplateElement>(this, "template").content);
    this.draft = new Draft(this, {
      kind: "cell",
      name: this.name,
      original: bookCode(this),
      label: "This cell's code",
      verb: "Run",
      onRun: run,
      onChange: () => this.markOutdated(),
      onReplace: () => {
        this.cancelRun();
        this.inputs = undefined;
        this.markOutdated();
      },
    });
    action(this, "run", run);
    this.connectStop();
    this.markOutdated();
    const prepare = () => warmUp(`${BRIDGE}:start`, { sources: [] });
    part(this, ".ll-editor").addEventListener("focusin", prepare, { once: true });
    return this.draft.open();
  }

  /** Shows the book's output only while the code is the book's own. */
  private markOutdated(): void {
    if (this.dataset.state === "running") return;
    if (this.draft.isOriginal && this.inputs?.code !== this.draft.code) this.inputs = undefined;
    part(this, ".ll-cell-output").hidden = !this.draft.isOriginal || this.inputs !== undefined;
    if (this.draft.isOriginal && !this.inputs) this.report("idle", "");
    else this.setState("idle");
    this.markIfStale();
  }

  private markIfStale(): void {
    const above = this.above();
    const inputs = this.inputs ?? { code: bookCode(this), above: above.map(bookCode) };
    const output = part(this, ".ll-cell-output");
    const showing = this.inputs !== undefined || (!output.hidden && output.textContent?.trim());
    const edited = this.editing && this.draft.code !== inputs.code;
    const aboveChanged = above.some((cell, index) => codeToRun(cell) !== inputs.above[index]);
    const stale = Boolean(showing) && (edited || aboveChanged) && this.dataset.state !== "running";
    const reason = edited
      ? "This output is out of date: the code has changed since it ran."
      : "This output is out of date: a cell above has changed.";
    setText(this.staleReason, reason);
    this.stale.hidden = !stale;
    this.toggleAttribute("data-stale", stale);
  }

  private above(): HTMLElement[] {
    const names = this.dataset.prelude?.split(" ") ?? [];
    return allCells().filter(({ dataset }) => names.includes(dataset.name ?? ""));
  }

  private async run(): Promise<void> {
    if (this.dataset.state === "running") return;
    const cells = this.above();
    const inputs = { code: this.draft.code, above: cells.map(codeToRun) };
    const skipped = cells.filter(isSkipped);
    const results = await this.execute(async (call) => {
      await call(`${BRIDGE}:start`, { sources: [...inputs.above, inputs.code] });
      const all: CellResult[] = [];
      for (;;) {
        this.waitingFor = cells[all.length];
        const result = await call<CellResult | null>(`${BRIDGE}:step`);
        if (!result) return all;
        all.push(result);
      }
    });
    const result = results?.pop();
    this.inputs = result && inputs;
    part(this, ".ll-cell-output").hidden = Boolean(result) || !this.draft.isOriginal;
    if (result) {
      const failed = cells.find((_, index) => results?.[index]?.message);
      const notes = skipped.slice(0, 1).map(skippedNote);
      if (failed) notes.push(failedNote(failed));
      if (result.message) this.report("failed", "bad", ...notes, ...renderResult(result));
      else this.report("passed", "output", ...notes, ...renderResult(result));
    }
    this.markIfStale();
  }
}

/** Outputs that only a notebook can make again are marked too, when a cell above them is edited. */
export function markFixedOutputs(): void {
  const text = "This output comes from the book's own code, without your changes above.";
  const outputs = document.querySelectorAll(".ll-code:has(> :is(.ll-output, .ll-picture, img))");
  const notes = [...outputs].map((output) => output.appendChild(staleNote(text)));
  watch(() => {
    const edited = allCells().find((cell) => codeToRun(cell) !== bookCode(cell));
    for (const note of notes) {
      note.hidden = edited?.compareDocumentPosition(note) !== Node.DOCUMENT_POSITION_FOLLOWING;
    }
  });
}

const staleNote = (content: Node | string) =>
  element("p", { className: "ll-note ll-stale", hidden: true }, content);
const allCells = () => [...document.querySelectorAll<HTMLElement>("logit-cell")];
const saved = (cell: HTMLElement) => read("cell", cell.dataset.name ?? "");
const bookCode = (cell: HTMLElement) => cell.dataset.source ?? "";
const isSkipped = (cell: HTMLElement) => (saved(cell).code ?? bookCode(cell)) !== codeToRun(cell);

/** What a cell runs for those below it: the learner's code, but never imported code. */
function codeToRun(cell: HTMLElement): string {
  const { code, status } = saved(cell);
  const usable = code !== undefined && status !== "imported" && code.length <= MAX_CODE_LENGTH;
  return usable ? code : bookCode(cell);
}

function skippedNote(cell: HTMLElement): HTMLElement {
  const isImported = saved(cell).status === "imported";
  const fault = isImported ? "holds imported code that you have not run" : "is too long to run";
  const text = `A cell above ${fault}, so the book's code ran in its place.`;
  return message("", text, ...goToLink(cell));
}

function failedNote(cell: HTMLElement): HTMLElement {
  const text = "A cell above ended with an error, so some of it did not run.";
  return message("", text, ...goToLink(cell));
}

function renderResult({ printed, warnings, message: text, traceback }: CellResult): Node[] {
  const parts: Node[] = [];
  if (printed) parts.push(listing(printed));
  if (warnings.length) {
    const warning = listing(warnings.join("\n"));
    warning.classList.add("ll-warning");
    parts.push(warning);
  }
  if (text) parts.push(message("", text));
  if (traceback) parts.push(listing(traceback));
  return parts.length ? parts : [element("p", {}, "It ran, and printed nothing.")];
}
