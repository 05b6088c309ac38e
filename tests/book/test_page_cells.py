"""A cell with "Edit and run" must print in the browser's Python what the page shows under it."""

import pytest

from logitlab.book.blocks import Code
from tests.contents import COURSE
from tests.practice.page_cells import run_in_the_page


@pytest.fixture(scope="module")
def results():
    runs = ([cell.source for cell in chapter.of(Code)] for chapter in COURSE.chapters)
    stems = [chapter.stem for chapter in COURSE.chapters]
    return dict(zip(stems, run_in_the_page(*runs), strict=True))


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.stem)
def test_runnable_cells_print_the_same_in_pyodide(chapter, results):
    for cell, result in zip(chapter.of(Code), results[chapter.stem], strict=True):
        texts = (output.get("text") or output.data["text/plain"] for output in cell.outputs)
        stored = "".join(texts).rstrip("\n")
        assert result == {"printed": stored, "warnings": [], "needs_restart": False}, cell.id
