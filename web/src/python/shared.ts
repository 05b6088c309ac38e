import type { Call } from "./messages.ts";

declare global {
  /** The worker that `warm.ts` started and the call it made, until the page's modules take over. */
  var earlyPython: { worker: SharedWorker; request: Call } | undefined;
}

/** With `extendedLifetime`, a shared worker outlives its last page long enough to meet the next. */
export const WORKER_OPTIONS = { type: "module", extendedLifetime: true } as const;
