"""Times the commands that build the book, on a copy of it.

python -m benchmarks.building
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat

from benchmarks.report import print_table
from logitlab.publish.paths import BOOK

REPEATS = 5


def timed(book: Path, *words: str) -> tuple[float, int]:
    """The seconds that a command takes, and the number of notebooks that it runs."""
    command = [sys.executable, "-m", "logitlab", *words, "--book", str(book)]
    start = time.perf_counter()
    printed = subprocess.run(command, cwd=book, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, printed.count("Running ")


def after_a_sentence(book: Path, page: Path) -> tuple[float, int]:
    """Add a sentence to a page, time the build, and check that the site shows it."""
    sentence = "This sentence is new."
    if page.suffix == ".md":
        page.write_text(f"{page.read_text('utf-8')}\n{sentence}\n", encoding="utf-8")
    else:
        notebook = nbformat.read(page, as_version=4)
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        prose[-1].source += f"\n\n{sentence}"
        nbformat.write(notebook, page)
    result = timed(book, "build")
    built = book / "_build/html" / page.relative_to(book).with_suffix(".html")
    if sentence not in built.read_text("utf-8"):
        raise AssertionError(f"{built} lacks the new sentence.")
    return result


def row(label: str, *runs: tuple[float, int]) -> list[str]:
    seconds, notebooks = zip(*runs, strict=True)
    return [label, f"{median(seconds):.1f} s", f"{max(seconds):.1f} s", str(max(notebooks))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder)
        shutil.copytree(BOOK / "chapters", book / "chapters")
        for name in ("_config.yml", "_toc.yml"):
            shutil.copy(BOOK / name, book)
        rows = [row("`logitlab build`, from nothing", timed(book, "build"))]
        rows.append(row("Nothing changed", *(timed(book, "build") for _ in range(REPEATS))))
        pages = [*sorted(book.glob("chapters/*.ipynb")), book / "chapters/reference/refresher.md"]
        edits = (after_a_sentence(book, page) for page in pages)
        rows.append(row("One sentence added, to each chapter in turn", *edits))
        chapter = book / "chapters/02-sigmoid.ipynb"
        chapter.write_bytes(chapter.read_bytes().replace(b"share.round(2)", b"share.round(3)"))
        rows.append(row("One chapter's code changed", timed(book, "build")))
        rows.append(row("`logitlab kit`, after a build", timed(book, "kit", "--out", "kit")))
    print_table(["Build", "Median", "Slowest", "Notebooks run"], rows)


if __name__ == "__main__":
    main()
