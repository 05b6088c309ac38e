/** Saves where the reader is in a chapter, and reopens the chapter there. */

import { part } from "../dom.ts";
import { withLatest } from "../practice/entry.ts";
import { action } from "../practice/parts.ts";
import { read, writeAll } from "../practice/store.ts";

/** A pause this long is reading, and not scrolling past. */
const PAUSE_MS = 1500;
const NOTICE_MS = 12_000;
const LANDMARKS = 'article :is(.ll-sitting, .ll-fold, span[id^="cell-"])';

export const topicOf = (sitting: HTMLElement) => sitting.dataset.sitting?.split("/")[0] ?? "";

export function keepThePlace(): void {
  const first = document.querySelector<HTMLElement>(".ll-sitting");
  if (!first) return;
  const topic = topicOf(first);
  // Going back to a place must not open a fold, so nothing inside one is a landmark.
  const landmarks = [...document.querySelectorAll<HTMLElement>(LANDMARKS)].filter(
    (landmark) => !landmark.parentElement?.closest("details"),
  );
  const saved = landmarks.find(({ id }) => id === read("place", topic).state?.anchor);
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (saved && saved !== first && !location.hash && !location.search) {
    if (visit?.type === "navigate") reopenAt(saved);
    // The browser forgets its place if a reload is itself interrupted.
    const ifForgotten = () => requestAnimationFrame(() => scrollY === 0 && reopenAt(saved));
    if (visit?.type === "reload") addEventListener("load", ifForgotten);
  }

  let timer: number | undefined;
  const save = () => {
    timer = undefined;
    const passed = landmarks.filter((one) => one.getBoundingClientRect().top < innerHeight / 4);
    const sitting = passed.findLast((one) => one.dataset.sitting) ?? first;
    const state = { anchor: (passed.at(-1) ?? first).id, sitting: sitting.dataset.sitting };
    // Unlike `write`, this raises no alarm if it cannot be stored: a place is not work.
    writeAll([{ ...withLatest(read("place", topic), { state }), kind: "place", name: topic }]);
  };
  const saveSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(save, PAUSE_MS);
  };
  addEventListener("scroll", saveSoon, { passive: true });
  document.addEventListener("visibilitychange", () => document.hidden && timer && save());
}

function reopenAt(place: HTMLElement): void {
  const go = () => place.scrollIntoView({ behavior: "instant" });
  go();
  // Fonts and editors move the text as they arrive. Follow it, unless the reader has moved.
  const settling = new ResizeObserver(go);
  settling.observe(part(document, "article"));
  for (const move of ["wheel", "touchstart", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(move, () => settling.disconnect(), { once: true, passive: true });
  }
  setTimeout(() => settling.disconnect(), 2 * PAUSE_MS);

  const notice = part(document, ".ll-reopened");
  notice.hidden = false;
  setTimeout(() => notice.matches(":focus-within, :hover") || notice.remove(), NOTICE_MS);
  action(notice, "top", () => {
    notice.remove();
    scrollTo({ top: 0, behavior: "instant" });
  });
}
