/** Saves where the reader is in a chapter, and reopens the chapter there. */

import { navigationType, part } from "../dom.ts";
import { withLatest } from "../practice/entry.ts";
import { action } from "../practice/parts.ts";
import { read, writeAll } from "../practice/store.ts";

/** A pause this long is reading, and not scrolling past. */
const SAVE_DELAY_MS = 1500;
const NOTICE_MS = 12_000;
/** Going back to a position must not open a fold, so nothing inside one is a landmark. */
const LANDMARKS = 'article :is(.ll-sitting, .ll-fold, span[id^="cell-"]):not(details *)';

export const topicOf = (sitting: HTMLElement) => sitting.dataset.sitting?.split("/")[0] ?? "";

export function saveReadingPosition(): void {
  const first = document.querySelector<HTMLElement>(".ll-sitting");
  if (!first) return;
  const topic = topicOf(first);
  const landmarks = [...document.querySelectorAll<HTMLElement>(LANDMARKS)];
  const saved = landmarks.find(({ id }) => id === read("place", topic).state?.anchor);
  if (saved && saved !== first && !location.hash && !location.search) {
    const arrival = navigationType();
    if (arrival === "navigate") reopenAt(saved);
    // The browser loses its scroll position if a reload is itself interrupted.
    const reopenIfLost = () => {
      if (scrollY === 0) reopenAt(saved);
    };
    if (arrival === "reload") addEventListener("load", () => requestAnimationFrame(reopenIfLost));
  }

  let timer: number | undefined;
  const save = () => {
    timer = undefined;
    const passed = landmarks.filter((one) => one.getBoundingClientRect().top < innerHeight / 4);
    const sitting = passed.findLast((one) => one.dataset.sitting) ?? first;
    const state = { anchor: (passed.at(-1) ?? first).id, sitting: sitting.dataset.sitting };
    // Unlike `write`, this shows no warning if storage fails, since no work is lost.
    writeAll([{ ...withLatest(read("place", topic), { state }), kind: "place", name: topic }]);
  };
  const saveSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_DELAY_MS);
  };
  addEventListener("scroll", saveSoon, { passive: true });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && timer) save();
  });
}

function reopenAt(landmark: HTMLElement): void {
  const scrollToLandmark = () => landmark.scrollIntoView({ behavior: "instant" });
  scrollToLandmark();
  // Fonts and editors move the text as they arrive. Follow it, unless the reader has moved.
  const resizes = new ResizeObserver(scrollToLandmark);
  resizes.observe(part(document, "article"));
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => resizes.disconnect(), { once: true, passive: true });
  }
  setTimeout(() => resizes.disconnect(), 2 * SAVE_DELAY_MS);

  const notice = part(document, ".ll-reopened");
  notice.hidden = false;
  setTimeout(() => {
    if (!notice.matches(":focus-within, :hover")) notice.remove();
  }, NOTICE_MS);
  action(notice, "top", () => {
    notice.remove();
    scrollTo({ top: 0, behavior: "instant" });
  });
}
