// Downloads and unpacks Python's files. A pack is an uncompressed zip in one gzip stream.
import { gunzipSync, unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";

const PACKAGES = "/packages";
const TIMEOUT_MS = 60_000;
// Bound now, because start.ts replaces `fetch` while Pyodide loads.
const nativeFetch = self.fetch.bind(self);
const address = (file: string) => new URL(file, import.meta.url);

export async function download(file: string): Promise<Response> {
  const response = await nativeFetch(address(file));
  if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
  return response;
}

export async function gunzip(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** An import cannot wait for a promise, and a worker may block. */
function downloadSync(file: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", address(file), false);
  request.responseType = "arraybuffer";
  request.timeout = TIMEOUT_MS;
  request.send();
  if (request.status !== 200) throw new Error(`${file} gave status ${request.status}`);
  return new Uint8Array(request.response);
}

export class Packs {
  /** Why the last pack that an import needed did not arrive. */
  failure?: unknown;
  private readonly index: { name: string; file: string }[] = [];
  private readonly fetched = new Map<string, Uint8Array>();

  constructor(private readonly python: PyodideAPI) {}

  write(files: Record<string, Uint8Array>): void {
    for (const [name, data] of Object.entries(files)) {
      const path = `${PACKAGES}/${name}`;
      this.python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.python.FS.writeFile(path, data, { canOwn: true });
      if (name.endsWith(".packs.json")) {
        this.index.push(...JSON.parse(new TextDecoder().decode(data)));
      }
    }
  }

  /** Downloads packs ahead of their first import, which then has no need of the network. */
  async fetch(names: string[], countBytes: (response: Response) => Promise<number>): Promise<void> {
    const named = this.index.filter(({ name }) => names.includes(name));
    const missing = named.filter(({ file }) => !this.fetched.has(file));
    const fetchOne = async ({ file }: { file: string }) => {
      const response = await download(file);
      await countBytes(response);
      this.fetched.set(file, new Uint8Array(await response.arrayBuffer()));
    };
    await Promise.all(missing.map(fetchOne));
  }

  /** What `runtime/boot.py` calls, in the middle of an import. */
  unpack(file: string): void {
    try {
      this.write(unzipSync(gunzipSync(this.fetched.get(file) ?? downloadSync(file))));
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
