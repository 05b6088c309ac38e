"""The code cells of a saved notebook, and which of them answers each exercise."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from logitlab.grading.plain_python import without_magics
from logitlab.practice import find_exercise
from logitlab.practice.cells.syntax import name_of, parse
from logitlab.practice.record import RecordError

MAX_CODE_LENGTH = 50_000
# Only for a cell with a syntax error, which has no syntax tree.
CALL_OR_DEF = re.compile(r"^((?:exercise|check)\([^()]*\))|^(def +\w+)", re.MULTILINE)


class CodeCell(NamedTuple):
    source: str
    has_output: bool


class CellCall(NamedTuple):
    """A call such as `check(name, function)`. `item` is "" unless the name is written out."""

    called: str
    item: str
    function: str


def code_cells(content: bytes) -> list[CodeCell]:
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (KeyError, TypeError):
        raise RecordError("This notebook is damaged.") from None
    return [
        CodeCell(without_magics(source), bool(cell.get("outputs")))
        for cell, source in zip(cells, sources, strict=True)
        if len(source) <= MAX_CODE_LENGTH
    ]


def answer_cells(cells: Sequence[CodeCell]) -> dict[str, tuple[int, str]]:
    """Each exercise's cell and function: the last one checked, or else the one below its task."""
    checked, unchecked, current = {}, {}, None
    for index, cell in enumerate(cells):
        nodes = _top_level(cell.source)
        for call in _calls(nodes):
            with suppress(ValueError):  # no such exercise
                if call.called == "exercise":
                    current = find_exercise(call.item)
                elif call.called == "check" and call.function:
                    checked[find_exercise(call.item).name] = index, call.function
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        if current and current.function in defined:
            unchecked[current.name] = index, current.function
    return unchecked | checked


def calls_with_no_output(cells: Sequence[CodeCell]) -> list[CellCall]:
    sources = (cell.source for cell in cells if not cell.has_output)
    return [call for source in sources for call in _calls(_top_level(source))]


def _calls(statements: Sequence[ast.stmt]) -> Iterator[CellCall]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        given = dict(zip(("name", "function"), call.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        name, called = given.get("name"), name_of(call.func)
        item = str(name.value) if isinstance(name, ast.Constant) else ""
        is_check = called == "check" and "function" in given
        yield CellCall(called, item, ast.unparse(given["function"]) if is_check else "")


def _top_level(cell: str) -> list[ast.stmt]:
    """The cell's statements. If it has a syntax error, its calls and empty copies of its `def`s."""
    if statements := parse(cell).body:
        return statements
    pieces = [call or f"{header}(): ..." for call, header in CALL_OR_DEF.findall(cell)]
    return [node for piece in pieces for node in parse(piece).body]
