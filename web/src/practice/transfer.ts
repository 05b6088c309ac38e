/** Export and import. docs/progress.md describes the file. */

import { element } from "../dom.ts";
import { type Item, isEntry, MOST_VERSIONS, merge, portable } from "./entry.ts";
import { askToKeepWork } from "./persistence.ts";
import { read, readAll, writeAll } from "./store.ts";

const FORMAT = "logitlab-progress";
const VERSION = 2;
const MOST_MEGABYTES = 10;
const MOST_ITEMS = 5000;

/** Its message is for the reader. */
export class ImportRefused extends Error {}

/** What makes an export a hand-in. */
export interface HandIn {
  learner: { name: string; id: string };
  assignment: string;
}

export function exportWork(): void {
  saveFile(`${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`, readAll());
}

export function saveFile(download: string, work: Item[], handIn?: HandIn): void {
  const items = work.map(({ kind, name, earlier, ...entry }) => {
    return { kind, name, ...portable(entry, VERSION), ...(earlier?.length && { earlier }) };
  });
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...handIn, items }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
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
  askToKeepWork();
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
  const { version, items } = file;
  if (Array.isArray(items) && items.length > MOST_ITEMS) {
    throw new ImportRefused(`This file has over ${MOST_ITEMS} items, more than any export holds.`);
  }
  const damaged = new ImportRefused("This file is damaged: some of its work cannot be read.");
  if (!((version === 1 || version === VERSION) && Array.isArray(items))) throw damaged;
  const work = items.map((item) => {
    return { kind: item?.kind, name: item?.name, ...portable(item ?? {}, version) };
  });
  const different = new Set(work.map(({ kind, name }) => `${kind} ${name}`));
  if (!work.every(isItem) || different.size < work.length) throw damaged;
  return work;
}

/** A kind that this edition does not know is kept, like a name that it does not know. */
function isItem(value: unknown): value is Item {
  if (!isEntry(value)) return false;
  const { kind, name, earlier = [] } = value as Item;
  const matches = (text: unknown, form: RegExp) => typeof text === "string" && form.test(text);
  const named = matches(kind, /^[a-z-]{1,40}$/) && matches(name, /^[^|]{1,200}$/);
  return named && earlier.length <= MOST_VERSIONS;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
