/** Puts mistakes and hints into the record. Asking again about the same thing adds nothing. */

import type { Host, StageVerdict } from "./host.ts";

const MAX_HINTS = 9;

export class Recorder {
  private lastMistake = "";
  private lastHint = "";

  constructor(private readonly host: Host) {}

  mistake(result: StageVerdict, texts: string[], picked?: number): void {
    if (result.status !== "failed") return;
    const index = result.stopped_at ?? -1;
    const answer = texts[index] ?? String(picked);
    if (this.lastMistake === answer) return;
    this.lastMistake = answer;
    const { slip, misconception } = result.lines[index] ?? {};
    const verdict = slip ?? "wrong";
    this.host.attempt({ verdict, misconception: misconception || undefined, answer });
  }

  hint(which: string): void {
    if (this.lastHint === which) return;
    this.lastHint = which;
    const before = Object.keys(this.host.read().help ?? {}).filter((name) => name !== "solution");
    this.host.help(`hint-${Math.min(before.length + 1, MAX_HINTS)}`);
  }
}
