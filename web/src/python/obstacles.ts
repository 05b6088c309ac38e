// What keeps Python from starting, and what the reader can do about it.
import type { Obstacle } from "./messages.ts";

export const ADVICE: Record<Obstacle, string> = {
  download:
    "Python could not be loaded: its files may be blocked. Check your connection and reload.",
  stalled: "Python could not be loaded: it stopped part of the way. Reload to try again.",
  "old-browser":
    "This browser is too old to run Python. Update it to Chrome or Edge 120, Firefox 125, Safari 17.2 or later, or use the notebook.",
  "no-webassembly":
    "Python needs WebAssembly, which is off in this browser. Turn it on, or use the notebook.",
};

/** What this browser lacks, as far as feature detection can tell. */
export function browserObstacle(): Obstacle | undefined {
  if (typeof DecompressionStream === "undefined" || typeof OffscreenCanvas === "undefined") {
    return "old-browser";
  }
  if (typeof WebAssembly === "undefined") return "no-webassembly";
  // Python is compiled to use WebAssembly's exceptions.
  return typeof WebAssembly.Tag === "undefined" ? "old-browser" : undefined;
}
