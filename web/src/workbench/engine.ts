// The workbench's own Python in the page, so that a slow fit holds up no explorer and can be stopped.
import { PythonUnavailable, PythonWorker } from "../python/client.ts";
import type { Edit, Python, Source, View } from "./python.ts";

const PAGE = "logitlab.workbench.page";

export class Engine implements Python {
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

  view(state: unknown, edits: Edit[]): Promise<View> {
    return this.call("view", { state, edits });
  }

  async download(kind: string) {
    const { name, base64 } = await this.call<{ name: string; base64: string }>("download", {
      kind,
    });
    const letters = atob(base64);
    return { name, data: new Uint8Array(letters.length).map((_, k) => letters.charCodeAt(k)) };
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = this.ready = undefined;
    this.onLoading("");
  }

  private async call<Result>(name: string, keywords: object, bytes?: Uint8Array): Promise<Result> {
    this.worker ??= new PythonWorker((share) =>
      this.onLoading(`Loading Python… ${Math.round(100 * share)}%`),
    );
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
