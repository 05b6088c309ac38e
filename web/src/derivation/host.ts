/** What the view needs from the page or from Jupyter: a judge, and somewhere to keep the work. */

import type { Entry } from "../practice/entry.ts";
import type { NewAttempt } from "../practice/history.ts";
import type { Verdict } from "../practice/verdict.ts";

export interface LineVerdict extends Verdict {
  name: "right" | "aside" | "named" | "blank" | "wrong" | "gains" | "unreadable" | "unchecked";
  reason: string;
  latex: string;
  /** In code points. */
  position: number | null;
  slip: string | null;
}

export interface StageVerdict extends Verdict {
  name: "finished" | "unfinished" | "empty" | "wrong" | "unreadable" | "pick" | "wrong-pick";
  lines: LineVerdict[];
  stopped_at: number | null;
  flaw: LineVerdict | null;
}

export interface Hint {
  message: string;
  move: string;
  origin: string;
  result: string;
  is_answer: boolean;
}

/** The functions of `practice/derivations/bridge.py`, and what each gives. */
interface Replies {
  typeset: LineVerdict;
  judge: StageVerdict;
  hint: Hint;
  check: Verdict;
}

export interface Host {
  call<Name extends keyof Replies>(name: Name, keywords: object): Promise<Replies[Name]>;
  /** The messages for a slow call and for a failed one. */
  waitingText: string;
  describeError(error: unknown): string;
  read(): Entry;
  /** Only `code` and `earlier` differ from what `read` gave. */
  write(entry: Entry): void;
  attempt(attempt: NewAttempt): void;
  help(name: string): void;
  /** Call `listener` now, and whenever `read` may give something else. */
  watch(listener: () => void): void;
}
