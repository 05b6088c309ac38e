"""Runs inside Pyodide, and compiles the part of the library that a first frame waits for.

Each file records its source's hash, so Python passes over one whose source has since been edited.
"""

from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from runpy import run_path
from zipfile import ZipFile, ZipInfo


def main(library: Path, out: Path) -> None:
    # Importing it would import NumPy, which this Python lacks.
    packages = run_path(str(library / "packages.py"))
    with ZipFile(out, "w") as archive:
        for source in sorted(library.rglob("*.py")):
            if packages["pack_of"](source.relative_to(library)) not in packages["COMPILED_PACKS"]:
                continue
            # A file with a syntax error is left for the book's build to report.
            if compile(
                str(source), "/tmp/one", invalidation_mode=PycInvalidationMode.CHECKED_HASH, quiet=2
            ):
                name = cache_from_source(source.relative_to(library))
                archive.writestr(ZipInfo(name), Path("/tmp/one").read_bytes())
