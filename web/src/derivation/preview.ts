/** Typesets a line while it is typed, with one request under way at a time. */

import { message } from "../practice/parts.ts";
import type { LineVerdict } from "./host.ts";
import type { Line } from "./line.ts";

/** Half a formula is often unreadable, so no error is shown until the typing pauses. */
const ERROR_DELAY_MS = 900;

export function previewer(parse: (line: Line) => Promise<LineVerdict>): (line: Line) => void {
  const queue = new Set<Line>();
  let isBusy = false;

  async function show(line: Line): Promise<void> {
    const { text } = line;
    const parsed = await parse(line);
    const isCurrent = () => text === line.text && !line.verdict;
    if (!isCurrent()) return;
    if (parsed.name !== "unreadable") return line.showMaths(parsed);
    setTimeout(() => {
      if (isCurrent()) line.showParseError(parsed.position, message("", parsed.message));
    }, ERROR_DELAY_MS);
  }

  return async (line) => {
    queue.add(line);
    if (isBusy) return;
    isBusy = true;
    for (const next of queue) {
      queue.delete(next);
      // If Python is out of reach, the learner is told on asking for a verdict.
      if (next.dom.isConnected && !next.isBlank) await show(next).catch(() => {});
    }
    isBusy = false;
  };
}
