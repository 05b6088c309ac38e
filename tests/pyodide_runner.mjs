// Runs a Python script under the very files that the site serves.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "../web/node_modules/fflate/esm/index.mjs";
import { loadPyodide } from "../web/node_modules/pyodide/pyodide.mjs";

const [runtime, library, script] = process.argv.slice(2);
const read = (pack) =>
  gunzipSync(readFileSync(join(pack.startsWith("python-") ? dirname(runtime) : library, pack)));
const stdLibURL = join(library, "stdlib.zip");
writeFileSync(stdLibURL, read(`${basename(runtime)}/stdlib.pack`));
const python = await loadPyodide({ stdLibURL });

function unpack(pack) {
  for (const [name, data] of Object.entries(unzipSync(new Uint8Array(read(pack))))) {
    python.FS.mkdirTree(dirname(`/packages/${name}`));
    python.FS.writeFile(`/packages/${name}`, data);
  }
}

try {
  unpack(`${basename(runtime)}/numpy.pack`);
  unpack("library.pack");
  const boot = readFileSync(new URL("../web/runtime/boot.py", import.meta.url), "utf8");
  python.runPython(`${boot}\nstart`, { globals: python.toPy({}) })(unpack);
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
