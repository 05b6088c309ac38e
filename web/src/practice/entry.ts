/** What is saved about one item, and how two copies of it combine. */

import { type Attempt, type History, mergeHistories } from "./history.ts";

export type Kind =
  | "exercise"
  | "cell"
  | "quiz"
  | "goal"
  | "derivation"
  | "problem"
  | "sitting"
  | "review"
  | "test"
  | "assignment"
  | "place";

export const MOST_VERSIONS = 500;
const LONGEST_NAME = 80;
const LONGEST_ANSWER = 4000;
const LARGEST_STATE = 8000;

/** The fields that are replaced together. Of two copies, the one `changed` later wins. */
export interface Latest {
  /** A problem's numbers come from this. */
  seed?: number;
  /** What is typed in a problem's box. */
  answer?: string;
  /** Whatever else a kind needs: a review's schedule, or the place to continue from. */
  state?: Record<string, unknown>;
}

export interface Entry extends History, Latest {
  /** Code, or a derivation's lines. Absent while it is the book's own, which may change. */
  code?: string;
  /** Code that was replaced by Reset, an import or another tab, newest first. */
  earlier?: string[];
  changed?: number;
  /** `passed` code is as it was when it passed; `imported` code has not been run here. */
  status?: "passed" | "imported";
  /** The fingerprints of those earlier versions that were imported and have not been run here. */
  unread?: number[];
  /** The picture that `passed` code drew, and the edition that can draw it again. */
  finale?: { edition?: string; scene: unknown };
}

export interface Item extends Entry {
  kind: Kind;
  name: string;
}

type Test = (value: unknown) => boolean;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText: Test = (value) => typeof value === "string";
const isName: Test = (value) => typeof value === "string" && value.length <= LONGEST_NAME;
const isWhole: Test = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isMoment: Test = (value) => isWhole(value) && (value as number) < 1e15;
const listOf = (test: Test) => (value: unknown) => Array.isArray(value) && value.every(test);
const fits = (value: unknown, fields: Record<string, Test>): value is Record<string, unknown> =>
  isObject(value) &&
  Object.entries(fields).every(([name, test]) => value[name] === undefined || test(value[name]));

const ATTEMPT: Record<keyof Attempt, Test> = {
  at: isMoment,
  verdict: isName,
  misconception: isName,
  answer: isText,
  seed: isWhole,
};
const VERSION_1: Record<string, Test> = {
  done: (value) => typeof value === "boolean",
  choice: isText,
  code: isText,
  earlier: listOf(isText),
};
const VERSION_2: Record<string, Test> = {
  ...VERSION_1,
  attempts: listOf((one) => fits(one, ATTEMPT) && "at" in one && "verdict" in one),
  help: (all) => isObject(all) && Object.entries(all).every(([k, at]) => isName(k) && isMoment(at)),
  seed: isWhole,
  answer: (value) => typeof value === "string" && value.length <= LONGEST_ANSWER,
  state: (value) => isObject(value) && JSON.stringify(value).length <= LARGEST_STATE,
  changed: isMoment,
};

export function isEntry(value: unknown): value is Entry {
  return fits(value, VERSION_2);
}

/** Only the fields that a file of this version has. The rest never enter or leave the browser. */
export function portable(value: object, version: number): Record<string, unknown> {
  const fields = Object.keys(version === 1 ? VERSION_1 : VERSION_2);
  return Object.fromEntries(Object.entries(value).filter(([name]) => fields.includes(name)));
}

export function withLatest(entry: Entry, latest: Latest): Entry {
  const changed = Math.max(Date.now(), (entry.changed ?? 0) + 1);
  const next = { ...entry, ...latest, changed };
  next.answer &&= next.answer.slice(0, LONGEST_ANSWER);
  return next;
}

/** Put other code in place, keeping what was there as an earlier version. */
export function replaceCode(entry: Entry, code: string | undefined): Entry {
  if (code === entry.code) return entry;
  const versions = new Set([entry.code ?? "", ...(entry.earlier ?? [])]);
  const earlier = [...versions].filter((version) => version.trim() && version !== code);
  const unread = [...(entry.unread ?? [])];
  if (entry.status === "imported") unread.push(fingerprint(entry.code ?? ""));
  const status = code !== undefined && unread.includes(fingerprint(code)) ? "imported" : undefined;
  return withVersions({ ...entry, code, status }, earlier, unread);
}

/** Add imported work to what is here, losing nothing of either. */
export function merge(here: Entry, imported: Entry): Entry {
  const isNew = imported.code !== undefined && imported.code !== here.code;
  const merged: Entry = isNew ? { ...replaceCode(here, imported.code), status: "imported" } : here;
  const known = new Set(merged.earlier);
  const added = (imported.earlier ?? []).filter((code) => !known.has(code) && code !== merged.code);
  const earlier = [...new Set([...known, ...added])];
  const unread = [...(merged.unread ?? []), ...added.map(fingerprint)];
  const later = (imported.changed ?? 0) > (here.changed ?? -1) ? imported : here;
  const { seed, answer, state, changed } = later;
  return {
    ...withVersions(merged, earlier, unread),
    ...mergeHistories(here, imported),
    ...{ seed, answer, state, changed },
    choice: here.done ? here.choice : (imported.choice ?? here.choice),
  };
}

function withVersions(entry: Entry, versions: string[], unread: number[]): Entry {
  const earlier = versions.slice(0, MOST_VERSIONS);
  const still = unread.length ? earlier.map(fingerprint).filter((one) => unread.includes(one)) : [];
  return { ...entry, earlier, unread: still.length ? still : undefined };
}

function fingerprint(code: string): number {
  let hash = 0;
  for (let i = 0; i < code.length; i++) hash = (Math.imul(hash, 31) + code.charCodeAt(i)) | 0;
  return hash;
}
