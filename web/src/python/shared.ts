declare global {
  /** The worker that `warm.ts` started, until the page's modules take it over. */
  var earlyPython: SharedWorker | undefined;
}

/** With `extendedLifetime`, a shared worker outlives its last page long enough to meet the next. */
export const WORKER_OPTIONS = { type: "module", extendedLifetime: true } as const;
