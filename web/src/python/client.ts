// The page's side of a Python worker.
import { assetUrl, edition } from "../paths.ts";
import type { CallRequest, Obstacle, WorkerReply, WorkerRequest } from "./messages.ts";
import { STALL_SECONDS, WORKER_OPTIONS } from "./messages.ts";
import { ADVICE, browserObstacle } from "./obstacles.ts";
import { Watchdog } from "./watchdog.ts";

/** If a shared worker is silent for this long during a call, the page starts its own worker. */
const SHARED_TIMEOUT_SECONDS = 10;
/** What learners' code may import. It is fetched first, so that no download counts as their time. */
const LEARNER_PACKS = ["random", "masked", "common", "rest", "estimator", "practice"];
const START_ID = 0;

/** Its message is the one line to show the reader. */
export class PythonUnavailable extends Error {
  constructor(cause: string, obstacle: Obstacle = browserObstacle() ?? "download") {
    super(ADVICE[obstacle], { cause });
  }
}

interface PendingCall {
  request?: WorkerRequest;
  resolve(json: string): void;
  reject(error: Error): void;
}

interface Connection {
  shared: boolean;
  send(request: WorkerRequest): void;
  close(): void;
}

/** Python in a dedicated worker or, if `shared`, in a shared worker that outlives the page. */
export class PythonWorker {
  readonly ready: Promise<void>;
  heapBytes = 0;
  ended?: Error;
  private connection?: Connection;
  private readonly pending = new Map<number, PendingCall>();
  private readonly watchdog = new Watchdog();
  private lastId = START_ID;
  /** The call that `warm.ts` made, for the first caller who asks the same. */
  private early?: CallRequest & { answer: Promise<string> };

  constructor(
    private readonly onProgress: (fraction: number) => void = () => {},
    { shared = false } = {},
  ) {
    const started = new Promise<string>((resolve, reject) => {
      this.pending.set(START_ID, { resolve, reject });
    });
    this.ready = started.then(async () => {
      if (!shared) await this.send({ id: ++this.lastId, install: LEARNER_PACKS });
    });
    // Each call reports a failed start, so it is not an unhandled rejection.
    this.ready.catch(() => {});
    if (browserObstacle()) this.end(new PythonUnavailable("A feature is missing"));
    else this.connect(shared && "SharedWorker" in self);
  }

  /** Calls "module:function" with keyword arguments, and with `data=bytes` if they are given. */
  async call<Result>(target: string, keywords: object = {}, bytes?: Uint8Array): Promise<Result> {
    const json = JSON.stringify(keywords);
    if (this.early?.target === target && this.early.json === json) {
      const { answer } = this.early;
      this.early = undefined;
      return JSON.parse(await answer);
    }
    await this.ready;
    return JSON.parse(await this.send({ id: ++this.lastId, target, json, bytes }));
  }

  /** Downloads a pack now. Otherwise that happens when one of its modules is first imported. */
  async install(name: string): Promise<void> {
    await this.ready;
    await this.send({ id: ++this.lastId, install: name === "tables" ? [name, "chardet"] : [name] });
  }

  terminate(): void {
    this.end(new Error("Python was stopped."));
  }

  private connect(shared: boolean): void {
    // The edition is part of the address, so a new edition never meets an old worker.
    const address = assetUrl(`worker.js?v=${edition()}`);
    const early = shared ? self.earlyPython : undefined;
    let worker: Worker | SharedWorker;
    try {
      worker = shared
        ? (early?.worker ?? new SharedWorker(address, WORKER_OPTIONS))
        : new Worker(address, WORKER_OPTIONS);
      if (shared) self.earlyPython = undefined;
    } catch (error) {
      if (shared) this.connect(false);
      else this.end(new PythonUnavailable(String(error)));
      return;
    }
    const port = "port" in worker ? worker.port : worker;
    port.onmessage = ({ data }: MessageEvent<WorkerReply>) => this.receive(data);
    worker.onerror = (event: ErrorEvent) => {
      event.preventDefault();
      // A browser without module workers reads the script as a classic one.
      const obstacle = event.message?.includes("SyntaxError") ? "old-browser" : "download";
      this.fail(new PythonUnavailable(event.message, obstacle));
    };
    this.connection = {
      shared,
      send: (request) => port.postMessage(request),
      close() {
        port.onmessage = worker.onerror = null;
        if ("terminate" in port) port.terminate();
        else port.close();
      },
    };
    for (const { request } of this.pending.values()) if (request) this.connection.send(request);
    if (early) this.adopt(early.request);
    this.resetWatchdog();
  }

  private adopt(request: CallRequest): void {
    const answer = new Promise<string>((resolve, reject) => {
      this.pending.set(request.id, { request, resolve, reject });
    });
    answer.catch(() => {});
    this.early = { ...request, answer };
  }

  private async send(request: WorkerRequest): Promise<string> {
    if (this.ended) throw this.ended;
    return new Promise((resolve, reject) => {
      this.pending.set(request.id, { request, resolve, reject });
      this.connection?.send(request);
      if (this.pending.size === 1 || "install" in request) this.resetWatchdog();
    });
  }

  /** Everything has a timeout but a call to a dedicated worker, which its caller limits. */
  private resetWatchdog(): void {
    const shared = this.connection?.shared;
    const watched = ({ request }: PendingCall) => shared || !request || "install" in request;
    this.watchdog.stop();
    if (![...this.pending.values()].some(watched)) return;
    const onTimeout = () => this.fail(new PythonUnavailable("The worker fell silent", "stalled"));
    this.watchdog.start(shared ? SHARED_TIMEOUT_SECONDS : STALL_SECONDS, onTimeout);
  }

  private receive(reply: WorkerReply): void {
    if (reply.kind === "progress") {
      this.onProgress(reply.fraction);
    } else if (reply.kind === "unavailable") {
      this.fail(new PythonUnavailable(reply.cause, reply.obstacle));
    } else if (reply.kind === "ready") {
      this.take(START_ID)?.resolve("");
    } else {
      this.heapBytes = reply.heapBytes;
      if (reply.kind === "result") this.take(reply.id)?.resolve(reply.json);
      else this.take(reply.id)?.reject(new Error(reply.message));
    }
    this.resetWatchdog();
  }

  private take(id: number): PendingCall | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    return pending;
  }

  /** A shared worker may be stuck or gone for reasons that have nothing to do with this page. */
  private fail(error: PythonUnavailable): void {
    if (this.connection?.shared) {
      this.connection.close();
      this.connect(false);
    } else {
      this.end(error);
    }
  }

  private end(error: Error): void {
    this.ended ??= error;
    this.watchdog.stop();
    this.connection?.close();
    for (const pending of this.pending.values()) pending.reject(error);
    this.pending.clear();
  }
}

let explorers: PythonWorker | undefined;

/**
 * The Python for explorers, and for whatever else runs no learner's code. Other pages and tabs
 * share it, so calls must leave no state behind. Its progress is sent as `logit-loading` events.
 */
export function explorerPython(): PythonWorker {
  if (!explorers || explorers.ended) {
    const dispatchProgress = (detail: number) =>
      document.dispatchEvent(new CustomEvent("logit-loading", { detail }));
    explorers = new PythonWorker(dispatchProgress, { shared: true });
  }
  return explorers;
}
