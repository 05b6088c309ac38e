/** Marks a self-test's saved answers, with the judges that the chapters use. */

import { isEmpty, parseWork, writeWork } from "../derivation/work.ts";
import type { Key } from "../practice/copy.ts";
import type { Entry } from "../practice/entry.ts";
import { Interrupted, run } from "../practice/runner.ts";
import { read } from "../practice/store.ts";
import { explorerPython } from "../python/client.ts";
import { fetchCard, ownKey } from "./prompts.ts";
import type { Outcome } from "./schedule.ts";

export function isAnswered(item: string, { choice, answer, code }: Entry): boolean {
  return ownKey(item)[0] === "derivation" ? !isEmpty(code) : !!(choice ?? answer ?? code)?.trim();
}

const outcome = (isRight: boolean, misconception?: string): Outcome =>
  isRight ? { verdict: "passed" } : { verdict: "wrong", misconception };

export async function mark(item: string, key: Key, seed: number): Promise<Outcome> {
  const work = read(...key);
  const [kind, name] = ownKey(item);
  if (!isAnswered(item, work)) return { verdict: "blank" };
  if (kind === "exercise") return markCode(name, work.code ?? "");
  if (kind === "quiz") {
    const options = (await fetchCard(item, key, seed)).querySelectorAll<HTMLElement>(".ll-option");
    const chosen = [...options].find(({ dataset }) => dataset.option === work.choice)?.dataset;
    return outcome(chosen?.right !== undefined, chosen?.misconception);
  }
  if (kind === "problem") {
    const target = "logitlab.practice.problems.bridge:check";
    const marking = await explorerPython().call<Outcome>(target, {
      name,
      seed,
      answer: work.answer,
    });
    return outcome(marking.verdict === "passed", marking.misconception);
  }
  const target = "logitlab.practice.derivations.bridge:is_finished";
  const lines = JSON.parse(writeWork(parseWork(work.code)));
  return outcome(await explorerPython().call<boolean>(target, { name, work: lines }));
}

async function markCode(name: string, source: string): Promise<Outcome> {
  try {
    const never = new AbortController().signal;
    const target = "logitlab.practice.exercises.bridge:check";
    const verdict = await run<{ kind: string; misconception: string }>(
      target,
      { name, source },
      never,
    );
    return outcome(verdict.kind === "passed", verdict.misconception);
  } catch (error) {
    // The code itself ran on for ever, or brought Python down.
    if (error instanceof Interrupted) return outcome(false);
    throw error;
  }
}
