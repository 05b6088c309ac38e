/** Saves where the reader is in a chapter, and reopens the chapter there. */

import { navigationType, part } from "../dom.ts";
import { withLatest } from "../practice/entry.ts";
import { action } from "../practice/parts.ts";
import { read, readAll, writeAll } from "../practice/store.ts";

/** A pause this long is reading, and not scrolling past. */
const SAVE_DELAY_MS = 1500;
const NOTICE_MS = 12_000;
/** After this many pauses in a row, each further down, looking something up has become reading. */
const PAUSES_OF_READING = 5;
/** Going back to a position must not open a fold, so nothing inside one is a landmark. */
const LANDMARKS = 'article :is(.ll-sitting, .ll-fold, span[id^="cell-"]):not(details *)';

export const topicOf = (sitting: HTMLElement) => sitting.dataset.sitting?.split("/")[0] ?? "";

export function saveReadingPosition(): void {
  const first = document.querySelector<HTMLElement>(".ll-sitting");
  if (!first) return;
  const topic = topicOf(first);
  const landmarks = [...document.querySelectorAll<HTMLElement>(LANDMARKS)];
  const savedLandmark = () => landmarks.find(({ id }) => id === read("place", topic).state?.anchor);
  const saved = savedLandmark();
  if (saved && saved !== first && !location.hash && !location.search) {
    const arrival = navigationType();
    if (arrival === "navigate") reopenAt(saved);
    // The browser loses its scroll position if a reload is itself interrupted.
    const reopenIfLost = () => {
      if (scrollY === 0) reopenAt(saved);
    };
    if (arrival === "reload") addEventListener("load", () => requestAnimationFrame(reopenIfLost));
  }

  let hasJumped = Boolean(location.hash) && !location.hash.startsWith("#sitting-");
  let forwardPauses = 0;
  let lastTop = scrollY;
  let hasWorked = false;
  const onJump = () => {
    hasJumped = true;
    forwardPauses = 0;
  };
  addEventListener("hashchange", onJump);
  document.addEventListener("logit-found", onJump);
  document.addEventListener("logit-attempt", () => {
    hasWorked = true;
    saveSoon();
  });

  /** The reader is not simply going on from where Continue leads. */
  const isLookingUp = (here: HTMLElement) => {
    const latest = latestTopic();
    if (!latest || hasWorked || forwardPauses >= PAUSES_OF_READING) return false;
    if (latest !== topic) return hasJumped || !isNextChapter(topic, latest);
    const screensAhead = (topOf(here) - topOf(savedLandmark() ?? first)) / innerHeight;
    return screensAhead < -1 || (hasJumped && screensAhead > 2);
  };

  let timer: number | undefined;
  const save = () => {
    timer = undefined;
    forwardPauses = scrollY > lastTop ? forwardPauses + 1 : 0;
    lastTop = scrollY;
    const passed = landmarks.filter((one) => topOf(one) < innerHeight / 4);
    const here = passed.at(-1) ?? first;
    if (isLookingUp(here)) return;
    hasJumped = hasWorked = false;
    forwardPauses = 0;
    const sitting = passed.findLast((one) => one.dataset.sitting) ?? first;
    const state = { anchor: here.id, sitting: sitting.dataset.sitting };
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

const topOf = (landmark: Element) => landmark.getBoundingClientRect().top;

/** The chapter that Continue leads to. */
function latestTopic(): string | undefined {
  const places = readAll().filter(({ kind }) => kind === "place");
  return places.sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0))[0]?.name;
}

function isNextChapter(topic: string, before: string): boolean {
  const pages = part<HTMLMetaElement>(document, "meta[name=logitlab-pages]").content;
  const addresses: Record<string, string> = JSON.parse(pages);
  // The self-test between two Parts is in a folder of its own.
  const topics = Object.keys(addresses).filter((one) => !addresses[one]?.includes("/"));
  return topics.indexOf(topic) === topics.indexOf(before) + 1;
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
  const dismiss = () => {
    if (!notice.matches(":focus-within, :hover")) notice.remove();
  };
  setTimeout(dismiss, NOTICE_MS);
  // On a phone it lies over what the reader is working on.
  for (const type of ["input", "click"]) addEventListener(type, dismiss, { once: true });
  action(notice, "top", () => {
    notice.remove();
    scrollTo({ top: 0, behavior: "instant" });
  });
}
