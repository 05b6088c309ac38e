// What the workbench asks of Python, wherever that runs.

/** An example has no bytes: Python finds it by name. */
export interface Source {
  role: "table" | "new";
  name: string;
  size: number;
  bytes?: Uint8Array<ArrayBuffer>;
}

/** A control's name, what it is about, and its new value. */
export type Edit = [string, string, string];

/** `state` holds the choices, which only Python reads. */
export interface View {
  state: unknown;
  html: string;
}

export interface Python {
  load(source: Source): Promise<void>;
  view(state: unknown, edits: Edit[]): Promise<View>;
  download(kind: string): Promise<{ name: string; data: BlobPart }>;
  /** Ends the work under way. The next call starts a Python that has no files. */
  stop?(): void;
}
