/** Tracks imported text through an editor's changes, to tell when none of it is left. */

import type { TextChange, TextRange } from "./editor.ts";

export class ImportedText {
  private ranges: TextRange[] = [];
  /** Each text that held some of it, in case Undo brings that text back. */
  private readonly rangesByText = new Map<string, TextRange[]>();

  /** Lines that the book's own code has too do not count as imported. */
  constructor(code: string, original: string) {
    const bookLines = new Set(original.split("\n"));
    // The editor counts any line ending as one character.
    const text = code.replace(/\r\n?/g, "\n");
    for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
      if (!bookLines.has(line)) this.ranges.push([index, index + line.length]);
    }
    this.rangesByText.set(text, this.ranges);
  }

  remainsIn(code: string, edit: TextChange): boolean {
    const restored = edit.isUndoOrRedo ? this.rangesByText.get(code) : undefined;
    const remaining = restored ?? this.ranges.flatMap(edit.mapRange);
    this.ranges = remaining.filter(([from, to]) => code.slice(from, to).trim());
    if (this.ranges.length) this.rangesByText.set(code, this.ranges);
    return this.ranges.length > 0;
  }
}
