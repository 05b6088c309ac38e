// Starts Python, NumPy and the course's library, on a host that need know neither .wasm nor .mjs.
import { unzipSync } from "fflate";
import type { loadPyodide, PyodideAPI, PyodideConfig } from "pyodide";
import boot from "../../runtime/boot.py";
import { download, gunzip, Packs } from "./packs.ts";

declare const RUNTIME_FOLDER: string;
declare const RUNTIME_BYTES: { wasm: number; packs: number };
declare const PYODIDE_LOCK: string;

const RUNTIME = new URL(`${RUNTIME_FOLDER}/`, import.meta.url).href;
// Each report makes the page lay itself out again, on a core that Python could use.
const REPORT_MS = 250;

/** The files arrived whole, and this browser cannot read them. */
export class TooOld extends Error {}

export interface Python {
  packs: Packs;
  dispatch(target: string, json: string, bytes?: Uint8Array): string;
  install(names: string[]): Promise<void>;
  heapBytes(): number;
}

async function compile(response: Response, size: Promise<number>): Promise<WebAssembly.Module> {
  const type = "application/wasm";
  // A browser keeps the compiled code only for a response that is passed on as it came.
  const typed =
    response.headers.get("content-type") === type
      ? response
      : new Response(response.body, { headers: { "content-type": type } });
  return WebAssembly.compileStreaming(typed).catch(async (error) => {
    const whole = (await size) === RUNTIME_BYTES.wasm;
    throw whole && error instanceof WebAssembly.CompileError ? new TooOld(error.message) : error;
  });
}

/**
 * Pyodide would ask for its two large files late, and wait for ever on one that failed. So they
 * are handed to it, in the two calls that it makes.
 */
async function startPyodide(
  wasm: Promise<WebAssembly.Module>,
  stdlib: Promise<Uint8Array<ArrayBuffer>>,
): Promise<PyodideAPI> {
  const [{ loadPyodide: load }, { default: createPyodideModule }] = (await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
  ])) as [{ loadPyodide: typeof loadPyodide }, { default: PyodideConfig["createPyodideModule"] }];
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : null);
      WebAssembly.instantiateStreaming = (_, imports) => {
        const made = wasm.then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }));
        made.catch(reject);
        return made;
      };
      const options = { indexURL: RUNTIME, lockFileContents: PYODIDE_LOCK, createPyodideModule };
      load(options).then(resolve, reject);
    });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

export async function start(onProgress: (fraction: number) => void): Promise<Python> {
  let [received, reported] = [0, 0];
  const report = () => {
    reported = performance.now();
    onProgress(Math.min(1, received / (RUNTIME_BYTES.wasm + RUNTIME_BYTES.packs)));
  };
  async function count(response: Response): Promise<number> {
    let size = 0;
    const counter = new WritableStream<Uint8Array>({
      write({ length }) {
        size += length;
        received += length;
        if (performance.now() - reported > REPORT_MS) report();
      },
    });
    await response.clone().body?.pipeTo(counter);
    report();
    return size;
  }
  const pack = async (file: string) => {
    const response = await download(file);
    return (await Promise.all([count(response), gunzip(response)]))[1];
  };

  const wasm = download(`${RUNTIME}pyodide.asm.wasm`).then((r) => compile(r, count(r)));
  const stdlib = pack(`${RUNTIME}stdlib.pack`);
  const [pyodide, numpy, library] = await Promise.all([
    startPyodide(wasm, stdlib),
    pack(`${RUNTIME}numpy.pack`).then(unzipSync),
    download(`library.pack${location.search}`).then(gunzip).then(unzipSync),
    wasm,
    stdlib,
  ]);
  report();
  const packs = new Packs(pyodide);
  packs.write(numpy);
  packs.write(library);
  const begin = pyodide.runPython(`${boot}\nstart`, { globals: pyodide.toPy({}) });
  return {
    packs,
    dispatch: begin((file: string) => packs.unpack(file)),
    install: (names) => packs.fetch(names, count),
    heapBytes: () => (pyodide as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length,
  };
}
