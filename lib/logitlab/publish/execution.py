"""Runs a notebook, and remembers the outputs until something that it depends on changes."""

import hashlib
import json
import re
import sys
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from logitlab.book import Chapter
from logitlab.publish.paths import PACKAGE
from logitlab.publish.typeset import narrow_figures

CELL_SECONDS = 300
# A chapter depends on none of these, but for the lessons that it names.
APART = ("assets", "course", "book", "publish", "grading", "cli", "lessons")


def fingerprint(paths: Iterable[Path], *texts: str) -> str:
    """Changes with any of these files of the library, and with the texts."""
    digest = hashlib.sha256(json.dumps(texts).encode())
    for path in sorted(paths):
        digest.update(path.relative_to(PACKAGE).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def run(chapter: Chapter) -> NotebookNode:
    """Its notebook with fresh outputs, from this very Python, working in an empty folder."""
    # With no folders to search, "python3" can only mean the interpreter that is running.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            chapter.notebook(),
            kernel,
            timeout=CELL_SECONDS,
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
            extra_arguments=["--log-level=ERROR", f"--ext={narrow_figures.__name__}"],
        )
        return client.execute(cwd=folder, cleanup_kc=True)


def executed(chapter: Chapter, cache_folder: Path) -> Chapter:
    """The chapter with all its outputs, which is run only if they are not in the cache."""
    notebook = chapter.notebook()
    code = _code_cells(notebook)
    sources = [cell.source for cell in code]
    tools = [sys.version, version("numpy"), version("matplotlib")]
    key = fingerprint(_depends_on(chapter, sources), *tools, *sources)
    saved = cache_folder / f"{chapter.stem}.{key[:16]}.json"
    if not saved.exists():
        print(f"Running {chapter.stem}.ipynb", flush=True)
        outputs = [cell.outputs for cell in _code_cells(run(chapter))]
        cache_folder.mkdir(parents=True, exist_ok=True)
        for stale in cache_folder.glob(f"{chapter.stem}.*"):
            stale.unlink()
        partial = saved.with_suffix(".part")
        partial.write_text(json.dumps(outputs), encoding="utf-8")
        partial.replace(saved)
    for cell, outputs in zip(code, json.loads(saved.read_text(encoding="utf-8")), strict=True):
        cell.outputs = nbformat.from_dict(outputs)
    return Chapter.of_notebook(chapter.stem, notebook)


def _depends_on(chapter: Chapter, sources: list[str]) -> set[Path]:
    """The shared library, the chapter's own lessons, and any that its cells' own code imports.

    Items are drawn from their definitions, not from outputs, so what they borrow does not count.
    """
    every = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".csv", ".html")]
    files = {path for path in every if path.relative_to(PACKAGE).parts[0] not in APART}
    files.add(Path(narrow_figures.__file__).resolve())  # it runs in the kernel
    texts = list(sources)
    while texts:
        for topic in re.findall(r"lessons(?:\.| import )(\w+)", texts.pop()):
            found = {path for path in every if path.is_relative_to(PACKAGE / "lessons" / topic)}
            texts += [path.read_text(encoding="utf-8") for path in found - files]
            files |= found
    return files | {p for p in every if p.is_relative_to(PACKAGE / "lessons" / chapter.topic)}


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
