// Starts Python, NumPy and the library, even if the host has no MIME type for .wasm or .mjs.
import { unzipSync } from "fflate";
import type { loadPyodide, PyodideAPI, PyodideConfig } from "pyodide";
import boot from "../../runtime/boot.py";
import { download, gunzip, Packs } from "./packs.ts";

declare const RUNTIME_FOLDER: string;
declare const RUNTIME_BYTES: { wasm: number; packs: number };
declare const PYODIDE_LOCK: string;

const RUNTIME = new URL(`${RUNTIME_FOLDER}/`, import.meta.url).href;
// Each report makes the page lay itself out again, on a core that Python could use.
const PROGRESS_INTERVAL_MS = 250;

/** The WebAssembly arrived complete, but this browser cannot compile it. */
export class BrowserTooOld extends Error {}

export interface PythonRuntime {
  packs: Packs;
  dispatch(target: string, json: string, bytes?: Uint8Array): string;
  install(names: string[]): Promise<void>;
  heapBytes(): number;
}

async function compile(response: Response, size: Promise<number>): Promise<WebAssembly.Module> {
  const headers = { "content-type": "application/wasm" };
  // A browser caches the compiled code only for a response that is passed on as it came.
  const hasType = response.headers.get("content-type") === headers["content-type"];
  const typed = hasType ? response : new Response(response.body, { headers });
  return WebAssembly.compileStreaming(typed).catch(async (error) => {
    const isComplete = (await size) === RUNTIME_BYTES.wasm;
    const isTooOld = isComplete && error instanceof WebAssembly.CompileError;
    throw isTooOld ? new BrowserTooOld(error.message) : error;
  });
}

/**
 * Pyodide would request its two large files late, and hang if one failed. So while it loads,
 * `fetch` and `instantiateStreaming` are replaced by functions that hand it our downloads.
 */
async function startPyodide(
  wasm: Promise<WebAssembly.Module>,
  stdlib: Promise<Uint8Array<ArrayBuffer>>,
): Promise<PyodideAPI> {
  const [{ loadPyodide: load }, { default: createPyodideModule }] = (await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
  ])) as [{ loadPyodide: typeof loadPyodide }, { default: PyodideConfig["createPyodideModule"] }];
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : null);
      WebAssembly.instantiateStreaming = (_, imports) => {
        const result = wasm.then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }));
        result.catch(reject);
        return result;
      };
      const options = { indexURL: RUNTIME, lockFileContents: PYODIDE_LOCK, createPyodideModule };
      load(options).then(resolve, reject);
    });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

export async function start(onProgress: (fraction: number) => void): Promise<PythonRuntime> {
  let received = 0;
  let reportedAt = 0;
  const report = () => {
    reportedAt = performance.now();
    onProgress(Math.min(1, received / (RUNTIME_BYTES.wasm + RUNTIME_BYTES.packs)));
  };
  async function countBytes(response: Response): Promise<number> {
    let size = 0;
    const counter = new WritableStream<Uint8Array>({
      write({ length }) {
        size += length;
        received += length;
        if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) report();
      },
    });
    await response.clone().body?.pipeTo(counter);
    report();
    return size;
  }
  const fetchPack = async (file: string) => {
    const response = await download(file);
    return (await Promise.all([countBytes(response), gunzip(response)]))[1];
  };

  const wasm = download(`${RUNTIME}pyodide.asm.wasm`).then((r) => compile(r, countBytes(r)));
  const stdlib = fetchPack(`${RUNTIME}stdlib.pack`);
  const [pyodide, numpy, library] = await Promise.all([
    startPyodide(wasm, stdlib),
    fetchPack(`${RUNTIME}numpy.pack`).then(unzipSync),
    download(`library.pack${location.search}`).then(gunzip).then(unzipSync),
    wasm,
    stdlib,
  ]);
  report();
  const packs = new Packs(pyodide);
  packs.write(numpy);
  packs.write(library);
  const startDispatcher = pyodide.runPython(`${boot}\nstart`, { globals: pyodide.toPy({}) });
  return {
    packs,
    dispatch: startDispatcher((file: string) => packs.unpack(file)),
    install: (names) => packs.fetch(names, countBytes),
    heapBytes: () => (pyodide as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length,
  };
}
