/** How well an item is known: its standing in the chapter, unless a later review improved on it. */

import { part } from "../dom.ts";
import type { Kind } from "../practice/entry.ts";
import { completes, type Standing, standing } from "../practice/history.ts";
import { read, watch } from "../practice/store.ts";

type Level = Standing | "known";

/** Attempts closer together than this belong to one occasion. */
const OVERNIGHT_MS = 8 * 3600 * 1000;

/** It is `known` if its latest review, on a later occasion, was passed at the first try. */
export function level(kind: Kind, name: string): Level | undefined {
  const work = read(kind, name);
  if (!work.done) return undefined;
  const learned = work.attempts?.find(completes)?.at ?? 0;
  const reviews = read("review", `${kind}/${name}`).attempts ?? [];
  const latest = reviews.at(-1)?.at ?? 0;
  const first = reviews.find(({ at }) => at > latest - OVERNIGHT_MS);
  if (first?.verdict === "passed" && first.at - learned >= OVERNIGHT_MS) return "known";
  const inChapter = standing(work);
  // A wrong option explains itself, and leaves one fewer to choose from.
  const isSecondChoice = kind === "quiz" && work.attempts?.findIndex(completes) !== 0;
  return inChapter === "alone" && isSecondChoice ? "hints" : inChapter;
}

/** The key on the welcome page counts the items at each level. */
export function tallyLevels(): void {
  const rows = document.querySelectorAll<HTMLElement>(".ll-levels [data-level]");
  if (!rows.length) return;
  const pips = [...document.querySelectorAll<HTMLElement>(".ll-contents [data-item]")];
  watch(() => {
    const levels = pips.map(({ dataset }) => level(dataset.kind as Kind, dataset.item ?? ""));
    for (const row of rows) {
      const count = levels.filter((one) => one === row.dataset.level).length;
      part(row, ".ll-tally").textContent = levels.some(Boolean) ? `${count}` : "";
      if (count) row.hidden = false;
    }
  });
}
