/** What the status region says about a verdict or a hint. */

import { element } from "../dom.ts";
import type { Typesetter } from "../maths.ts";
import { cureLink } from "../practice/cure.ts";
import { button, message } from "../practice/parts.ts";
import { TONES } from "../practice/verdict.ts";
import type { Hint, StageVerdict } from "./host.ts";
import type { Line } from "./line.ts";

export interface Feedback {
  tone: "good" | "bad" | "neutral" | "waiting";
  content: Node[];
  /** It no longer holds once this line, or one above it, is edited. Without one, any edit ends it. */
  about?: Line;
  /** It stands under that line, and not under them all. */
  isBeside?: boolean;
  /** A hint for the first line is about no line, and still outlasts the typing. */
  isHint?: boolean;
}

export const notice = (headline: string, text: string): Feedback => ({
  tone: "neutral",
  content: [message(headline, text)],
});

/** `lines` are those that were judged, and `numberOf` says where one stands now. */
export function onVerdict(
  judged: StageVerdict,
  lines: Line[],
  numberOf: (line: Line) => number,
): Feedback {
  const { name, status, stopped_at, flaw } = judged;
  if (name === "finished") return { tone: "good", content: [message("Finished.", judged.message)] };
  if (name === "wrong-pick")
    return { tone: "bad", content: [message("Not that one.", judged.message)] };
  const stopped = stopped_at === null ? undefined : lines[stopped_at];
  if (stopped?.verdict) {
    const number = numberOf(stopped);
    const headline = {
      unreadable: `Line ${number} has not been judged.`,
      gains: `Line ${number} says less than the line above.`,
    }[stopped.verdict.name as string];
    const said = message(headline ?? `Line ${number} does not follow.`, stopped.verdict.message);
    said.append(...cureLink(stopped.verdict.link));
    return { tone: TONES[status], content: [said], about: stopped, isBeside: true };
  }
  const own = lines.filter((line) => !line.isGiven);
  const last = own.filter((line) => !line.isBlank).at(-1);
  if (!last && flaw) {
    const told = message("", `Its writer would be told: “${flaw.message}”`, ...cureLink(flaw.link));
    const content = [message("", judged.message), told];
    return { tone: "good", content };
  }
  const hasGaps = own.length < lines.length && own.some((line) => line.isBlank);
  if (!last) return notice("", hasGaps ? "Fill in the first gap." : "Write your first line.");
  const content = [message("", hasGaps ? "Right so far. Fill in the next gap." : judged.message)];
  if (last.verdict && last.verdict.reason !== "right") {
    content.unshift(message(`Line ${numberOf(last)}.`, last.verdict.message));
  }
  return { tone: "neutral", content, about: last };
}

/** The move comes first. Its result is shown on request, if `onResult` is given. */
export function onHint(hint: Hint, maths: Typesetter, onResult?: () => void): Node[] {
  const formula = (tex: string) =>
    element(
      "div",
      { className: "ll-maths", translate: false },
      maths.formula(`\\displaystyle ${tex}`),
    );
  const content: Node[] = [message("Hint.", hint.message)];
  if (hint.origin) content.push(formula(hint.origin));
  if (hint.move) content.push(element("p", { className: "ll-hinted" }, ...maths.line(hint.move)));
  if (!hint.result || !onResult) return content;
  const show = button(hint.is_answer ? "Show the answer" : "Show where that leads", () => {
    show.replaceWith(formula(hint.result));
    onResult();
  });
  return [...content, show];
}
