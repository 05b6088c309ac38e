import { assetUrl } from "../paths.ts";
import { type Call, type Obstacle, type Reply, type Request, STALL_SECONDS } from "./messages.ts";
import { ADVICE, browserObstacle } from "./obstacles.ts";
import { WORKER_OPTIONS } from "./shared.ts";
import { Watchdog } from "./watchdog.ts";

/** How long a shared worker may keep a page waiting in silence, before the page starts its own. */
const SHARED_PATIENCE_SECONDS = 10;
/** What learners' code may import. It is fetched first, so that no download counts as their time. */
const LEARNERS_PACKS = ["random", "masked", "common", "rest", "estimator", "practice"];
const START = 0;

/** Its message is the one line to show the reader. */
export class PythonUnavailable extends Error {
  constructor(cause: string, obstacle: Obstacle = browserObstacle() ?? "download") {
    super(ADVICE[obstacle], { cause });
  }
}

interface Waiting {
  request?: Request;
  resolve(json: string): void;
  reject(error: Error): void;
}

interface Connection {
  shared: boolean;
  send(request: Request): void;
  close(): void;
}

/** Python in a worker: one of its own or, if `shared`, one that outlives the page. */
export class PythonWorker {
  readonly ready: Promise<void>;
  heapBytes = 0;
  ended?: Error;
  private connection?: Connection;
  private readonly waiting = new Map<number, Waiting>();
  private readonly watchdog = new Watchdog();
  private lastId = START;
  /** The call that `warm.ts` made, for the first caller who asks the same. */
  private early?: Call & { answer: Promise<string> };

  constructor(
    private readonly onProgress: (fraction: number) => void = () => {},
    { shared = false } = {},
  ) {
    const started = new Promise<string>((resolve, reject) => {
      this.waiting.set(START, { resolve, reject });
    });
    this.ready = started.then(async () => {
      if (!shared) await this.send({ id: ++this.lastId, install: LEARNERS_PACKS });
    });
    // Whoever makes a call hears of a failure; nobody has to be listening before that.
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
    const edition = document.querySelector<HTMLMetaElement>("meta[name=logitlab-edition]")?.content;
    const address = assetUrl(`worker.js?v=${edition}`);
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
    port.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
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
    for (const { request } of this.waiting.values()) if (request) this.connection.send(request);
    if (early) this.adopt(early.request);
    this.watch();
  }

  private adopt(request: Call): void {
    const answer = new Promise<string>((resolve, reject) => {
      this.waiting.set(request.id, { request, resolve, reject });
    });
    answer.catch(() => {});
    this.early = { ...request, answer };
  }

  private async send(request: Request): Promise<string> {
    if (this.ended) throw this.ended;
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, { request, resolve, reject });
      this.connection?.send(request);
      if (this.waiting.size === 1 || "install" in request) this.watch();
    });
  }

  /** A call to a worker of one's own may take as long as its caller allows. Nothing else may. */
  private watch(): void {
    const shared = this.connection?.shared;
    const watched = ({ request }: Waiting) => shared || !request || "install" in request;
    this.watchdog.stop();
    if (![...this.waiting.values()].some(watched)) return;
    this.watchdog.watch(shared ? SHARED_PATIENCE_SECONDS : STALL_SECONDS, () =>
      this.fail(new PythonUnavailable("The worker fell silent", "stalled")),
    );
  }

  private receive(reply: Reply): void {
    if (reply.kind === "progress") {
      this.onProgress(reply.fraction);
    } else if (reply.kind === "unavailable") {
      this.fail(new PythonUnavailable(reply.cause, reply.obstacle));
    } else if (reply.kind === "ready") {
      this.take(START)?.resolve("");
    } else {
      this.heapBytes = reply.heapBytes;
      if (reply.kind === "result") this.take(reply.id)?.resolve(reply.json);
      else this.take(reply.id)?.reject(new Error(reply.message));
    }
    this.watch();
  }

  private take(id: number): Waiting | undefined {
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    return waiting;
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
    for (const waiting of this.waiting.values()) waiting.reject(error);
    this.waiting.clear();
  }
}

let explorers: PythonWorker | undefined;

/**
 * The Python for explorers, and for whatever else runs no learner's code. Other pages and tabs
 * share it, so calls must leave no state behind. The document hears `logit-loading` as it starts.
 */
export function explorerPython(): PythonWorker {
  if (!explorers || explorers.ended) {
    const tell = (detail: number) =>
      document.dispatchEvent(new CustomEvent("logit-loading", { detail }));
    explorers = new PythonWorker(tell, { shared: true });
  }
  return explorers;
}
