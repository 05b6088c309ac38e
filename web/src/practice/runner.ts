/** The worker that runs learners' code. The explorers have their own, so they stay live. */

import { PythonUnavailable, PythonWorker } from "../python/client.ts";

export const TIME_LIMIT_SECONDS = 15;
const MOST_MEMORY = 1e9;
// A worker's memory never shrinks, so one that has grown this far is replaced.
const LARGEST_HEAP = 300e6;
const SLOW_MS = 500;

/** A run that ended with no result. Its message is for the reader. */
export class Interrupted extends Error {}
export class TimedOut extends Interrupted {}

/** Calls "module:function" with keyword arguments. */
export type Call = <T>(target: string, keywords?: object) => Promise<T>;
/** Calls that share one worker and one time limit, with no others in between. */
export type Job<T> = (call: Call) => Promise<T>;

let worker: PythonWorker | undefined;
/** Takes over when the worker has to be ended, so that the next run need not wait for Python. */
let spare: PythonWorker | undefined;
let preparation: [target: string, keywords: object] | undefined;
let queue: Promise<unknown> = Promise.resolve();

function start(): PythonWorker {
  const started = new PythonWorker();
  started
    .call("logitlab.practice.cells.bridge:limit_memory", { most: MOST_MEMORY })
    .catch(() => {});
  started.ready.catch(() => {
    // The next run tries again.
    if (worker === started) worker = undefined;
    if (spare === started) spare = undefined;
  });
  return prepare(started);
}

function prepare(one: PythonWorker): PythonWorker {
  if (preparation) one.call(...preparation).catch(() => {});
  return one;
}

function keepSpare(): void {
  spare ??= start();
}

/** A phone is short of memory, so there a spare is started only while a run is being slow. */
const hasRoom = () => matchMedia("(pointer: fine)").matches;

/** Start Python while the learner types, and let it get ready for the coming call. */
export function warmUp(target?: string, keywords: object = {}): void {
  if (target) preparation = [target, keywords];
  // In its turn, so that it never comes between the calls of a job.
  if (worker) queue = queue.then(() => worker && prepare(worker));
  worker ??= start();
  if (spare) prepare(spare);
  else if (hasRoom()) worker.ready.then(keepSpare, () => {});
}

/** Do a job once earlier ones have ended. `onStart` marks the end of the wait. */
export function runJob<T>(job: Job<T>, stop: AbortSignal, onStart?: () => void): Promise<T> {
  const turn = queue.then(async () => {
    worker ??= start();
    const current = worker;
    await current.ready;
    stop.throwIfAborted();
    onStart?.();
    return limited(current, job, stop);
  });
  queue = turn.catch(() => {});
  return Promise.race([turn, stopped(stop)]).catch((error) => {
    if (error instanceof Interrupted || error instanceof PythonUnavailable) throw error;
    throw new Interrupted("Python could not go on, and has been restarted. Your code is kept.");
  });
}

export function run<T>(target: string, keywords: object, stop: AbortSignal, onStart?: () => void) {
  return runJob((call) => call<T>(target, keywords), stop, onStart);
}

async function limited<T>(current: PythonWorker, job: Job<T>, stop: AbortSignal) {
  let needsRestart = false;
  const call: Call = async <Result>(target: string, keywords: object = {}) => {
    const result = await current.call<Result>(target, keywords);
    needsRestart ||= (result as { needs_restart?: boolean } | null)?.needs_restart === true;
    return result;
  };
  const timers = [setTimeout(keepSpare, SLOW_MS)];
  const late = new Promise<never>((_, reject) => {
    const why = `Your code was still running after ${TIME_LIMIT_SECONDS} seconds. Look for a loop that never ends. Your code is kept.`;
    timers.push(setTimeout(() => reject(new TimedOut(why)), TIME_LIMIT_SECONDS * 1000));
  });
  let healthy = false;
  try {
    const result = await Promise.race([job(call), late, stopped(stop)]);
    healthy = current.heapBytes < LARGEST_HEAP && !needsRestart;
    return result;
  } finally {
    timers.forEach(clearTimeout);
    if (!healthy) {
      current.terminate();
      worker = spare ?? start();
      spare = undefined;
      if (hasRoom()) setTimeout(keepSpare, SLOW_MS);
    }
    if (spare && !hasRoom()) {
      spare.terminate();
      spare = undefined;
    }
  }
}

function stopped(stop: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    stop.addEventListener("abort", () => reject(new Interrupted("Your code is kept.")));
  });
}
