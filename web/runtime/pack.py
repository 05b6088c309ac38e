"""Runs inside Pyodide, and repacks Python and its packages to start quickly in a page.

The first two packs hold what every explorer imports, and `boot.py` fetches the others on demand.
Modules that a page is likely to import are compiled, which halves the wait. The others stay
source, which is smaller. What no learner can use in a browser is left out.
"""

import gzip
import importlib
import json
import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

START_UP = "numpy numpy.typing base64 csv html dataclasses json pkgutil"
START_UP += " importlib.readers importlib.resources._adapters"
# Each of these packs holds what its imports add to those before it.
LATER = {
    "random": "numpy.random",
    "masked": "numpy.ma",
    "common": "ast decimal difflib fractions hashlib heapq locale pprint statistics string"
    " encodings.utf_8_sig",
}
UNUSED = re.compile(
    r"/(tests|f2py|distutils|include|_examples|_pyinstaller|lib/pkgconfig)/"
    r"|\.(pyi|pxd|a|ini)$|_tests\.cpython|dist-info/RECORD"
)
Files = dict[str, bytes]


def contents(archive: Path) -> Files:
    with ZipFile(archive) as files:
        names = [name for name in files.namelist() if not name.endswith("/")]
        return {name: files.read(name) for name in names if not UNUSED.search(name)}


def take_imported(modules: str, files: Files) -> Files:
    """Import the modules, and move every file that is now in use out of `files`, compiled."""
    for module in modules.split():
        importlib.import_module(module)
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    taken = {}
    for name in {re.sub(r"^.*packages/|^.*\.zip/", "", path) for path in paths} & files.keys():
        data = files.pop(name)
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True)
            name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        taken[name] = data
    return taken


def packed(files: Files) -> bytes:
    """One gzip stream over a stored zip is smaller than a zip, and browsers unpack it natively."""
    stored = BytesIO()
    with ZipFile(stored, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data)
    return gzip.compress(stored.getvalue(), mtime=0)


def main(stdlib: Path, wheels: Path, out: Path) -> None:
    others = {wheel.name.partition("-")[0]: wheel for wheel in wheels.iterdir()}
    numpy = others.pop("numpy")
    ZipFile(numpy).extractall("/packages")
    sys.path.append("/packages")
    files = contents(stdlib) | contents(numpy)
    files["sitecustomize.py"] = Path(sys.modules["sitecustomize"].__file__ or "").read_bytes()
    first = take_imported(START_UP, files)
    later = {name: take_imported(modules, files) for name, modules in LATER.items()}
    later["rest"] = files
    later |= {name: contents(wheel) for name, wheel in others.items()}

    index = [
        {"name": name, "file": f"{out.name}/{name}.pack", "holds": sorted(held)}
        for name, held in later.items()
    ]
    packs = {
        "stdlib": {name: data for name, data in first.items() if not name.startswith("numpy")},
        "numpy": {name: data for name, data in first.items() if name.startswith("numpy")}
        | {"runtime.packs.json": json.dumps(index).encode()},
    }
    for name, held in (packs | later).items():
        (out / f"{name}.pack").write_bytes(packed(held))
