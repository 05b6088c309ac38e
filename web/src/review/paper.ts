/** Chooses a self-test's questions at random. */

import { shuffled } from "../practice/copy.ts";
import { splitKey } from "../practice/entry.ts";

/** A test asks one item of each objective's `pool`, and all its `extras`. */
export interface Objective {
  pool: string[];
  extras: string[];
}

const isDerivation = (item: string) => splitKey(item)[0] === "derivation";

/** Mixed across chapters, with the extras last. It avoids the last test's items where it can. */
export function drawPaper(objectives: Objective[], last: string[], seed: number): string[] {
  const pools = objectives.map(({ pool }, index) => {
    const items = shuffled(pool, seed + 1009 * index);
    const fresh = items.filter((item) => !last.includes(item));
    return [...fresh, ...items.filter((item) => last.includes(item))];
  });
  const drawn = pools.map((pool) => pool[0] ?? "");
  if (!drawn.some(isDerivation)) {
    const [derivation] = shuffled(pools.flat().filter(isDerivation), seed);
    if (derivation) drawn[pools.findIndex((pool) => pool.includes(derivation))] = derivation;
  }
  return [...shuffled(drawn.filter(Boolean), seed), ...objectives.flatMap(({ extras }) => extras)];
}
