/** Homework as its link describes it, and as a learner's browser keeps it. */

import { withLatest } from "../practice/entry.ts";
import { read, readAll, switchLearner, write } from "../practice/store.ts";
import { forgetFolds } from "../study/view.ts";

export const MAX_ITEMS = 100;
const MAX_TITLE_LENGTH = 80;
const ITEM_KEY = /^[a-z]{1,12}\/[\w-]{1,56}$/;

/** Each of `items` is "kind/name". */
export interface Assignment {
  title: string;
  items: string[];
}

export interface Homework extends Assignment {
  name?: string;
  id?: string;
  closed?: boolean;
}

/** The assignment's identifier: a slug of the title, and a hash of the title and items. */
export function nameOf({ title, items }: Assignment): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["homework"];
  const stem = [...words.join("-")].slice(0, 40).join("");
  return `${stem}-${hash(`${title}\n${items.join()}`).toString(36)}`;
}

export function linkTo(start: URL, { title, items }: Assignment): string {
  return `${start}?${new URLSearchParams({ homework: title })}&items=${items.join()}`;
}

export function linkedAssignment(): Assignment | undefined {
  const query = new URLSearchParams(location.search);
  const title = [...(query.get("homework") ?? "")].slice(0, MAX_TITLE_LENGTH).join("");
  const items = [...new Set(query.get("items")?.split(","))].filter((key) => ITEM_KEY.test(key));
  return title && items.length ? { title, items: items.slice(0, MAX_ITEMS) } : undefined;
}

export function saveHomework(assignment: Assignment, changes: Partial<Homework>): void {
  const name = nameOf(assignment);
  const { title, items } = assignment;
  const entry = read("assignment", name);
  // Later than every other, even within one millisecond, since the latest is the one on show.
  const others = readAll().filter(({ kind }) => kind === "assignment");
  const changed = Math.max(0, ...others.map((one) => one.changed ?? 0));
  const state = { ...entry.state, title, items, ...changes };
  write("assignment", name, withLatest({ ...entry, changed }, { state }));
}

/** The latest first. An imported file may hold anything. */
export function allHomework(): Homework[] {
  return readAll()
    .filter(({ kind }) => kind === "assignment")
    .sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0))
    .map(({ state }) => state as unknown as Homework | undefined)
    .filter(isHomework);
}

function isHomework(state: Homework | undefined): state is Homework {
  if (!Array.isArray(state?.items)) return false;
  const texts = [state.title, state.name ?? "", state.id ?? "", ...state.items];
  return texts.every((text) => typeof text === "string");
}

export const plainId = (id = "") => id.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** Signs all of this learner's homework, and leaves `current` the latest. */
export function sign(current: Homework, learner: { name: string; id: string }): void {
  for (const homework of [...allHomework().reverse(), current]) saveHomework(homework, learner);
}

/** Opens this homework with another learner's work, and keeps the present learner's. */
export function handOver(homework: Homework, learner: { name: string; id: string }): void {
  const { title, items } = homework;
  const entry = withLatest({}, { state: { title, items, ...learner } });
  const first = { kind: "assignment", name: nameOf(homework), ...entry } as const;
  forgetFolds();
  switchLearner(plainId(homework.id), plainId(learner.id), first);
}

/** `practice/record/homework.py` finds the same seed. */
export function learnerSeed(homework: Homework): number | undefined {
  const id = plainId(homework.id);
  return id ? hash(`${nameOf(homework)}\n${id}`) + 1 : undefined;
}

/** 32-bit FNV-1a. */
function hash(text: string): number {
  const mix = (hashed: number, byte: number) => Math.imul(hashed ^ byte, 0x01000193) >>> 0;
  return new TextEncoder().encode(text).reduce(mix, 0x811c9dc5);
}
