// The workers that mark homework, with a time limit on each job. `grading/sandbox.py` calls this.

export interface PoolConfig {
  inside: string;
  exercises: string[];
  workers: number;
  seconds: number;
}
export type AbortReason = "" | "timeout" | "forbidden" | "crash";
interface JobResult {
  ended: AbortReason;
  text: string;
}

type JobReply = JobResult & { needsRestart: boolean };

class Marker {
  private worker: Promise<Worker>;

  constructor(private readonly config: PoolConfig) {
    this.worker = this.spawn();
  }

  async mark(job: object): Promise<JobResult[]> {
    const feedback = await this.run({ ...job, step: "tutor" });
    if (!feedback.text.includes('"status": "passed"')) return [feedback];
    return [feedback, await this.run({ ...job, step: "results" })];
  }

  private async run(job: object): Promise<JobResult> {
    const worker = await this.worker;
    let timer: number | undefined;
    const { ended, text, needsRestart } = await new Promise<JobReply>((resolve) => {
      const end = (ended: AbortReason) => resolve({ ended, text: "", needsRestart: true });
      timer = setTimeout(() => end("timeout"), this.config.seconds * 1000);
      worker.onerror = () => end("crash");
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(job);
    });
    clearTimeout(timer);
    if (needsRestart) {
      worker.terminate();
      this.worker = this.spawn();
    }
    return { ended, text };
  }

  private spawn(): Promise<Worker> {
    const worker = new Worker("marker-worker.js", { type: "module" });
    worker.postMessage(this.config);
    return new Promise((resolve, reject) => {
      const fail = (reason: string) => reject(new Error(`Python did not start. ${reason}`));
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(worker));
    });
  }
}

class Pool {
  private idle: Marker[] = [];
  private readonly waiting: ((marker: Marker) => void)[] = [];
  private readonly replies = new Map<number, Promise<JobResult[][]>>();
  private lastTicket = 0;

  start(config: PoolConfig): void {
    this.idle = Array.from({ length: config.workers }, () => new Marker(config));
  }

  submit(jobs: object[]): number {
    this.replies.set(++this.lastTicket, Promise.all(jobs.map((job) => this.mark(job))));
    return this.lastTicket;
  }

  collect(ticket: number): Promise<JobResult[][]> | undefined {
    const replies = this.replies.get(ticket);
    this.replies.delete(ticket);
    return replies;
  }

  private async mark(job: object): Promise<JobResult[]> {
    const marker =
      this.idle.pop() ?? (await new Promise<Marker>((take) => this.waiting.push(take)));
    try {
      return await marker.mark(job);
    } finally {
      const next = this.waiting.shift();
      if (next) next(marker);
      else this.idle.push(marker);
    }
  }
}

Object.assign(globalThis, { pool: new Pool() });
