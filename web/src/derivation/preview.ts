/** Typesets a line while it is typed, with one request under way at a time. */

import { message } from "../practice/parts.ts";
import type { LineVerdict } from "./host.ts";
import type { Line } from "./line.ts";

/** Half a formula is often unreadable, so nothing is said of it until the typing pauses. */
const PAUSE_MS = 900;

export function previewer(read: (line: Line) => Promise<LineVerdict>): (line: Line) => void {
  const waiting = new Set<Line>();
  let isBusy = false;

  async function show(line: Line): Promise<void> {
    const { text } = line;
    const reading = await read(line);
    const isCurrent = () => text === line.text && !line.verdict;
    if (!isCurrent()) return;
    if (reading.name !== "unreadable") return line.understood(reading);
    const say = () => isCurrent() && line.puzzled(reading.position, message("", reading.message));
    setTimeout(say, PAUSE_MS);
  }

  return async (line) => {
    waiting.add(line);
    if (isBusy) return;
    isBusy = true;
    for (const next of waiting) {
      waiting.delete(next);
      // If Python is out of reach, the learner is told on asking for a verdict.
      if (next.dom.isConnected && !next.isBlank) await show(next).catch(() => {});
    }
    isBusy = false;
  };
}
