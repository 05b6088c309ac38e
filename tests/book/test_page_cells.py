"""A cell with "Edit and run" must print in the browser's Python what the page shows under it."""

import json

import pytest

from tests.contents import CHAPTERS
from tests.pyodide_runner import run_in_pyodide

RUN_CELLS = """
import contextlib, io, json
printed, names = {}, {}
for name, source in CELLS:
    with contextlib.redirect_stdout(io.StringIO()) as text:
        exec(source, names)
    printed[name] = text.getvalue()
print(json.dumps(printed))
"""


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda c: c.topic)
def test_runnable_cells_print_the_same_in_pyodide(chapter):
    cells = [cell for cell in chapter.blocks if cell.kind == "code"]
    script = f"CELLS = {[(cell.id, cell.source) for cell in cells]!r}{RUN_CELLS}"
    stored = {c.id: "".join(o.get("text", "") for o in c.outputs) for c in cells}
    assert json.loads(run_in_pyodide(script)) == stored
