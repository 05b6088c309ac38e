"""The first code that the page's Python runs. It unpacks each later pack when it is first imported.

A pack's index, `*.packs.json`, is written by `pack.py` or by the site's build.
"""

import gc
import json
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

PACKAGES = "/packages"


class PackFinder:
    def __init__(self, unpack: Callable[[str], None]) -> None:
        self.unpack = unpack
        self.unpacked: set[str] = set()
        self.pack_of = {
            path.partition(".")[0].removesuffix("/__init__").replace("/", "."): pack["file"]
            for index in Path(PACKAGES).glob("*.packs.json")
            for pack in json.loads(index.read_bytes())
            for path in pack["holds"]
            if path.endswith((".py", ".pyc", ".so"))
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.pack_of:
            return None
        if (pack := self.pack_of[name]) not in self.unpacked:
            self.unpack(pack)
            self.unpacked.add(pack)
            # `importlib.invalidate_caches` would itself import modules from a later pack.
            for folder in [key for key in sys.path_importer_cache if key.startswith(PACKAGES)]:
                del sys.path_importer_cache[folder]
        # Its package may lie elsewhere, in the standard library's zip.
        return PathFinder.find_spec(name, ["/".join([PACKAGES, *name.split(".")[:-1]])])


def start(unpack: Callable[[str], None]) -> Callable[[str, str, Any], str]:
    """Returns the function that answers a page's calls."""
    sys.path.insert(0, PACKAGES)
    sys.meta_path.insert(0, PackFinder(unpack))
    sys.dont_write_bytecode = True
    import_module("logitlab")
    # `pack.py` leaves it out, and `from numpy import *` would ask for it.
    import_module("numpy").__all__.remove("f2py")
    # What `sitecustomize.py` did for the start ends here.
    del sys.modules["asyncio"], sys.modules["pyodide.webloop"]
    gc.freeze()
    gc.enable()
    # Bound now, because learners' code may replace anything that it can import.
    load, dump, member = json.loads, json.JSONEncoder().encode, getattr

    def dispatch(target: str, arguments: str, data: Any) -> str:
        module, name = target.split(":")
        extra = {} if data is None else {"data": data.to_bytes()}
        return dump(member(import_module(module), name)(**load(arguments), **extra))

    return dispatch
