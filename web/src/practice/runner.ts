/** The worker that runs learners' code. The explorers have their own, so they stay live. */

import { PythonUnavailable, PythonWorker } from "../python/client.ts";

export const TIME_LIMIT_SECONDS = 15;
const MAX_MEMORY_BYTES = 1e9;
// A worker's memory never shrinks, so one that has grown this far is replaced.
const RESTART_HEAP_BYTES = 300e6;
const SPARE_DELAY_MS = 500;

/** A run that ended with no result. Its message is for the reader. */
export class Interrupted extends Error {}
export class TimedOut extends Interrupted {}

/** Calls "module:function" with keyword arguments. */
export type CallPython = <T>(target: string, keywords?: object) => Promise<T>;
/** Calls that share one worker and one time limit, with no others in between. */
export type Job<T> = (call: CallPython) => Promise<T>;

let worker: PythonWorker | undefined;
/** Takes over when the worker has to be ended, so that the next run need not wait for Python. */
let spare: PythonWorker | undefined;
let preparation: [target: string, keywords: object] | undefined;
let queue: Promise<unknown> = Promise.resolve();

function start(): PythonWorker {
  const started = new PythonWorker();
  const limit = { most: MAX_MEMORY_BYTES };
  started.call("logitlab.practice.cells.bridge:limit_memory", limit).catch(() => {});
  started.ready.catch(() => {
    // The next run tries again.
    if (worker === started) worker = undefined;
    if (spare === started) spare = undefined;
  });
  return prepare(started);
}

function prepare(python: PythonWorker): PythonWorker {
  if (preparation) python.call(...preparation).catch(() => {});
  return python;
}

function startSpare(): void {
  spare ??= start();
}

/** A phone is short of memory, so there a spare is started only while a run is being slow. */
const isDesktop = () => matchMedia("(pointer: fine)").matches;

/** Start Python while the learner types, and let it get ready for the coming call. */
export function warmUp(target: string, keywords: object): void {
  preparation = [target, keywords];
  // Queued, so that it never comes between the calls of a job.
  if (worker) queue = queue.then(() => worker && prepare(worker));
  worker ??= start();
  if (spare) prepare(spare);
  else if (isDesktop()) worker.ready.then(startSpare, () => {});
}

/** Do a job once earlier ones have ended. `onStart` marks the end of the wait. */
export function runJob<T>(job: Job<T>, stop: AbortSignal, onStart?: () => void): Promise<T> {
  const result = queue.then(async () => {
    worker ??= start();
    const current = worker;
    await current.ready;
    stop.throwIfAborted();
    onStart?.();
    return runWithTimeLimit(current, job, stop);
  });
  queue = result.catch(() => {});
  return Promise.race([result, rejectOnAbort(stop)]).catch((error) => {
    if (error instanceof Interrupted || error instanceof PythonUnavailable) throw error;
    throw new Interrupted("Python could not go on, and has been restarted. Your code is kept.");
  });
}

async function runWithTimeLimit<T>(current: PythonWorker, job: Job<T>, stop: AbortSignal) {
  let needsRestart = false;
  const call: CallPython = async <Result>(target: string, keywords: object = {}) => {
    const result = await current.call<Result>(target, keywords);
    needsRestart ||= (result as { needs_restart?: boolean } | null)?.needs_restart === true;
    return result;
  };
  const timers = [setTimeout(startSpare, SPARE_DELAY_MS)];
  const timeout = new Promise<never>((_, reject) => {
    const text = `Your code was still running after ${TIME_LIMIT_SECONDS} seconds. Look for a loop that never ends. Your code is kept.`;
    timers.push(setTimeout(() => reject(new TimedOut(text)), TIME_LIMIT_SECONDS * 1000));
  });
  let healthy = false;
  try {
    const result = await Promise.race([job(call), timeout, rejectOnAbort(stop)]);
    healthy = current.heapBytes < RESTART_HEAP_BYTES && !needsRestart;
    return result;
  } finally {
    timers.forEach(clearTimeout);
    if (!healthy) {
      current.terminate();
      worker = spare ?? start();
      spare = undefined;
      if (isDesktop()) setTimeout(startSpare, SPARE_DELAY_MS);
    }
    if (spare && !isDesktop()) {
      spare.terminate();
      spare = undefined;
    }
  }
}

function rejectOnAbort(stop: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    stop.addEventListener("abort", () => reject(new Interrupted("Your code is kept.")));
  });
}
