/** Homework as its link describes it, and as a learner's browser keeps it. */

import { saveLatest } from "../practice/record.ts";
import { read, readAll } from "../practice/store.ts";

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
  saveLatest("assignment", name, {
    state: { ...read("assignment", name).state, title, items, ...changes },
  });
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

/** `practice/record/homework.py` finds the same seed. */
export function learnerSeed(homework: Homework): number | undefined {
  const id = homework.id?.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  return id ? hash(`${nameOf(homework)}\n${id}`) + 1 : undefined;
}

/** 32-bit FNV-1a. */
function hash(text: string): number {
  const mix = (hashed: number, byte: number) => Math.imul(hashed ^ byte, 0x01000193) >>> 0;
  return new TextEncoder().encode(text).reduce(mix, 0x811c9dc5);
}
