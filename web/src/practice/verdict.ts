/** The result of judging an answer, as `practice/verdict.py` gives it for every kind of item. */

export interface Verdict {
  status: "passed" | "failed" | "undecided";
  /** What the record of attempts stores. */
  name: string;
  headline: string;
  message: string;
  misconception: string;
  /** The section that corrects the misconception, in the form that `cure.ts` takes. */
  link: string;
}

/** The value of `data-tone`, which colours the feedback. */
export const TONES = { passed: "good", failed: "bad", undecided: "neutral" } as const;
