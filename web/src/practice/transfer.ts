/** Export and import. docs/progress.md describes the file. */

import { isEmpty } from "../derivation/work.ts";
import { downloadFile } from "../dom.ts";
import {
  type Entry,
  type Item,
  isEntry,
  type Kind,
  MAX_VERSIONS,
  merge,
  portable,
} from "./entry.ts";
import { requestPersistentStorage } from "./persistence.ts";
import { read, readAll, writeAll } from "./store.ts";

const FORMAT = "logitlab-progress";
const VERSION = 2;
const MAX_MEGABYTES = 10;
const MAX_ITEMS = 5000;
const MAX_NAMED = 5;

/** Its message is for the reader. */
export class ImportRefused extends Error {}

/** What makes an export a hand-in. */
interface HandIn {
  learner: { name: string; id: string };
  assignment: string;
}

export function exportWork(): void {
  saveFile(`${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`, readAll());
}

export function saveFile(fileName: string, work: Item[], handIn?: HandIn): void {
  const items = work.map(({ kind, name, earlier, ...entry }) => {
    return { kind, name, ...portable(entry, VERSION), ...(earlier?.length && { earlier }) };
  });
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...handIn, items }, null, 1);
  downloadFile(fileName, text, "application/json");
}

/** Add a file's work to what is saved here, and say what happened. */
export async function importWork(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new ImportRefused(`This file is over ${MAX_MEGABYTES} MB, more than any export holds.`);
  }
  const items = parse(await file.text().catch(() => ""));
  let differing = 0;
  const merged = items.flatMap(({ kind, name, ...imported }): Item[] => {
    const here = read(kind, name);
    const entry = merge(here, imported);
    // A notebook's copy of the homework has only the name and ID.
    if (kind === "assignment") entry.state = { ...here.state, ...imported.state, ...entry.state };
    const codes = [here.code, imported.code];
    if (!codes.some(isEmpty) && here.code !== imported.code) differing += 1;
    return [{ ...entry, kind, name }, ...displacedTests(kind, name, [here, imported], entry)];
  });
  const { left, failure } = writeAll(merged);
  if (failure && left.length === merged.length) {
    throw new ImportRefused(`This browser's storage is ${failure}.`);
  }
  requestPersistentStorage();
  const names = left.slice(0, MAX_NAMED).map(({ name }) => `“${name}”`);
  if (left.length > MAX_NAMED) names.push(`${left.length - MAX_NAMED} more`);
  return [
    `Imported ${plural(items.length - left.length, "item")}.`,
    left.length && `This browser's storage had no room for ${names.join(", ")}, so keep the file.`,
    differing &&
      `In ${plural(differing, "editor")} you had different code. The later one is shown, and the other is under “Earlier versions”.`,
    "No code runs until you ask it to.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A self-test has one current round. Any other goes under the name that `review/round.ts` lists. */
function displacedTests(kind: Kind, name: string, copies: Entry[], kept: Entry): Item[] {
  if (kind !== "test" || name.includes("/")) return [];
  const displaced = copies.filter(({ state }) => state && state.started !== kept.state?.started);
  return displaced.map(({ state, changed }) => {
    const round = `${name}/${state?.started}`;
    return { ...merge(read(kind, round), { state, changed }), kind, name: round };
  });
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
  if (Array.isArray(items) && items.length > MAX_ITEMS) {
    throw new ImportRefused(`This file has over ${MAX_ITEMS} items, more than any export holds.`);
  }
  const damaged = new ImportRefused("This file is damaged: some of its work cannot be read.");
  if (!((version === 1 || version === VERSION) && Array.isArray(items))) throw damaged;
  const work = items.map((item) => {
    return { kind: item?.kind, name: item?.name, ...portable(item ?? {}, version) };
  });
  const uniqueKeys = new Set(work.map(({ kind, name }) => `${kind} ${name}`));
  if (!work.every(isItem) || uniqueKeys.size < work.length) throw damaged;
  return work;
}

/** A kind that this edition does not know is kept, like a name that it does not know. */
function isItem(value: unknown): value is Item {
  if (!isEntry(value)) return false;
  const { kind, name, earlier = [] } = value as Item;
  if (typeof kind !== "string" || typeof name !== "string") return false;
  const named = /^[a-z-]{1,40}$/.test(kind) && /^[^|]{1,200}$/.test(name);
  return named && earlier.length <= MAX_VERSIONS;
}

function plural(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
