/**
 * How a review or a self-test shows an item away from its chapter. All are set before the element
 * joins the page, and docs/review.md describes them.
 *
 * `data-kind` and `data-saved-as` keep the work under another key, `data-seed` varies the item,
 * and `data-closed` holds back all feedback and help.
 */

import type { ItemKey, Kind } from "./entry.ts";
import { message } from "./parts.ts";

export function keyOf({ dataset }: HTMLElement, defaultKind: Kind): ItemKey {
  return [(dataset.kind ?? defaultKind) as Kind, dataset.savedAs ?? dataset.name ?? ""];
}

export const isCopy = ({ dataset }: HTMLElement) => "savedAs" in dataset;
export const isClosedBook = ({ dataset }: HTMLElement) => "closed" in dataset;

/** In a closed-book test, these replace the Check button and its verdict. */
export const SAVE_LABEL = "Save";
export const savedMessage = () => message("Saved.", "It will be marked when you finish.");

/** A copy of `items`, in an order that depends only on `seed`. */
export function shuffled<T>(items: T[], seed: number): T[] {
  const remaining = [...items];
  let state = seed % 2 ** 32;
  return items.flatMap(() => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const remixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return remaining.splice(((remixed ^ (remixed >>> 15)) >>> 0) % remaining.length, 1);
  });
}
