/**
 * The record of attempts at one item, and of the help opened. docs/progress.md describes it, and
 * `logitlab/practice/record/attempts.py` keeps the same one in Jupyter.
 */

export interface Attempt {
  /** Milliseconds since 1970. */
  at: number;
  verdict: string;
  misconception?: string;
  answer?: string;
  seed?: number;
}

export interface History {
  /** Solved, answered or reached at some time. Later experiments don't take it back. */
  done?: boolean;
  /** The name of the quiz option chosen. */
  choice?: string;
  /** Oldest first. */
  attempts?: Attempt[];
  /** When each hint, and the solution, was first opened. */
  help?: Record<string, number>;
}

/** How an item came to be done. Version 1 kept no record, so its work is `unrecorded`. */
export type Standing = "alone" | "hints" | "solution" | "unrecorded";

const FIRST_KEPT = 4;
const LATEST_KEPT = 12;
const MISCONCEPTIONS_KEPT = 8;
const HELP_KEPT = 16;
const FIRST_ANSWER = 4000;
const OTHER_ANSWER = 100;

export const completes = ({ verdict }: Attempt) => verdict === "passed" || verdict === "guessed";

export function withAttempt<T extends History>(history: T, attempt: Omit<Attempt, "at">): T {
  const made = { ...attempt, at: nextMoment(history) };
  const attempts = bounded([...attemptsOf(history), made]);
  return { ...history, done: history.done || completes(made), attempts };
}

export function withHelp<T extends History>(history: T, name: string): T {
  return { ...history, help: earliest(history.help, { [name]: nextMoment(history) }) };
}

/** The same whatever the order, and however often it is repeated. */
export function mergeHistories(a: History, b: History): History {
  const recorded = a.attempts?.length || b.attempts?.length;
  return {
    done: a.done || b.done || (a.done ?? b.done),
    attempts: recorded ? bounded([...attemptsOf(a), ...attemptsOf(b)]) : undefined,
    help: (a.help || b.help) && earliest(a.help, b.help),
  };
}

export function standing({ done, attempts = [], help = {} }: History): Standing | undefined {
  if (!done) return undefined;
  const success = attempts.find(completes);
  if (!success || attempts[0]?.verdict === "unrecorded") return "unrecorded";
  const before = Object.entries(help).flatMap(([name, at]) => (at <= success.at ? [name] : []));
  return before.includes("solution") ? "solution" : before.length ? "hints" : "alone";
}

/** Work from version 1 stands first, so that a later attempt is never taken for the first. */
function attemptsOf({ attempts, done, choice }: History): Attempt[] {
  if (attempts?.length) return attempts;
  return done || choice ? [{ at: 0, verdict: "unrecorded", answer: choice }] : [];
}

/** Now, unless the clock has been put back: the order of events matters more than their dates. */
function nextMoment({ attempts = [], help = {} }: History): number {
  const moments = [...attempts.map(({ at }) => at), ...Object.values(help)];
  return Math.max(Date.now(), ...moments.map((at) => at + 1));
}

function bounded(attempts: Attempt[]): Attempt[] {
  // Of two copies of an attempt, the one that still has its answer sorts last, and is kept.
  const sorted = [...attempts].sort(
    (a, b) => a.at - b.at || order(a.verdict, b.verdict) || order(a.answer ?? "", b.answer ?? ""),
  );
  const all = [...new Map(sorted.map((one) => [`${one.at} ${one.verdict}`, one])).values()];
  const latestOfEach = new Map(all.map((one) => [one.misconception, one]));
  const telling = all.filter(
    (one) => one.misconception && latestOfEach.get(one.misconception) === one,
  );
  const kept = new Set([
    ...all.slice(0, FIRST_KEPT),
    all.find(completes),
    ...telling.slice(-MISCONCEPTIONS_KEPT),
    ...all.slice(-LATEST_KEPT),
  ]);
  const first = all.find(({ at }) => at > 0);
  return all.filter((one) => kept.has(one)).map((one) => trimmed(one, one === first));
}

function trimmed({ at, verdict, misconception, answer, seed }: Attempt, first: boolean): Attempt {
  const characters = [...(answer ?? "").slice(0, 2 * FIRST_ANSWER)].slice(0, FIRST_ANSWER);
  const text = first || characters.length <= OTHER_ANSWER ? characters.join("") : "";
  return {
    at,
    verdict,
    misconception: misconception || undefined,
    answer: text || undefined,
    seed,
  };
}

function earliest(a: History["help"] = {}, b: History["help"] = {}): Record<string, number> {
  const latestFirst = [...Object.entries(a), ...Object.entries(b)].sort((x, y) => y[1] - x[1]);
  // Names are kept from the end of the alphabet, so no number of hints pushes the solution out.
  const named = [...new Map(latestFirst)].sort(([x], [y]) => order(x, y));
  return Object.fromEntries(named.slice(-HELP_KEPT));
}

const order = (a: string, b: string) => Number(a > b) - Number(a < b);
