/** <logit-cell>: one of the chapter's code cells, which the reader may edit and run. */

import { element, part, setText } from "../dom.ts";
import { Draft } from "./draft.ts";
import { action, button, goTo, listing, message } from "./parts.ts";
import { LONGEST_CODE, Runnable } from "./runnable.ts";
import { warmUp } from "./runner.ts";
import { read, watch } from "./store.ts";

const CELLS = "logitlab.practice.cells.bridge";

interface Result {
  printed: string;
  warnings: string[];
  message?: string;
  traceback?: string;
}

/** The code that an output came from: its own cell's, and that of the cells above. */
interface Basis {
  code: string;
  above: string[];
}

export class Cell extends Runnable {
  private editing = false;
  /** Undefined while the output is the book's. */
  private basis?: Basis;
  private readonly why = element("span");
  private readonly stale = element("p", { className: "ll-note ll-stale", hidden: true }, this.why);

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
      original: original(this),
      label: "This cell's code",
      verb: "Run",
      onRun: run,
      onChange: () => this.outdate(),
      onReplace: () => {
        this.abandon();
        this.basis = undefined;
        this.outdate();
      },
    });
    action(this, "run", run);
    this.connectStop();
    this.outdate();
    const prepare = () => warmUp(`${CELLS}:start`, { sources: [] });
    part(this, ".ll-editor").addEventListener("focusin", prepare, { once: true });
    return this.draft.open();
  }

  /** The book's output belongs to the book's code, and to no other. */
  private outdate(): void {
    if (this.dataset.state === "running") return;
    if (this.draft.isOriginal && this.basis?.code !== this.draft.code) this.basis = undefined;
    part(this, ".ll-cell-output").hidden = !this.draft.isOriginal || this.basis !== undefined;
    if (this.draft.isOriginal && !this.basis) this.report("idle", "");
    else this.setState("idle");
    this.markIfStale();
  }

  private markIfStale(): void {
    const above = this.above();
    const basis = this.basis ?? { code: original(this), above: above.map(original) };
    const output = part(this, ".ll-cell-output");
    const showing = this.basis !== undefined || (!output.hidden && output.textContent?.trim());
    const edited = this.editing && this.draft.code !== basis.code;
    const overtaken = above.some((cell, place) => current(cell) !== basis.above[place]);
    const stale = Boolean(showing) && (edited || overtaken) && this.dataset.state !== "running";
    const why = edited
      ? "This output is out of date: the code has changed since it ran."
      : "This output is out of date: a cell above has changed.";
    setText(this.why, why);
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
    const basis = { code: this.draft.code, above: cells.map(current) };
    const skipped = cells.filter((cell) => (saved(cell).code ?? original(cell)) !== current(cell));
    const results = await this.execute(async (call) => {
      await call(`${CELLS}:start`, { sources: [...basis.above, basis.code] });
      const all: Result[] = [];
      for (;;) {
        this.waitingFor = cells[all.length];
        const result = await call<Result | null>(`${CELLS}:step`);
        if (!result) return all;
        all.push(result);
      }
    });
    const result = results?.pop();
    this.basis = result && basis;
    part(this, ".ll-cell-output").hidden = Boolean(result) || !this.draft.isOriginal;
    if (result) {
      const failed = cells.find((_, place) => results?.[place]?.message);
      const notes = [
        ...skipped.slice(0, 1).map(skippedNote),
        ...(failed ? [failedNote(failed)] : []),
      ];
      if (result.message) this.report("failed", "bad", ...notes, ...shown(result));
      else this.report("passed", "output", ...notes, ...shown(result));
    }
    this.markIfStale();
  }
}

/** Outputs that only a notebook can make again are marked too, when a cell above them is edited. */
export function markFixedOutputs(): void {
  const text = "This output comes from the book's own code, without your changes above.";
  const outputs = [
    ...document.querySelectorAll(".ll-code:has(> :is(.ll-output, .ll-picture, img))"),
  ];
  const notes = outputs.map((output) =>
    output.appendChild(element("p", { className: "ll-note ll-stale", hidden: true }, text)),
  );
  watch(() => {
    const edited = allCells().find((cell) => current(cell) !== original(cell));
    for (const note of notes) {
      note.hidden = edited?.compareDocumentPosition(note) !== Node.DOCUMENT_POSITION_FOLLOWING;
    }
  });
}

const allCells = () => [...document.querySelectorAll<HTMLElement>("logit-cell")];
const saved = (cell: HTMLElement) => read("cell", cell.dataset.name ?? "");
const original = (cell: HTMLElement) => cell.dataset.source ?? "";

/** What a cell runs for those below it: the learner's code, but never imported code. */
function current(cell: HTMLElement): string {
  const { code, status } = saved(cell);
  const usable = code !== undefined && status !== "imported" && code.length <= LONGEST_CODE;
  return usable ? code : original(cell);
}

function skippedNote(cell: HTMLElement): HTMLElement {
  const text =
    saved(cell).status === "imported"
      ? "A cell above holds imported code that you have not run, so the book's code ran in its place."
      : "A cell above is too long to run, so the book's code ran in its place.";
  return message("", text, ...goTo(cell));
}

function failedNote(cell: HTMLElement): HTMLElement {
  return message("", "A cell above ended with an error, so some of it did not run.", ...goTo(cell));
}

function shown({ printed, warnings, message: text, traceback }: Result): Node[] {
  const warned = warnings.length ? listing(warnings.join("\n")) : undefined;
  warned?.classList.add("ll-warning");
  const parts = [
    printed && listing(printed),
    warned,
    text && message("", text),
    traceback && listing(traceback),
  ].filter((one) => one instanceof Node);
  return parts.length ? parts : [element("p", {}, "It ran, and printed nothing.")];
}
