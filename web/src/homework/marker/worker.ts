// A worker that marks homework. Its memory is restored from a snapshot after each job.
import { start } from "../../python/start.ts";
import type { AbortReason, PoolConfig } from "./pool.ts";
import { Forbidden, Seal } from "./seal.ts";

interface WasmExports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  PyRun_SimpleString(code: number): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
}

// Memory never shrinks, and wiping much of it after every job would be slow.
const MAX_GROWTH_BYTES = 100e6;
const seal = new Seal();

async function sealedPython(): Promise<WasmExports> {
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  let python: WasmExports | undefined;
  const intercept = async (module: WebAssembly.Module, imports?: WebAssembly.Imports) => {
    if (python || !imports?.wasi_snapshot_preview1) return instantiate(module, imports);
    seal.wrapImports(imports);
    const instance = await instantiate(module, imports);
    python = instance.exports as unknown as WasmExports;
    return instance;
  };
  Object.assign(WebAssembly, { instantiate: intercept });
  await start(() => {});
  if (!python) throw new Error("Python started without its seal.");
  seal.memory = python.memory;
  return python;
}

function run(python: WasmExports, code: string): void {
  const bytes = new TextEncoder().encode(`${code}\0`);
  const address = python.malloc(bytes.length) >>> 0;
  new Uint8Array(python.memory.buffer).set(bytes, address);
  if (python.PyRun_SimpleString(address) !== 0) throw new Error("Python raised an error.");
}

async function prepare({ inside, exercises }: PoolConfig): Promise<void> {
  const python = await sealedPython();
  // A JSON string is a Python string too.
  const quote = JSON.stringify;
  run(python, `exec(${quote(inside)}, inside := {"__name__": "inside"})`);
  run(python, `inside["prepare"](${quote(exercises)})`);
  const snapshot = new Uint8Array(python.memory.buffer).slice();
  const stack = python.emscripten_stack_get_current();

  self.onmessage = ({ data: job }) => {
    let ended: AbortReason = "";
    let text = "";
    try {
      text = seal.runSealed(() => run(python, `inside["serve"](${quote(quote(job))})`));
    } catch (error) {
      ended = error instanceof Forbidden ? "forbidden" : "crash";
    }
    const memory = new Uint8Array(python.memory.buffer);
    const needsRestart = memory.length > snapshot.length + MAX_GROWTH_BYTES;
    postMessage({ ended, text, needsRestart });
    if (needsRestart) return close();
    memory.set(snapshot);
    memory.fill(0, snapshot.length);
    python._emscripten_stack_restore(stack);
  };
}

self.onmessage = ({ data }) =>
  prepare(data).then(
    () => postMessage({}),
    (error) => postMessage({ failure: String(error?.stack ?? error) }),
  );
