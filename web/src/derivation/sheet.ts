/** The learner's lines, and how they are edited. With gaps, the rows are fixed. */

import { Line, type Row } from "./line.ts";
import { splitLines } from "./pasted.ts";

export interface SheetEvents {
  /** The text has changed from this line down. */
  changed(from: Line): void;
  /** The learner wants a verdict. `from` is the line that the cursor has just left, if any. */
  submitted(from?: Line): void;
  /** Enter was pressed in an empty line. */
  idled(): void;
  focused(line: Line): void;
  overflowed(): void;
}

export class Sheet {
  lines: Line[] = [];
  active?: Line;
  isFixed = false;

  constructor(
    private readonly holder: HTMLElement,
    private readonly most: number,
    private readonly events: SheetEvents,
  ) {}

  get texts(): string[] {
    return this.lines.map((line) => line.text);
  }

  get own(): Line[] {
    return this.lines.filter((line) => !line.isGiven);
  }

  show(texts: string[], rows?: Row[]): void {
    this.isFixed = Boolean(rows);
    this.active = undefined;
    this.lines = (texts.length ? texts : [""]).map((text, i) => this.make(text, rows?.[i]));
    this.holder.replaceChildren(...this.lines.map((line) => line.dom));
    this.renumber();
  }

  /** Lays `item` out under a line, or under them all, while it keeps its place in the document. */
  put(item: HTMLElement, under: Line | undefined, rank: 1 | 2): void {
    const place = under ? this.lines.indexOf(under) : -1;
    item.style.order = String(3 * (place < 0 ? this.lines.length : place) + rank);
  }

  /** Go to the first empty line, or else to the last. */
  focus(): void {
    (this.own.find((line) => line.isBlank) ?? this.own.at(-1))?.focus();
  }

  insertAbove(line: Line): void {
    const made = this.insert(this.lines.indexOf(line), "");
    if (!made) return;
    this.events.changed(made);
    made.focus();
  }

  remove(line: Line, towards: -1 | 1 = -1): void {
    const neighbour = this.beside(line, towards) ?? this.beside(line, -towards);
    line.text = "";
    this.events.changed(line);
    (neighbour ?? line).focus();
    if (!this.isFixed && neighbour) this.drop(line);
    this.events.changed(line);
  }

  /** Empty lines go once the cursor has left them, but for the last. */
  private tidy(): void {
    if (this.isFixed) return;
    const spared = [this.active, this.lines.at(-1)];
    for (const line of this.lines.filter((one) => one.isBlank && !spared.includes(one))) {
      if (this.lines.length > 1) this.drop(line);
    }
  }

  private make(text: string, row?: Row): Line {
    const line = new Line(text, row);
    const { box } = line;
    box.onfocus = () => {
      // It stays open when the focus leaves, or the page would move under the next click.
      for (const one of this.lines) one.dom.toggleAttribute("data-active", one === line);
      this.active = line;
      this.tidy();
      this.events.focused(line);
    };
    // A closed line shows only its maths, so the place that was clicked means nothing.
    box.onmousedown = (event) => {
      if (getComputedStyle(box.parentElement as Element).opacity !== "0") return;
      event.preventDefault();
      line.focus();
    };
    // Unlike a key press, this comes from every phone, and not from the Enter that ends composing.
    box.onbeforeinput = (event) => {
      if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
      event.preventDefault();
      this.enter(line);
    };
    box.onpaste = (event) => {
      const added = splitLines(event.clipboardData?.getData("text") ?? "").length - 1;
      if (this.lines.length + added <= this.most) return;
      event.preventDefault();
      this.events.overflowed();
    };
    box.oninput = () => {
      line.edited();
      if (line.text.includes("\n")) this.spread(line);
      else this.events.changed(line);
    };
    box.onkeydown = (event) => {
      if (!event.isComposing && this.pressed(line, event)) event.preventDefault();
    };
    return line;
  }

  /** Several lines have been pasted or dropped into one. */
  private spread(line: Line): void {
    const [first = "", ...rest] = splitLines(line.text);
    line.text = first;
    let last = line;
    for (const text of rest) {
      const next = this.isFixed ? this.beside(last, 1) : this.insert(this.after(last), "");
      // What there is no room for stays in view, on the last line.
      if (next?.isBlank) last = next;
      last.text = `${last.text} ${text}`.trim();
    }
    last.focus();
    this.events.changed(line);
    this.events.submitted();
  }

  /** The new line comes at once, so nobody has to wait for a verdict to go on typing. */
  private enter(line: Line): void {
    const isAtStart = line.box.selectionEnd === 0 && !line.isBlank;
    if (isAtStart && !this.isFixed) {
      this.insertAbove(line);
    } else if (line.isBlank) {
      this.events.idled();
    } else {
      const below = this.beside(line, 1);
      (this.isFixed || below?.isBlank ? below : this.insert(this.after(line), ""))?.focus();
      this.events.submitted(line);
    }
  }

  private pressed(line: Line, event: KeyboardEvent): boolean {
    const { key } = event;
    const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (key === "Enter" && isModified) {
      this.events.submitted();
      return true;
    }
    if (isModified) return false;
    if ((key === "Backspace" || key === "Delete") && !line.text) {
      // A key that is held down must not eat into the line above.
      if (!event.repeat) this.remove(line, key === "Delete" ? 1 : -1);
      return true;
    }
    if (key !== "ArrowUp" && key !== "ArrowDown") return false;
    const { box } = line;
    const isWrapped = box.clientHeight > 2.4 * Number.parseFloat(getComputedStyle(box).lineHeight);
    if (isWrapped && box.selectionEnd !== (key === "ArrowUp" ? 0 : line.text.length)) return false;
    const next = this.beside(line, key === "ArrowUp" ? -1 : 1);
    next?.focus();
    return Boolean(next);
  }

  private after(line: Line): number {
    return this.lines.indexOf(line) + 1;
  }

  private beside(line: Line, step: number): Line | undefined {
    return this.own[this.own.indexOf(line) + step];
  }

  private insert(place: number, text: string): Line | undefined {
    if (this.lines.length >= this.most) return;
    const line = this.make(text);
    this.holder.insertBefore(line.dom, this.lines[place]?.dom ?? null);
    this.lines.splice(place, 0, line);
    this.renumber();
    return line;
  }

  private drop(line: Line): void {
    this.lines = this.lines.filter((other) => other !== line);
    line.dom.remove();
    this.renumber();
  }

  private renumber(): void {
    for (const [i, line] of this.lines.entries()) {
      line.place = i + 1;
      line.dom.style.order = String(3 * i);
    }
  }
}
