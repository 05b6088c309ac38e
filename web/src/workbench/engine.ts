// The workbench's own Python, so that a slow fit holds up no explorer and can be stopped.
import { PythonUnavailable, PythonWorker } from "../python/client.ts";
import type { WireScene } from "../scene/types.ts";

const PAGE = "logitlab.workbench.page";

/** An example has no bytes: Python finds it by name. */
export interface Source {
  name: string;
  bytes?: Uint8Array;
  decimal: string;
  encoding: string;
}

export interface Choices {
  target: string;
  columns: string[];
  categorical: string[];
  positive: string;
  l2: number;
}

export interface Result {
  status: string;
  failed: boolean;
  fit?: string;
  checks?: string;
  scene?: WireScene | null;
  has_threshold?: boolean;
}

export class Engine {
  readonly ready: Promise<void>;
  /** The source whose table Python holds. */
  opened?: Source;
  private readonly python: PythonWorker;

  constructor(onProgress: (fraction: number) => void) {
    this.python = new PythonWorker(onProgress);
    this.ready = this.python.install("tables").catch((error) => {
      throw new PythonUnavailable(String(error));
    });
  }

  async open(source: Source, choices: Choices | null) {
    const { bytes, ...reading } = source;
    this.opened = undefined;
    const reply = await this.python.call<{ form: string; failure?: Result }>(
      `${PAGE}:open_table`,
      { ...reading, choices },
      bytes,
    );
    if (!reply.failure) this.opened = source;
    return reply;
  }

  form(choices: Choices): Promise<string> {
    return this.python.call(`${PAGE}:form`, { choices });
  }

  result(choices: Choices, threshold: number): Promise<Result> {
    return this.python.call(`${PAGE}:result`, { choices, threshold });
  }

  stop(): void {
    this.python.terminate();
  }
}
