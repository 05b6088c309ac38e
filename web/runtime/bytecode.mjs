// Bytecode belongs to one version of Python, so the browser's own has to make it.
import * as fs from "node:fs";
import { loadPyodide } from "pyodide";

export async function compileLibrary(library, out) {
  const python = await loadPyodide();
  python.mountNodeFS("/logitlab", library);
  const script = fs.readFileSync("runtime/bytecode.py", "utf8");
  python.runPython(`${script}\nmain(Path("/logitlab"), Path("/bytecode.zip"))`);
  fs.writeFileSync(out, python.FS.readFile("/bytecode.zip"));
}
