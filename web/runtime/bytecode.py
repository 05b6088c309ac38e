"""Runs inside Pyodide, and compiles the part of the library that a first frame waits for.

Each file records its source's hash, so Python passes over one whose source has since been edited.
"""

from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZipFile, ZipInfo

FIRST_FRAME = (
    "*.py",
    "datasets/*.py",
    "estimator/*.py",
    "explorers/*.py",
    "lessons/__init__.py",
    "lessons/*/explorers.py",
    "lessons/*/explorers/*.py",
)


def main(library: Path, out: Path) -> None:
    with ZipFile(out, "w") as archive:
        for source in sorted(path for pattern in FIRST_FRAME for path in library.glob(pattern)):
            # A file with a syntax error is left for the book's build to report.
            if compile(
                str(source), "/tmp/one", invalidation_mode=PycInvalidationMode.CHECKED_HASH, quiet=2
            ):
                name = cache_from_source(source.relative_to(library))
                archive.writestr(ZipInfo(name), Path("/tmp/one").read_bytes())
