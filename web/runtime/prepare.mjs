// Makes the folder that holds Python for the browser, unless it is already up to date.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";

const PYODIDE = "node_modules/pyodide";
const PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"];

/** Returns the folder's name, which changes with its contents so that browsers may keep it. */
export async function prepareRuntime(site) {
  const recipe = ["wheels.txt", "pack.py", "sitecustomize.py", "prepare.mjs"].map((name) =>
    fs.readFileSync(`runtime/${name}`, "utf8"),
  );
  const hash = createHash("sha256").update([version, ...recipe].join());
  const name = `python-${hash.digest("hex").slice(0, 10)}`;
  const out = join(site, name);
  // Outside node_modules, which `npm ci` empties: the benchmarks use the stock NumPy too.
  const wheels = `.wheel_cache/${name}`;
  if (fs.existsSync(join(out, "pyodide.js")) && fs.existsSync(wheels)) return name;

  const pip = ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", ...PLATFORM];
  execFileSync(
    process.env.PYTHON ?? "python3",
    [...pip, "-r", "runtime/wheels.txt", "-d", wheels],
    {
      stdio: "inherit",
    },
  );

  // It starts as a page's Python will, to learn what that imports.
  const python = await loadPyodide({
    fsInit: (FS, { sitePackages }) => FS.writeFile(`${sitePackages}/sitecustomize.py`, recipe[2]),
  });
  for (const folder of ["/wheels", `/${name}`]) python.FS.mkdir(folder);
  python.FS.writeFile("/stdlib", fs.readFileSync(join(PYODIDE, "python_stdlib.zip")));
  for (const wheel of fs.readdirSync(wheels)) {
    python.FS.writeFile(`/wheels/${wheel}`, fs.readFileSync(join(wheels, wheel)));
  }
  python.runPython(`${recipe[1]}\nmain(Path("/stdlib"), Path("/wheels"), Path("/${name}"))`);

  fs.mkdirSync(out, { recursive: true });
  for (const file of python.FS.readdir(`/${name}`).filter((file) => file.endsWith(".pack"))) {
    fs.writeFileSync(join(out, file), python.FS.readFile(`/${name}/${file}`));
  }
  // A browser refuses a module from a host that does not know the ending .mjs.
  for (const file of ["pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide.mjs"]) {
    fs.copyFileSync(join(PYODIDE, file), join(out, file.replace(".mjs", ".js")));
  }
  return name;
}

/** The page installs nothing from Pyodide's catalogue, so it needs only the version record. */
export function pyodideLock() {
  const { info } = JSON.parse(fs.readFileSync(join(PYODIDE, "pyodide-lock.json"), "utf8"));
  return JSON.stringify({ info, packages: {} });
}
