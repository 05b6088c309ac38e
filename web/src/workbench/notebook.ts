// The workbench in Jupyter, as an anywidget. lib/logitlab/notebook/workbench_view.py answers it.
import "../styles/tokens.css";
import "../styles/card.css";
import { element } from "../dom.ts";
import { Bench } from "./bench.ts";
import type { Edit, Python, Source, View } from "./python.ts";

// Jupyter's server drops a message of more than 10 MiB without a word.
const PIECE_BYTES = 2_000_000;

interface Reply {
  id?: string;
  progress?: string;
  failed?: boolean;
  view: View;
  name: string;
}

type Listener = (reply: Reply, buffers: DataView<ArrayBuffer>[]) => void;

interface Model {
  get(key: "shown"): View;
  get(key: "max_bytes"): number;
  on(event: "msg:custom", listener: Listener): void;
  off(event: "msg:custom", listener: Listener): void;
  send(request: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
}

class Kernel implements Python {
  constructor(
    private readonly model: Model,
    private readonly onProgress: (text: string) => void,
  ) {}

  async load({ bytes, ...file }: Source): Promise<void> {
    const pieces = bytes ? Math.ceil(bytes.length / PIECE_BYTES) : null;
    for (let place = 0; bytes && pieces && place < pieces; place++) {
      this.onProgress(`Sending ${file.name}… ${Math.round((100 * place) / pieces)}%`);
      const piece = bytes.slice(place * PIECE_BYTES, (place + 1) * PIECE_BYTES);
      await this.ask({ action: "piece", place }, [piece.buffer]);
    }
    await this.ask({ action: "load", file, pieces });
  }

  async view(state: unknown, edits: Edit[]): Promise<View> {
    return (await this.ask({ action: "view", state, edits })).view;
  }

  download(kind: string) {
    return this.ask({ action: "download", kind });
  }

  private ask(request: object, buffers: ArrayBuffer[] = []): Promise<Reply & { data: BlobPart }> {
    const id = String(Math.random());
    return new Promise((resolve, reject) => {
      const listener: Listener = (reply, sent) => {
        if (reply.progress) this.onProgress(reply.progress);
        if (reply.id !== id) return;
        this.model.off("msg:custom", listener);
        if (reply.failed) reject(new Error("The kernel could not answer."));
        else resolve({ ...reply, data: sent?.[0] ?? "" });
      };
      this.model.on("msg:custom", listener);
      this.model.send({ id, ...request }, undefined, buffers);
    });
  }
}

function render({ model, el }: { model: Model; el: HTMLElement }): void {
  const { html, state } = model.get("shown");
  const body = element("div", { className: "ll-bench-body", innerHTML: html });
  const root = element("div", { className: "ll-card ll-bench ll-bench-notebook" }, body);
  root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes Enter and Space for itself.
  el.append(root);
  const python = new Kernel(model, (text) => bench.progress(text));
  const bench: Bench = new Bench(root, body, { python, maxBytes: model.get("max_bytes"), state });
}

export default { render };
