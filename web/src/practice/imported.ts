/** Follows imported text through an editor's changes, to tell when none of it is left. */

import type { Edit, Stretch } from "./editor.ts";

export class ImportedText {
  private stretches: Stretch[] = [];
  /** Each text that held some of it, in case Undo brings that text back. */
  private readonly before = new Map<string, Stretch[]>();

  /** Lines that the book's own code has too are nobody's import. */
  constructor(code: string, original: string) {
    const books = new Set(original.split("\n"));
    // The editor counts any line ending as one character.
    const text = code.replace(/\r\n?/g, "\n");
    for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
      if (!books.has(line)) this.stretches.push([index, index + line.length]);
    }
    this.before.set(text, this.stretches);
  }

  remainsIn(code: string, edit: Edit): boolean {
    const restored = edit.undoes ? this.before.get(code) : undefined;
    const left = restored ?? this.stretches.flatMap(edit.follow);
    this.stretches = left.filter(([from, to]) => code.slice(from, to).trim());
    if (this.stretches.length) this.before.set(code, this.stretches);
    return this.stretches.length > 0;
  }
}
