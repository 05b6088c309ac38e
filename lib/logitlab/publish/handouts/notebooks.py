"""A chapter as a notebook that stands outside the book, without its teaching marks."""

from collections.abc import Collection, Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from logitlab.book import Chapter
from logitlab.book.blocks import Prose, Solutions
from logitlab.book.links import rewrite_links
from logitlab.publish.handouts.wheel import release, wheel_name, wheel_version, write_wheel

FIRST_CELL = """\
# Run this cell first. It installs the course's library from the file
#     {wheel}
# which must be in the same folder as this notebook.
# {where}
# After the first install, reload this browser tab, so that the sliders can appear.
#
# No Jupyter yet? With Python 3.11 or newer, type these in a terminal, in that folder:
#     python -m venv .venv          (on macOS and Linux it may be called python3)
#     source .venv/bin/activate     (on Windows: .venv\\Scripts\\activate)
#     python -m pip install jupyterlab
#     python -m jupyterlab
from importlib.metadata import distributions

installed = {{package.version for package in distributions(name="logitlab")}}
if not installed & {{"{version}", "{release}"}}:
    %pip install --quiet "./{wheel}[notebook]"\
"""
ON_THE_SITE = "On the course's site, its link is under the chapter's title."


def handout(chapter: Chapter, solutions: Solutions, beside: Collection[str]) -> NotebookNode:
    """`beside` names the notebooks that share its folder, which are all that it can link to."""

    def plain(text: str, file: str) -> str | None:
        if file.endswith(".md"):
            return f"{text} in the book"
        return None if Path(file).stem in beside else text

    notebook = chapter.notebook()
    for block, cell in zip(chapter.blocks, notebook.cells, strict=True):
        cell.metadata.pop("logitlab", None)
        cell.source = block.handed_out(solutions)
        if isinstance(block, Prose):
            cell.source = rewrite_links(cell.source, plain)
        else:
            cell.outputs, cell.execution_count = [], None
    return notebook


def write_handouts(
    folder: Path, chapters: Sequence[Chapter], solutions: Solutions, as_a_set: bool
) -> None:
    """The notebooks and their wheel. Unless they travel `as_a_set`, each must stand alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for earlier in [*folder.glob("*.ipynb"), *folder.glob("logitlab-*.whl")]:
        earlier.unlink()
    write_wheel(folder)
    source = FIRST_CELL.format(
        wheel=wheel_name(),
        version=wheel_version(),
        release=release(),
        where="It came with this set of notebooks." if as_a_set else ON_THE_SITE,
    )
    beside = [chapter.stem for chapter in chapters if as_a_set]
    for chapter in chapters:
        notebook = handout(chapter, solutions, beside)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(source, id="install-logitlab"))
        nbformat.write(notebook, folder / f"{chapter.stem}.ipynb")
