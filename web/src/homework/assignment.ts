/** Homework as its link describes it, and as a learner's browser keeps it. */

import type { Kind } from "../practice/entry.ts";
import { saveLatest } from "../practice/record.ts";
import { read, readAll } from "../practice/store.ts";

export const MOST_ITEMS = 100;
const LONGEST_TITLE = 80;
const ITEM = /^[a-z]{1,12}\/[\w-]{1,56}$/;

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

export const taskOf = (item: string) => item.split("/") as [Kind, string];

/** Another title, or other items, make other homework. */
export function nameOf({ title, items }: Assignment): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["homework"];
  const stem = [...words.join("-")].slice(0, 40).join("");
  return `${stem}-${hash(`${title}\n${items.join()}`).toString(36)}`;
}

export function linkTo(start: URL, { title, items }: Assignment): string {
  return `${start}?${new URLSearchParams({ homework: title })}&items=${items.join()}`;
}

export function linkedAssignment(): Assignment | undefined {
  const asked = new URLSearchParams(location.search);
  const title = [...(asked.get("homework") ?? "")].slice(0, LONGEST_TITLE).join("");
  const items = [...new Set(asked.get("items")?.split(","))].filter((item) => ITEM.test(item));
  return title && items.length ? { title, items: items.slice(0, MOST_ITEMS) } : undefined;
}

export function keep(assignment: Assignment, changes: Partial<Homework>): void {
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
    .filter((state): state is Homework => {
      const texts = [state?.title, state?.name ?? "", state?.id ?? ""];
      const items = Array.isArray(state?.items) ? state.items : [0];
      return [...texts, ...items].every((text) => typeof text === "string");
    });
}

/** `practice/record/homework.py` finds the same seed. */
export function ownSeed(homework: Homework): number | undefined {
  const id = homework.id?.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  return id ? hash(`${nameOf(homework)}\n${id}`) + 1 : undefined;
}

function hash(text: string): number {
  const mix = (hashed: number, byte: number) => Math.imul(hashed ^ byte, 0x01000193) >>> 0;
  return new TextEncoder().encode(text).reduce(mix, 0x811c9dc5);
}
