/**
 * When each item is due. Nothing of the schedule is saved: FSRS replays the record of attempts, so
 * work from an import or another tab counts as soon as it arrives.
 */

import { createEmptyCard, fsrs, type Grade, Rating } from "ts-fsrs";
import { shuffled } from "../practice/copy.ts";
import type { Attempt, History } from "../practice/history.ts";
import { read } from "../practice/store.ts";
import { type Index, ownKey, type Prompt } from "./prompts.ts";

export const DAY = 86_400_000;
const DAY_STARTS_AT = 4;
const SITTING_MINUTES = 10;

const scheduler = fsrs({ enable_short_term: false, maximum_interval: 365 });

/** The verdicts of a review. Only `passed` is right at the first try, with no help. */
const GRADES = new Map<string, Grade>([
  ["passed", Rating.Good],
  ["mended", Rating.Hard],
]);

export type Outcome = Pick<Attempt, "verdict" | "misconception">;

export interface Scheduled {
  prompt: Prompt;
  /** As `dayOf` gives it. */
  due: number;
  /** The chance of recalling it today, by FSRS. */
  recall: number;
  /** How it went last time, if that was badly. */
  mistake?: Outcome;
}

/** The learner's own date, as midnight UTC. An evening runs on until four in the morning. */
export function dayOf(moment: number): number {
  const time = new Date(moment);
  const date = time.getDate() - Number(time.getHours() < DAY_STARTS_AT);
  return Date.UTC(time.getFullYear(), time.getMonth(), date);
}

/** How one go at an item went. A typing slip that was put right is no lapse, but a wrong idea is. */
export function outcomeOf(key: string, { attempts = [], help = {} }: History): Outcome {
  const success = attempts.find(({ verdict }) => verdict === "passed");
  const end = success?.at ?? Number.POSITIVE_INFINITY;
  const misses = attempts.filter(({ at }) => at < end);
  const opened = Object.entries(help).flatMap(([name, at]) => (at <= end ? [name] : []));
  const misconception = misses.find((one) => one.misconception)?.misconception;
  if (misconception || (misses.length && (!success || ownKey(key)[0] === "quiz"))) {
    return { verdict: "wrong", misconception };
  }
  if (!success || opened.includes("solution")) return { verdict: "forgotten" };
  return { verdict: misses.length || opened.length ? "mended" : "passed" };
}

/** Each go at the item in its chapter. A problem has one for each set of numbers. */
function inChapter(key: string, { attempts = [], help }: History): Attempt[] {
  // Whatever follows a success of version 1, which has no date, is an experiment.
  if (attempts[0]?.verdict === "unrecorded" && ownKey(key)[0] !== "quiz") return [];
  const dated = attempts.filter(({ at }) => at > 0);
  return [...new Set(dated.map(({ seed }) => seed))].map((seed, place) => {
    const own = dated.filter((one) => one.seed === seed);
    const { at } = own.find(({ verdict }) => verdict === "passed") ?? (own.at(-1) as Attempt);
    return { ...outcomeOf(key, { attempts: own, help: place ? undefined : help }), at };
  });
}

function scheduled(prompt: Prompt, today: number): Scheduled | undefined {
  const work = read(...ownKey(prompt.key));
  const studied = inChapter(prompt.key, work);
  const goes = [...studied, ...(read("review", prompt.key).attempts ?? [])];
  const isUndated = !studied.length && Boolean(work.done || work.choice);
  if (!goes.length) {
    const mistake = work.done ? undefined : { verdict: "wrong" };
    return isUndated ? { prompt, due: today, recall: 0, mistake } : undefined;
  }
  // A day counts once, by its worst go: a second try minutes later shows little about next week.
  const gradeOf = ({ verdict }: Outcome) => GRADES.get(verdict) ?? Rating.Again;
  const days = new Map<number, Attempt>();
  for (const go of goes.sort((a, b) => a.at - b.at)) {
    const other = days.get(dayOf(go.at));
    if (!other || gradeOf(go) < gradeOf(other)) days.set(dayOf(go.at), go);
  }
  let card = createEmptyCard();
  for (const [day, go] of days) {
    // What is still known from an earlier edition has lasted a while already.
    const hasLasted = isUndated && work.done && !card.reps && go.verdict === "passed";
    card = scheduler.next(card, day, hasLasted ? Rating.Easy : gradeOf(go)).card;
  }
  const last = [...days.values()].at(-1) as Attempt;
  const recall = scheduler.get_retrievability(card, Math.max(today, dayOf(last.at)), false);
  const mistake = gradeOf(last) === Rating.Again ? last : undefined;
  return { prompt, due: card.due.getTime(), recall, mistake };
}

/** Every short item that the learner has met. */
export function schedule(index: Index, today: number): Scheduled[] {
  const short = [...index.prompts.values()].filter(({ isShort }) => isShort);
  return short.flatMap((prompt) => scheduled(prompt, today) ?? []);
}

/** The first of each chapter, then the second of each, and so on. */
function acrossChapters(items: Scheduled[]): Scheduled[] {
  const turn = (item: Scheduled) =>
    items.filter(({ prompt }) => prompt.chapter === item.prompt.chapter).indexOf(item);
  return [...items].sort((a, b) => turn(a) - turn(b));
}

/** About ten minutes of what is due: mistakes first, then what has faded most. The rest can wait. */
export function sitting(met: Scheduled[], today: number): Prompt[] {
  const due = shuffled(met, today / DAY)
    .filter((one) => one.due <= today)
    .sort((a, b) => a.recall - b.recall);
  const mistakes = acrossChapters(due.filter(({ mistake }) => mistake));
  let left = SITTING_MINUTES;
  const chosen = [...mistakes, ...acrossChapters(due.filter(({ mistake }) => !mistake))].filter(
    ({ prompt }) => {
      const fits = prompt.minutes <= left;
      if (fits) left -= prompt.minutes;
      return fits;
    },
  );
  return acrossChapters(chosen).map(({ prompt }) => prompt);
}
