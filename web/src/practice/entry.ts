/** What is saved about one item, and how two copies of it combine. */

import { isEmpty } from "../derivation/work.ts";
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

/** Identifies an item's saved work. */
export type ItemKey = [kind: Kind, name: string];

/** Splits "kind/name". */
export const splitKey = (key: string) => key.split("/") as ItemKey;

export const MAX_VERSIONS = 500;
const MAX_NAME_LENGTH = 80;
const MAX_ANSWER_LENGTH = 4000;
const MAX_STATE_LENGTH = 8000;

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

type Check = (value: unknown) => boolean;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText: Check = (value) => typeof value === "string";
const isName: Check = (value) => typeof value === "string" && value.length <= MAX_NAME_LENGTH;
const isNatural: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isTime: Check = (value) => isNatural(value) && (value as number) < 1e15;
const listOf = (test: Check) => (value: unknown) => Array.isArray(value) && value.every(test);
const matches = (value: unknown, fields: Record<string, Check>): value is Record<string, unknown> =>
  isObject(value) &&
  Object.entries(fields).every(([name, test]) => value[name] === undefined || test(value[name]));

const ATTEMPT: Record<keyof Attempt, Check> = {
  at: isTime,
  verdict: isName,
  misconception: isName,
  answer: isText,
  seed: isNatural,
};
const VERSION_1: Record<string, Check> = {
  done: (value) => typeof value === "boolean",
  choice: isText,
  code: isText,
  earlier: listOf(isText),
};
const VERSION_2: Record<string, Check> = {
  ...VERSION_1,
  attempts: listOf((one) => matches(one, ATTEMPT) && "at" in one && "verdict" in one),
  help: (all) => isObject(all) && Object.entries(all).every(([k, at]) => isName(k) && isTime(at)),
  seed: isNatural,
  answer: (value) => typeof value === "string" && value.length <= MAX_ANSWER_LENGTH,
  state: (value) => isObject(value) && JSON.stringify(value).length <= MAX_STATE_LENGTH,
  changed: isTime,
};

export function isEntry(value: unknown): value is Entry {
  return matches(value, VERSION_2);
}

/** Only the fields that a file of this version has. The rest never enter or leave the browser. */
export function portable(value: object, version: number): Record<string, unknown> {
  const fields = Object.keys(version === 1 ? VERSION_1 : VERSION_2);
  return Object.fromEntries(Object.entries(value).filter(([name]) => fields.includes(name)));
}

export function withLatest(entry: Entry, latest: Latest): Entry {
  const changed = Math.max(Date.now(), (entry.changed ?? 0) + 1);
  const next = { ...entry, ...latest, changed };
  next.answer &&= next.answer.slice(0, MAX_ANSWER_LENGTH);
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

/** Add imported work to what is here, losing nothing. The later answer is shown, unless blank. */
export function merge(here: Entry, imported: Entry): Entry {
  let isPreferred = here.code === undefined || lastChanged(imported) >= lastChanged(here);
  if (isEmpty(here.code) !== isEmpty(imported.code)) isPreferred = isEmpty(here.code);
  const isNew = imported.code !== undefined && imported.code !== here.code && isPreferred;
  const merged: Entry = isNew ? { ...replaceCode(here, imported.code), status: "imported" } : here;
  const known = new Set(merged.earlier);
  const versions = [imported.code ?? "", ...(imported.earlier ?? [])];
  const added = versions.filter((code) => code && !known.has(code) && code !== merged.code);
  const earlier = [...new Set([...known, ...added])];
  const unread = [...(merged.unread ?? []), ...added.map(fingerprint)];
  let later = (imported.changed ?? 0) > (here.changed ?? -1) ? imported : here;
  if (hasAnswer(here) !== hasAnswer(imported)) later = hasAnswer(here) ? here : imported;
  // A self-test that has been marked stays marked, even if a copy was looked at since.
  if (here.state?.started === imported.state?.started) {
    later = [later, here, imported].find(({ state }) => state?.marks) ?? later;
  }
  const { seed, answer, state, changed } = later;
  return {
    ...withVersions(merged, earlier, unread),
    ...mergeHistories(here, imported),
    ...{ seed, answer, state, changed },
    choice: here.done ? here.choice : (imported.choice ?? here.choice),
  };
}

const hasAnswer = ({ answer, state }: Entry) => Boolean(answer?.trim() || state);

/** Files from before code had a `changed` have only the times of their attempts. */
function lastChanged({ changed = 0, attempts = [] }: Entry): number {
  return Math.max(changed, ...attempts.map(({ at }) => at));
}

function withVersions(entry: Entry, versions: string[], unread: number[]): Entry {
  const earlier = versions.slice(0, MAX_VERSIONS);
  const left = unread.length ? earlier.map(fingerprint).filter((one) => unread.includes(one)) : [];
  return { ...entry, earlier, unread: left.length ? left : undefined };
}

function fingerprint(code: string): number {
  let hash = 0;
  for (let i = 0; i < code.length; i++) hash = (Math.imul(hash, 31) + code.charCodeAt(i)) | 0;
  return hash;
}
