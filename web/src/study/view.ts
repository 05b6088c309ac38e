/**
 * How this reader views the book: in Read or Practise, and with which folds open. That is not
 * work, so it is kept apart from the record. opening.ts applies it while the page is parsed.
 */

import { part } from "../dom.ts";

export type Mode = "read" | "practise";

const PRACTICE_KINDS = ["derivation", "exercise", "problem", "quiz", "assignment"];
const OPEN_FOLDS = `open ${location.pathname}`;
const root = document.documentElement;
// An inlined script has no address of its own to find the book by.
const book = new URL(".", part<HTMLLinkElement>(document, "link[rel=manifest]").href).pathname;
const keyOf = (name: string) => `logitlab-view|${book}|${name}`;

function load(name: string): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

function save(name: string, value: string): void {
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {}
}

function holdsPractice(): boolean {
  try {
    const isPractice = (key: string) =>
      PRACTICE_KINDS.some((kind) => key.includes(`|${book}|${kind}|`));
    return Object.keys(localStorage).some(isPractice);
  } catch {
    return false;
  }
}

export const currentMode = () => root.dataset.study as Mode;

export function chooseMode(mode: Mode): void {
  root.dataset.study = mode;
  save("mode", mode);
}

/** A homework link chooses Practise. With no choice made, so does work that is already saved. */
export function startMode(): void {
  if (new URLSearchParams(location.search).has("homework")) chooseMode("practise");
  else root.dataset.study = load("mode") ?? (holdsPractice() ? "practise" : "read");
}

export const wasBackupOffered = () => load("backup") !== null;
export const noteBackupOffered = () => save("backup", "offered");

const savedFolds = () => new Set(load(OPEN_FOLDS)?.split(" "));
const openFolds = savedFolds();

export function rememberFold({ id, open }: HTMLDetailsElement): void {
  if (openFolds.has(id) === open) return;
  // Another tab may have opened folds of its own.
  const saved = savedFolds();
  for (const ids of [openFolds, saved]) {
    if (open) ids.add(id);
    else ids.delete(id);
  }
  save(OPEN_FOLDS, [...saved].join(" "));
}

/** A fold that is open counts as help, so the next learner at this browser starts with none. */
export function forgetFolds(): void {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyOf("open ")));
  for (const key of keys) localStorage.removeItem(key);
}

/** A task is open in Practise. A spoiler is covered while its task is open. */
export function restoreFold(fold: HTMLDetailsElement): void {
  const isPractising = currentMode() === "practise";
  const wasOpened = openFolds.has(fold.id);
  if (fold.classList.contains("ll-task")) {
    fold.open = isPractising || wasOpened;
  } else if (fold.classList.contains("ll-spoiler")) {
    const { kind, after } = fold.dataset;
    const isTaskOpen = isPractising || openFolds.has(`task-${kind}-${after}`);
    fold.toggleAttribute("data-guarded", isTaskOpen);
    fold.open = !isTaskOpen || wasOpened || "free" in fold.dataset;
  } else if (wasOpened) {
    fold.open = true;
  }
}
