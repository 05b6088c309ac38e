/**
 * WebAssembly can affect the world only through the functions that it imports. This stands in
 * front of every one of Python's, and while a job runs it lets through only the harmless few.
 */

// biome-ignore lint/suspicious/noExplicitAny: they take numbers, big integers and references
type Import = (...values: any[]) => unknown;

const MOST_MEMORY = 600e6;
const MOST_REPLY = 8e6;
const MOST_OPEN = 64;
const NOT_PERMITTED = 63;
const WRITING = 0o3 | 0o100 | 0o1000;
const REPLY = 1;
const FIRST_FILE = 3;

/** Clocks, random bytes, calls within Python, and looking at its own files, which are in memory. */
const HARMLESS = new RegExp(
  `^(${[
    "clock_(time|res)_get|emscripten_(get|date)_now|_(tzset|localtime|gmtime|mktime|timegm)_js",
    "random_get|environ_(sizes_)?get|emscripten_get_heap_max",
    "_PyEM_TrampolineCall_JS|_Py_CheckEmscriptenSignals_Helper|_try_fcntl64",
    "__syscall_(l?stat64|newfstatat|faccessat|getcwd|readlinkat)",
  ].join("|")})$`,
);
const READS_OPEN_FILE = /^(fd_(read|pread|seek|fdstat_get)|__syscall_(fstat64|getdents64))$/;

export class Forbidden extends Error {}

export class Seal {
  memory!: WebAssembly.Memory;
  private closed = false;
  private reply: number[] = [];
  private readonly open = new Set<number>();
  private closeFile!: Import;

  /** In place, since NumPy's machine code is linked to these same objects later. */
  guard(imports: WebAssembly.Imports): void {
    for (const module of new Set([imports.env, imports.wasi_snapshot_preview1])) {
      for (const [name, real] of Object.entries(module ?? {})) {
        if (typeof real !== "function" || HARMLESS.test(name) || isWasm(real)) continue;
        const sealed = this.whileClosed(name, real as Import);
        const either: Import = (...values) => (this.closed ? sealed : real)(...values);
        Object.assign(module ?? {}, { [name]: Object.assign(either, real) });
      }
    }
  }

  /** Runs a job, and returns what it wrote as its reply. */
  during(job: () => void): string {
    this.closed = true;
    try {
      job();
      return new TextDecoder().decode(Uint8Array.from(this.reply));
    } finally {
      this.closed = false;
      this.reply = [];
      for (const file of this.open) this.closeFile(file);
      this.open.clear();
    }
  }

  private whileClosed(name: string, real: Import): Import {
    const refusal = name.startsWith("fd_") ? NOT_PERMITTED : -NOT_PERMITTED;
    if (READS_OPEN_FILE.test(name)) {
      return (file, ...rest) => (this.open.has(file) ? real(file, ...rest) : refusal);
    }
    switch (name) {
      case "emscripten_resize_heap":
        return (size) => size >>> 0 <= MOST_MEMORY && real(size);
      case "__syscall_openat":
        return (folder, path, flags, mode) => {
          if (flags & WRITING || this.open.size >= MOST_OPEN) return refusal;
          const file = real(folder, path, flags, mode) as number;
          if (file >= FIRST_FILE) this.open.add(file);
          return file;
        };
      case "fd_close":
        this.closeFile = real;
        return (file) => (this.open.delete(file) ? real(file) : refusal);
      case "__syscall_fcntl64": // Python sets a flag on each file that it opens
        return () => 0;
      case "fd_write":
        return (file, pieces, count, written) => this.write(file, pieces, count, written);
    }
    if (/^(__syscall|fd)_/.test(name)) return () => refusal;
    return () => {
      throw /exit|abort|assert/.test(name) ? new Error(name) : new Forbidden(name);
    };
  }

  /** What goes to any other file is dropped. */
  private write(file: number, pieces: number, count: number, written: number): number {
    const view = new DataView(this.memory.buffer);
    let total = 0;
    for (let at = pieces >>> 0; count-- > 0; at += 8) {
      const [start, length] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
      total += length;
      if (file !== REPLY) continue;
      if (this.reply.length + length > MOST_REPLY) throw new RangeError("The reply is too long");
      for (const byte of new Uint8Array(view.buffer, start, length)) this.reply.push(byte);
    }
    view.setUint32(written >>> 0, total, true);
    return 0;
  }
}

/** Pyodide imports two tiny WebAssembly functions, which touch nothing, and are named by number. */
const isWasm = (real: { name: string }) => /^\d+$/.test(real.name);
