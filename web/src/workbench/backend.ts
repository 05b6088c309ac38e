// The calls that the workbench makes to Python, in a worker or in a Jupyter kernel.

/** An example has no bytes: Python finds it by name. */
export interface Source {
  role: "table" | "new";
  name: string;
  size: number;
  bytes?: Uint8Array<ArrayBuffer>;
}

/** A control's name, what it is about, and its new value. */
export type ControlChange = [string, string, string];

/** `state` holds the choices, which only Python reads. */
export interface RenderedView {
  state: unknown;
  html: string;
}

export interface Backend {
  load(source: Source): Promise<void>;
  view(state: unknown, edits: ControlChange[]): Promise<RenderedView>;
  download(kind: string): Promise<{ name: string; data: BlobPart }>;
  /** Ends the work under way. The next call starts a Python that has no files. */
  stop?(): void;
}
