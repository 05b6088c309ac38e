// Shares jobs among the marker's workers, and ends any that overruns. `grading/sandbox.py` calls it.

export interface Setting {
  inside: string;
  exercises: string[];
  workers: number;
  seconds: number;
}
export type Ending = "" | "timeout" | "forbidden" | "crash";
interface Reply {
  ended: Ending;
  text: string;
}

class Marker {
  private worker: Promise<Worker>;

  constructor(private readonly setting: Setting) {
    this.worker = this.spawn();
  }

  async mark(job: object): Promise<Reply[]> {
    const told = await this.run({ ...job, step: "tutor" });
    if (!told.text.includes('"status": "passed"')) return [told];
    return [told, await this.run({ ...job, step: "results" })];
  }

  private async run(job: object): Promise<Reply> {
    const worker = await this.worker;
    let timer: number | undefined;
    const { ended, text, spent } = await new Promise<Reply & { spent: boolean }>((resolve) => {
      const end = (ended: Ending) => resolve({ ended, text: "", spent: true });
      timer = setTimeout(() => end("timeout"), this.setting.seconds * 1000);
      worker.onerror = () => end("crash");
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(job);
    });
    clearTimeout(timer);
    if (spent) {
      worker.terminate();
      this.worker = this.spawn();
    }
    return { ended, text };
  }

  private spawn(): Promise<Worker> {
    const worker = new Worker("marker-worker.js", { type: "module" });
    worker.postMessage(this.setting);
    return new Promise((resolve, reject) => {
      const fail = (why: string) => reject(new Error(`Python did not start. ${why}`));
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(worker));
    });
  }
}

class Pool {
  private idle: Marker[] = [];
  private readonly waiting: ((marker: Marker) => void)[] = [];
  private readonly replies = new Map<number, Promise<Reply[][]>>();
  private lastTicket = 0;

  start(setting: Setting): void {
    this.idle = Array.from({ length: setting.workers }, () => new Marker(setting));
  }

  submit(jobs: object[]): number {
    this.replies.set(++this.lastTicket, Promise.all(jobs.map((job) => this.mark(job))));
    return this.lastTicket;
  }

  collect(ticket: number): Promise<Reply[][]> | undefined {
    const replies = this.replies.get(ticket);
    this.replies.delete(ticket);
    return replies;
  }

  private async mark(job: object): Promise<Reply[]> {
    const marker = this.idle.pop() ?? (await new Promise<Marker>((go) => this.waiting.push(go)));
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
