// Python's files travel in packs: each is a stored zip in one gzip stream.
import { gunzipSync, unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";

const PACKAGES = "/packages";
const PATIENCE_MS = 60_000;
const plainFetch = self.fetch.bind(self);
const address = (file: string) => new URL(file, import.meta.url);

export async function download(file: string): Promise<Response> {
  const response = await plainFetch(address(file));
  if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
  return response;
}

export async function gunzip(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** An import cannot wait for a promise, and a worker may block. */
function downloadNow(file: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", address(file), false);
  request.responseType = "arraybuffer";
  request.timeout = PATIENCE_MS;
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
  async fetch(names: string[], count: (response: Response) => Promise<number>): Promise<void> {
    const wanted = this.index.filter(
      ({ name, file }) => names.includes(name) && !this.fetched.has(file),
    );
    const fetchOne = async ({ file }: { file: string }) => {
      const response = await download(file);
      await count(response);
      this.fetched.set(file, new Uint8Array(await response.arrayBuffer()));
    };
    await Promise.all(wanted.map(fetchOne));
  }

  /** What `runtime/boot.py` calls, in the middle of an import. */
  unpack(file: string): void {
    try {
      this.write(unzipSync(gunzipSync(this.fetched.get(file) ?? downloadNow(file))));
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
