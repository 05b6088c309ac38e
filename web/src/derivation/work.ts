/** A task's saved `code`: the JSON that `judge.mark` takes, with the page's own fields beside it. */

/** The two ways to write a stage. Each keeps its own lines. */
export type Page = "gaps" | "blank";
export type Support = Page | "worked";

export interface StageWork {
  support?: Support;
  picked?: number;
  /** Under `gaps`, the given rows stand among the learner's. */
  gaps?: string[];
  blank?: string[];
  finished?: Page[];
}

export type Work = Record<string, StageWork>;

const PAGES: Page[] = ["blank", "gaps"];

const linesIn = (value: unknown): string[] | undefined =>
  Array.isArray(value) && value.every((line) => typeof line === "string") ? value : undefined;

/** Whatever cannot be understood is left out. The code itself is kept as an earlier version. */
export function parseWork(code: string | undefined): Work {
  try {
    const stages = Object.entries<Record<string, unknown>>(JSON.parse(code ?? "{}"));
    return Object.fromEntries(stages.map(([name, saved]) => [name, parseStage(saved ?? {})]));
  } catch {
    return {};
  }
}

function parseStage({ support, picked, gaps, blank, lines, finished }: Record<string, unknown>) {
  const bare = gaps || blank ? undefined : linesIn(lines);
  const known = [...PAGES, "worked" as const].find((one) => one === support);
  return {
    support: known ?? (bare?.length ? "blank" : undefined),
    picked: Number.isSafeInteger(picked) ? (picked as number) : undefined,
    gaps: linesIn(gaps),
    blank: linesIn(blank) ?? bare,
    finished: PAGES.filter((page) => Array.isArray(finished) && finished.includes(page)),
  } satisfies StageWork;
}

/** A finished page is the one that is marked, so trying again with less help costs nothing. */
function markedLines(work: StageWork): string[] {
  const page = work.finished?.[0] ?? (work.support === "blank" ? "blank" : "gaps");
  return work[page] ?? work.blank ?? work.gaps ?? [];
}

export function writeWork(work: Work): string {
  const stages = Object.entries(work).map(([name, one]) => [
    name,
    { lines: markedLines(one), ...one },
  ]);
  return JSON.stringify(Object.fromEntries(stages));
}

/** The lines of a saved version, to be read, or the code itself if it cannot be understood. */
export function describe(code: string): string {
  const pages = Object.values(parseWork(code)).flatMap((one) => [one.gaps, one.blank]);
  const texts = pages.map((lines) => lines?.filter(Boolean).join("\n"));
  return pages.length ? texts.filter(Boolean).join("\n\n") : code;
}

/** It holds only choices, such as how much help to have, so it is not worth keeping. */
export const isEmpty = (code = ""): boolean => !describe(code).trim();
