// The workbench's own Python worker, so that a slow fit delays no explorer and can be stopped.
import { PythonUnavailable, PythonWorker } from "../python/client.ts";
import type { Backend, ControlChange, RenderedView, Source } from "./backend.ts";

const PAGE = "logitlab.workbench.page";

export class WorkerBackend implements Backend {
  private worker?: PythonWorker;
  private ready?: Promise<unknown>;
  private readonly channel = new BroadcastChannel(`logitlab-workbench-${Math.random()}`);

  constructor(
    private readonly onLoading: (text: string) => void,
    onProgress: (text: string) => void,
  ) {
    this.channel.onmessage = ({ data }) => onProgress(data);
  }

  load({ bytes, ...file }: Source): Promise<void> {
    return this.call("load", file, bytes);
  }

  view(state: unknown, edits: ControlChange[]): Promise<RenderedView> {
    return this.call("view", { state, edits });
  }

  async download(kind: string) {
    const file = await this.call<{ name: string; base64: string }>("download", { kind });
    const text = atob(file.base64);
    return { name: file.name, data: new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)) };
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = this.ready = undefined;
    this.onLoading("");
  }

  private async call<Result>(name: string, keywords: object, bytes?: Uint8Array): Promise<Result> {
    const report = (done: number) => this.onLoading(`Loading Python… ${Math.round(100 * done)}%`);
    this.worker ??= new PythonWorker(report);
    const worker = this.worker;
    this.ready ??= this.start(worker);
    await this.ready;
    return worker.call(`${PAGE}:${name}`, keywords, bytes);
  }

  private async start(worker: PythonWorker): Promise<void> {
    await worker.install("tables").catch((error) => {
      throw new PythonUnavailable(String(error));
    });
    await worker.call(`${PAGE}:connect`, { channel: this.channel.name });
    this.onLoading("");
  }
}
