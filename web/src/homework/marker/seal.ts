/**
 * WebAssembly can affect the world only through the functions that it imports. This wraps all
 * of Python's imports, and while a job runs it allows only the harmless ones.
 */

// biome-ignore lint/suspicious/noExplicitAny: they take numbers, big integers and references
type WasmImport = (...values: any[]) => unknown;

const MAX_MEMORY_BYTES = 600e6;
const MAX_REPLY = 8e6; // bytes
const MAX_OPEN_FILES = 64;
const EPERM = 63;
const WRITE_FLAGS = 0o3 | 0o100 | 0o1000; // O_ACCMODE, O_CREAT, O_TRUNC
const STDOUT = 1;
const FIRST_FILE_DESCRIPTOR = 3;

/** Clocks, random bytes, calls within Python, and looking at its own files, which are in memory. */
const HARMLESS_NAMES = [
  "clock_(time|res)_get|emscripten_(get|date)_now|_(tzset|localtime|gmtime|mktime|timegm)_js",
  "random_get|environ_(sizes_)?get|emscripten_get_heap_max",
  "_PyEM_TrampolineCall_JS|_Py_CheckEmscriptenSignals_Helper|_try_fcntl64",
  "__syscall_(l?stat64|newfstatat|faccessat|getcwd|readlinkat)",
];
const HARMLESS = new RegExp(`^(${HARMLESS_NAMES.join("|")})$`);
const READS_OPEN_FILE = /^(fd_(read|pread|seek|fdstat_get)|__syscall_(fstat64|getdents64))$/;

export class Forbidden extends Error {}

export class Seal {
  memory!: WebAssembly.Memory;
  private isSealed = false;
  private reply: number[] = [];
  private readonly open = new Set<number>();
  private closeFile!: WasmImport;

  /** Changes them in place, since NumPy's machine code is linked to these same objects later. */
  wrapImports(imports: WebAssembly.Imports): void {
    for (const module of new Set([imports.env, imports.wasi_snapshot_preview1])) {
      for (const [name, original] of Object.entries(module ?? {})) {
        if (typeof original !== "function" || HARMLESS.test(name) || isWasm(original)) continue;
        const sealed = this.restrict(name, original as WasmImport);
        const wrapper: WasmImport = (...values) => (this.isSealed ? sealed : original)(...values);
        Object.assign(module ?? {}, { [name]: Object.assign(wrapper, original) });
      }
    }
  }

  /** Runs a job, and returns what it wrote as its reply. */
  runSealed(job: () => void): string {
    this.isSealed = true;
    try {
      job();
      return new TextDecoder().decode(Uint8Array.from(this.reply));
    } finally {
      this.isSealed = false;
      this.reply = [];
      for (const file of this.open) this.closeFile(file);
      this.open.clear();
    }
  }

  private restrict(name: string, original: WasmImport): WasmImport {
    const refusal = name.startsWith("fd_") ? EPERM : -EPERM;
    if (READS_OPEN_FILE.test(name)) {
      return (file, ...rest) => (this.open.has(file) ? original(file, ...rest) : refusal);
    }
    switch (name) {
      case "emscripten_resize_heap":
        return (size) => size >>> 0 <= MAX_MEMORY_BYTES && original(size);
      case "__syscall_openat":
        return (folder, path, flags, mode) => {
          if (flags & WRITE_FLAGS || this.open.size >= MAX_OPEN_FILES) return refusal;
          const file = original(folder, path, flags, mode) as number;
          if (file >= FIRST_FILE_DESCRIPTOR) this.open.add(file);
          return file;
        };
      case "fd_close":
        this.closeFile = original;
        return (file) => (this.open.delete(file) ? original(file) : refusal);
      case "__syscall_fcntl64": // Python sets a flag on each file that it opens
        return () => 0;
      case "fd_write":
        return (file, iovecs, count, written) => this.write(file, iovecs, count, written);
    }
    if (/^(__syscall|fd)_/.test(name)) return () => refusal;
    return () => {
      throw /exit|abort|assert/.test(name) ? new Error(name) : new Forbidden(name);
    };
  }

  /** Collects standard output as the job's reply, and drops what is written to any other file. */
  private write(file: number, iovecs: number, count: number, written: number): number {
    const view = new DataView(this.memory.buffer);
    let total = 0;
    for (let at = iovecs >>> 0; count-- > 0; at += 8) {
      const [start, length] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
      total += length;
      if (file !== STDOUT) continue;
      if (this.reply.length + length > MAX_REPLY) throw new RangeError("The reply is too long");
      for (const byte of new Uint8Array(view.buffer, start, length)) this.reply.push(byte);
    }
    view.setUint32(written >>> 0, total, true);
    return 0;
  }
}

/** Pyodide imports two tiny WebAssembly functions, which touch nothing, and are named by number. */
const isWasm = (original: { name: string }) => /^\d+$/.test(original.name);
