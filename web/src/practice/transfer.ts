/** Export and import. docs/progress.md describes the file. */

import { element } from "../dom.ts";
import { type Item, isEntry, KINDS, merge } from "./entry.ts";
import { read, readAll, writeAll } from "./store.ts";

const FORMAT = "logitlab-progress";
const VERSION = 1;
const MOST_MEGABYTES = 10;
const MOST_ITEMS = 5000;
const MOST_VERSIONS = 500;

/** Its message is for the reader. */
export class ImportRefused extends Error {}

export function exportWork(): void {
  const items = readAll().map(({ kind, name, done, choice, code, earlier }) => {
    return { kind, name, done, choice, code, earlier: earlier?.length ? earlier : undefined };
  });
  const text = JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Add a file's work to what is saved here, and say what happened. */
export async function importWork(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new ImportRefused(`This file is over ${MOST_MEGABYTES} MB, more than any export holds.`);
  }
  const items = parse(await file.text().catch(() => ""));
  let replaced = 0;
  const merged = items.map(({ kind, name, ...imported }) => {
    const here = read(kind, name);
    const entry = merge(here, imported);
    if (here.code !== undefined && here.code !== entry.code) replaced += 1;
    return { ...entry, kind, name };
  });
  const trouble = writeAll(merged);
  if (trouble) throw new ImportRefused(`This browser's storage is ${trouble}.`);
  const kept = replaced
    ? ` In ${count(replaced, "editor")} you had different code: it is kept there, under “Earlier versions”.`
    : "";
  return `Imported ${count(items.length, "item")}.${kept} No code runs until you ask it to.`;
}

function parse(text: string): Item[] {
  let file: { format?: unknown; version?: unknown; items?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new ImportRefused("This file is damaged, or is not an export from this course.");
  }
  if (file?.format !== FORMAT) throw new ImportRefused("This is not an export from this course.");
  if (typeof file.version === "number" && file.version > VERSION) {
    throw new ImportRefused("This file comes from a newer edition of the course: import it there.");
  }
  const { items } = file;
  if (Array.isArray(items) && items.length > MOST_ITEMS) {
    throw new ImportRefused(`This file has over ${MOST_ITEMS} items, more than any export holds.`);
  }
  const sound =
    file.version === VERSION &&
    Array.isArray(items) &&
    items.every(isItem) &&
    new Set(items.map(({ kind, name }) => `${kind} ${name}`)).size === items.length;
  if (!sound) throw new ImportRefused("This file is damaged: some of its work cannot be read.");
  return items;
}

function isItem(value: unknown): value is Item {
  if (!isEntry(value)) return false;
  const { kind, name, earlier = [] } = value as Item;
  const named = typeof name === "string" && /^[^|]{1,200}$/.test(name);
  return KINDS.includes(kind) && named && earlier.length <= MOST_VERSIONS;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
