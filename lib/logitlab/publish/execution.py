"""Runs a notebook, and remembers the outputs until its code or the library changes."""

import copy
import hashlib
import json
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from logitlab.publish.chapter import Chapter
from logitlab.publish.paths import PACKAGE

CELL_SECONDS = 300


@cache
def library_hash() -> str:
    """Changes with any source or data file of the library, and with what runs it."""
    digest = hashlib.sha256(f"{sys.version} {version('numpy')} {version('matplotlib')}".encode())
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE)
        if path.suffix in (".py", ".csv") and name.parts[0] not in ("assets", "course"):
            digest.update(name.as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def run(chapter: Chapter) -> Chapter:
    """A copy with fresh outputs, from this very Python, working in an empty folder."""
    notebook = copy.deepcopy(chapter.notebook)
    # With no folders to search, "python3" can only mean the interpreter that is running.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            kernel,
            timeout=CELL_SECONDS,
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
            extra_arguments=["--log-level=ERROR"],
        )
        client.execute(cwd=folder, cleanup_kc=True)
    return Chapter(chapter.stem, notebook)


def executed(chapter: Chapter, cache_folder: Path) -> Chapter:
    """The chapter with all its outputs, which is run only if they are not in the cache."""
    notebook = copy.deepcopy(chapter.notebook)
    code = _code_cells(notebook)
    key = hashlib.sha256(json.dumps([library_hash(), [c.source for c in code]]).encode())
    saved = cache_folder / f"{chapter.stem}.{key.hexdigest()[:16]}.json"
    if not saved.exists():
        print(f"Running {chapter.stem}.ipynb", flush=True)
        outputs = [cell.outputs for cell in _code_cells(run(chapter).notebook)]
        cache_folder.mkdir(parents=True, exist_ok=True)
        for stale in cache_folder.glob(f"{chapter.stem}.*"):
            stale.unlink()
        partial = saved.with_suffix(".part")
        partial.write_text(json.dumps(outputs), encoding="utf-8")
        partial.replace(saved)
    for cell, outputs in zip(code, json.loads(saved.read_text(encoding="utf-8")), strict=True):
        cell.outputs = nbformat.from_dict(outputs)
    return Chapter(chapter.stem, notebook)


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
