/** Opens a spoiler when its item is done, records an early look, and follows links into folds. */

import { part } from "../dom.ts";
import { linkedExplorer } from "../explorer/link.ts";
import type { Kind } from "../practice/entry.ts";
import { recordHelp } from "../practice/record.ts";
import { read, watch } from "../practice/store.ts";
import { Stepper } from "./stepper.ts";

const steppers = new Map<Element, Stepper>();

export function connectFolds(): void {
  for (const fold of document.querySelectorAll<HTMLDetailsElement>(".ll-spoiler")) connect(fold);
  unfoldTo(linkedExplorer ? `#explorer-${linkedExplorer}` : location.hash);
  addEventListener("hashchange", () => unfoldTo(location.hash));
  // A link to the address that the page already has changes no hash.
  document.addEventListener("click", ({ target }) => {
    const link = (target as Element).closest?.("a");
    if (link?.href === location.href) unfoldTo(link.hash);
  });
}

function connect(fold: HTMLDetailsElement): void {
  const kind = fold.dataset.kind as Kind;
  const name = fold.dataset.after ?? "";
  const stepper = fold.querySelector(":scope > .ll-stepper") && new Stepper(fold);
  if (stepper) steppers.set(fold, stepper);
  const recordEarlyOpen = () => {
    if (fold.open && !read(kind, name).done) recordHelp(kind, name, "solution");
  };
  fold.addEventListener("toggle", () => {
    if (!fold.open) stepper?.showAll(); // the browser's Find looks inside a closed fold
    recordEarlyOpen();
  });
  recordEarlyOpen();
  part(fold, "summary").addEventListener("click", () => {
    if (!fold.open && !read(kind, name).done) stepper?.start();
  });
  watch(() => {
    const { done, help } = read(kind, name);
    const skipped = fold.dataset.holds === "result" && help?.solution !== undefined;
    if (!(done || skipped) || "free" in fold.dataset) return;
    fold.dataset.free = "";
    fold.open = true;
    stepper?.showAll();
  });
}

function unfoldTo(hash: string): void {
  const target = document.getElementById(hash.slice(1));
  let fold = target?.parentElement?.closest("details");
  if (!fold) return;
  for (; fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
    steppers.get(fold)?.showAll();
  }
  target?.scrollIntoView({ behavior: "instant" });
}
