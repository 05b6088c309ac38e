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

export type NewAttempt = Omit<Attempt, "at">;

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
const MAX_FIRST_ANSWER = 4000;
const MAX_LATER_ANSWER = 100;

export const completes = ({ verdict }: Attempt) => verdict === "passed" || verdict === "guessed";

export function withAttempt<T extends History>(history: T, attempt: NewAttempt): T {
  const added = { ...attempt, at: nextTimestamp(history) };
  const attempts = prune([...attemptsOf(history), added]);
  return { ...history, done: history.done || completes(added), attempts };
}

export function withHelp<T extends History>(history: T, name: string): T {
  return { ...history, help: mergeHelp(history.help, { [name]: nextTimestamp(history) }) };
}

/** Combines two histories. It is commutative and idempotent. */
export function mergeHistories(a: History, b: History): History {
  const recorded = a.attempts?.length || b.attempts?.length;
  return {
    done: a.done || b.done || (a.done ?? b.done),
    attempts: recorded ? prune([...attemptsOf(a), ...attemptsOf(b)]) : undefined,
    help: (a.help || b.help) && mergeHelp(a.help, b.help),
  };
}

export function standing({ done, attempts = [], help = {} }: History): Standing | undefined {
  if (!done) return undefined;
  const success = attempts.find(completes);
  if (!success || attempts[0]?.verdict === "unrecorded") return "unrecorded";
  const before = Object.entries(help).flatMap(([name, at]) => (at <= success.at ? [name] : []));
  if (before.includes("solution")) return "solution";
  return before.length ? "hints" : "alone";
}

/** Work from version 1 stands first, so that a later attempt is never taken for the first. */
function attemptsOf({ attempts, done, choice }: History): Attempt[] {
  if (attempts?.length) return attempts;
  return done || choice ? [{ at: 0, verdict: "unrecorded", answer: choice }] : [];
}

/** Now, unless the clock has been put back: the order of events matters more than their dates. */
function nextTimestamp({ attempts = [], help = {} }: History): number {
  const timestamps = [...attempts.map(({ at }) => at), ...Object.values(help)];
  return Math.max(Date.now(), ...timestamps.map((at) => at + 1));
}

function prune(attempts: Attempt[]): Attempt[] {
  // Of two copies of an attempt, the one that still has its answer sorts last, and is kept.
  const sorted = [...attempts].sort(
    (a, b) =>
      a.at - b.at || compare(a.verdict, b.verdict) || compare(a.answer ?? "", b.answer ?? ""),
  );
  const all = [...new Map(sorted.map((one) => [`${one.at} ${one.verdict}`, one])).values()];
  const latest = new Map(all.map((one) => [one.misconception, one]));
  const mistakes = all.filter((one) => one.misconception && latest.get(one.misconception) === one);
  const kept = new Set([
    ...all.slice(0, FIRST_KEPT),
    all.find(completes),
    ...mistakes.slice(-MISCONCEPTIONS_KEPT),
    ...all.slice(-LATEST_KEPT),
  ]);
  const first = all.find(({ at }) => at > 0);
  return all.filter((one) => kept.has(one)).map((one) => trimAnswer(one, one === first));
}

function trimAnswer(attempt: Attempt, first: boolean): Attempt {
  const { at, verdict, answer = "", seed } = attempt;
  const misconception = attempt.misconception || undefined;
  const characters = [...answer.slice(0, 2 * MAX_FIRST_ANSWER)].slice(0, MAX_FIRST_ANSWER);
  const text = first || characters.length <= MAX_LATER_ANSWER ? characters.join("") : "";
  return { at, verdict, misconception, answer: text || undefined, seed };
}

function mergeHelp(a: History["help"] = {}, b: History["help"] = {}): Record<string, number> {
  const latestFirst = [...Object.entries(a), ...Object.entries(b)].sort((x, y) => y[1] - x[1]);
  // Names are kept from the end of the alphabet, so no number of hints pushes the solution out.
  const named = [...new Map(latestFirst)].sort(([x], [y]) => compare(x, y));
  return Object.fromEntries(named.slice(-HELP_KEPT));
}

function compare(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
