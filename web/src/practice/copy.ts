/**
 * How a review or a self-test shows an item away from its chapter. All are set before the element
 * joins the page, and docs/review.md describes them.
 *
 * `data-kind` and `data-saved-as` keep the work under another key, `data-seed` varies the item,
 * and `data-closed` holds back all feedback and help.
 */

import type { Kind } from "./entry.ts";
import { message } from "./parts.ts";

export type Key = [Kind, string];

export function keyOf({ dataset }: HTMLElement, own: Kind): Key {
  return [(dataset.kind ?? own) as Kind, dataset.savedAs ?? dataset.name ?? ""];
}

export const isCopy = ({ dataset }: HTMLElement) => "savedAs" in dataset;
export const isClosed = ({ dataset }: HTMLElement) => "closed" in dataset;

/** With the book closed, this stands in place of Check, and of its verdict. */
export const SAVE = "Save";
export const saved = () => message("Saved.", "It will be marked when you finish.");

/** In an order that depends only on `seed`. */
export function shuffled<T>(items: T[], seed: number): T[] {
  const left = [...items];
  let state = seed % 2 ** 32;
  return items.flatMap(() => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return left.splice(((again ^ (again >>> 15)) >>> 0) % left.length, 1);
  });
}
