// What a page and its Python worker share: their messages, and the settings for starting it.

export type CallRequest = { id: number; target: string; json: string; bytes?: Uint8Array };
export type WorkerRequest = CallRequest | { id: number; install: string[] };

/** Why Python could not start, or could not fetch a part of itself. */
export type Obstacle = "download" | "stalled" | "old-browser" | "no-webassembly";

export type WorkerReply =
  | { kind: "progress"; fraction: number }
  | { kind: "ready" }
  | { kind: "unavailable"; obstacle: Obstacle; cause: string }
  | { kind: "result"; id: number; json: string; heapBytes: number }
  | { kind: "error"; id: number; message: string; heapBytes: number };

/** The function that draws an explorer. */
export const FRAME_FUNCTION = "logitlab.explorers.wire:frame";

/** A worker that sends nothing for this long while it starts has failed. */
export const STALL_SECONDS = 25;

declare global {
  /** The worker that `warm.ts` started and the call it made, until the page's modules take over. */
  var earlyPython: { worker: SharedWorker; request: CallRequest } | undefined;
}

/** With `extendedLifetime`, a shared worker outlives its last page long enough to meet the next. */
export const WORKER_OPTIONS = { type: "module", extendedLifetime: true } as const;
