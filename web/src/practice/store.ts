/**
 * Saved work, in localStorage. Each item has a key of its own, so two tabs never overwrite each
 * other's items, and items that this edition doesn't know are left alone.
 */

import { bookRoot } from "../paths.ts";
import { type Entry, type Item, isEntry, type Kind } from "./entry.ts";

const PREFIX = `logitlab|${bookRoot()}|`;

export type Trouble = "blocked" | "full";

/** What the browser would not store. It lasts as long as the page, and can still be exported. */
const unsaved = new Map<string, string>();
const listeners = new Set<() => void>();
let trouble: Trouble | undefined;

const keyOf = (kind: Kind, name: string) => `${PREFIX}${kind}|${name}`;

export function read(kind: Kind, name: string): Entry {
  const key = keyOf(kind, name);
  const text = unsaved.get(key) ?? fromStorage(() => localStorage.getItem(key));
  if (!text) return {};
  try {
    const entry: unknown = JSON.parse(text);
    if (isEntry(entry)) return entry;
  } catch {}
  return { earlier: [text] }; // damaged, but it may still hold someone's code
}

export function write(kind: Kind, name: string, entry: Entry): void {
  // It would be read back as damaged.
  if (!isEntry(entry)) throw new RangeError(`The format cannot hold this ${kind}: ${name}`);
  unsaved.set(keyOf(kind, name), JSON.stringify(entry));
  trouble = undefined;
  for (const [key, text] of unsaved) {
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch (error) {
      trouble = troubleWith(error);
    }
  }
  announce();
}

export function remove(kind: Kind, name: string): void {
  unsaved.delete(keyOf(kind, name));
  fromStorage(() => localStorage.removeItem(keyOf(kind, name)));
}

/** Store every item, or none of them. */
export function writeAll(items: Item[]): Trouble | undefined {
  const before = new Map<string, string | null>();
  try {
    for (const { kind, name, ...entry } of items) {
      const key = keyOf(kind, name);
      before.set(key, localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify(entry));
    }
  } catch (error) {
    // Backwards, so that each step returns to a state that fitted.
    for (const [key, text] of [...before].reverse()) {
      if (text === null) localStorage.removeItem(key);
      else if (text !== localStorage.getItem(key)) localStorage.setItem(key, text);
    }
    return troubleWith(error);
  }
  for (const key of before.keys()) unsaved.delete(key);
  announce();
}

export function readAll(): Item[] {
  const keys = new Set([
    ...(fromStorage(() => Object.keys(localStorage)) ?? []),
    ...unsaved.keys(),
  ]);
  return [...keys]
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .map((key) => {
      const [kind, name] = key.slice(PREFIX.length).split("|") as [Kind, string];
      return { kind, name, ...read(kind, name) };
    });
}

/** Why the latest work is not saved, if it isn't. */
export function savingTrouble(): Trouble | undefined {
  return unsaved.size > 0 ? trouble : undefined;
}

/** Call `listener` now, and after every change from this tab or another. */
export function watch(listener: () => void): void {
  listeners.add(listener);
  listener();
}

function announce(): void {
  for (const listener of listeners) listener();
}

/** Blocked storage throws even on reading. */
function fromStorage<T>(get: () => T): T | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}

function troubleWith(error: unknown): Trouble {
  return (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
}

addEventListener("storage", announce);
// A page that comes back with the Back button has heard of no changes meanwhile.
addEventListener("pageshow", announce);
