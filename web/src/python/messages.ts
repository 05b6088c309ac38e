export type Call = { id: number; target: string; json: string; bytes?: Uint8Array };
export type Request = Call | { id: number; install: string[] };

/** Why Python could not start, or could not fetch a part of itself. */
export type Obstacle = "download" | "stalled" | "old-browser" | "no-webassembly";

export type Reply =
  | { kind: "progress"; fraction: number }
  | { kind: "ready" }
  | { kind: "unavailable"; obstacle: Obstacle; cause: string }
  | { kind: "result"; id: number; json: string; heapBytes: number }
  | { kind: "error"; id: number; message: string; heapBytes: number };

/** The function that draws an explorer. */
export const FRAME = "logitlab.explorers.wire:frame";

/** A start that has shown no sign of life for this long has failed. */
export const STALL_SECONDS = 25;
