// The workbench in Jupyter, as an anywidget. lib/logitlab/notebook/workbench_view.py answers it.
import "../styles/tokens.css";
import "../styles/card.css";
import type { Listener, Model } from "../anywidget.ts";
import { element } from "../dom.ts";
import type { Backend, ControlChange, RenderedView, Source } from "./backend.ts";
import { Bench } from "./bench.ts";

// Jupyter's server silently drops a message of more than 10 MiB.
const CHUNK_BYTES = 2_000_000;

interface BenchReply {
  id?: string;
  progress?: string;
  failed?: boolean;
  view: RenderedView;
  name: string;
}

type BenchModel = Model<{ shown: RenderedView; max_bytes: number }, BenchReply>;

class KernelBackend implements Backend {
  constructor(
    private readonly model: BenchModel,
    private readonly onProgress: (text: string) => void,
  ) {}

  async load({ bytes, ...file }: Source): Promise<void> {
    const pieces = bytes ? Math.ceil(bytes.length / CHUNK_BYTES) : null;
    for (let i = 0; bytes && pieces && i < pieces; i++) {
      this.onProgress(`Sending ${file.name}… ${Math.round((100 * i) / pieces)}%`);
      const chunk = bytes.slice(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES);
      await this.ask({ action: "piece", place: i }, [chunk.buffer]);
    }
    await this.ask({ action: "load", file, pieces });
  }

  async view(state: unknown, edits: ControlChange[]): Promise<RenderedView> {
    return (await this.ask({ action: "view", state, edits })).view;
  }

  download(kind: string) {
    return this.ask({ action: "download", kind });
  }

  private ask(message: object, buffers: ArrayBuffer[] = []) {
    const id = String(Math.random());
    return new Promise<BenchReply & { data: BlobPart }>((resolve, reject) => {
      const listener: Listener<BenchReply> = (reply, sent) => {
        if (reply.progress) this.onProgress(reply.progress);
        if (reply.id !== id) return;
        this.model.off("msg:custom", listener);
        if (reply.failed) reject(new Error("The kernel could not answer."));
        else resolve({ ...reply, data: sent?.[0] ?? "" });
      };
      this.model.on("msg:custom", listener);
      this.model.send({ id, ...message }, undefined, buffers);
    });
  }
}

function render({ model, el }: { model: BenchModel; el: HTMLElement }): void {
  const { html, state } = model.get("shown");
  const body = element("div", { className: "ll-bench-body", innerHTML: html });
  const root = element("div", { className: "ll-card ll-bench ll-bench-notebook" }, body);
  root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes Enter and Space for itself.
  el.append(root);
  const python = new KernelBackend(model, (text) => bench.progress(text));
  const bench: Bench = new Bench(root, body, { python, maxBytes: model.get("max_bytes"), state });
}

export default { render };
