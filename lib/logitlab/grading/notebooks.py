"""Finds each exercise's code in a saved notebook. The cells are read, and never run."""

import ast
import json
import re
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from logitlab.practice import find_exercise
from logitlab.practice.exercises import SourceAnswer, earlier_exercises
from logitlab.practice.exercises.answers import is_starter
from logitlab.practice.items import Exercise
from logitlab.practice.record import Record, RecordError, Work, read_notebook

LONGEST_CODE = 50_000
CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["']\s*,\s*(\w+)\s*\).*$""", re.MULTILINE)
TASK = re.compile(r"""^exercise\(\s*["']([\w-]+)["']""", re.MULTILINE)
STAR_IMPORT = re.compile(r"from (math|numpy[\w.]*|logitlab) import \*")
MAGIC = re.compile(r"^[%!].*$", re.MULTILINE)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    text: str
    binds: set[str]
    needs: set[str]


def read_saved_notebook(content: bytes) -> Record:
    """Its record of attempts, with the code as it was saved, whether or not it was checked."""
    work = dict(read_notebook(content).work)
    cells = _code_cells(content)
    statements = [_statements(cell) for cell in cells]
    for name, (place, function) in _answer_cells(cells).items():
        exercise = find_exercise(name)
        if statements[place] is None:
            code = CHECK.sub("", cells[place]).strip()  # the checker will say what is wrong
        else:
            above = [one for cell in statements[: place + 1] for one in cell or ()]
            code = _program(exercise, function, above)
        if code and not is_starter(SourceAnswer(exercise, code)):
            key = "exercise", name
            work[key] = replace(work.get(key, Work(*key)), code=code)
    return Record(work)


def _answer_cells(cells: Sequence[str]) -> dict[str, tuple[int, str]]:
    """For each exercise, the function that is checked last, or else the one below its task."""
    checked, unchecked, current = {}, {}, None
    for place, cell in enumerate(cells):
        with suppress(ValueError):  # no such exercise
            if task := TASK.search(cell):
                current = find_exercise(task[1])
        if current and re.search(rf"^def {current.function}\b", cell, re.MULTILINE):
            unchecked[current.name] = place, current.function
        for name, function in CHECK.findall(cell):
            with suppress(ValueError):
                checked[find_exercise(name).name] = place, function
    return unchecked | checked


def _code_cells(content: bytes) -> list[str]:
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError):
        raise RecordError("This notebook is damaged.") from None
    return [MAGIC.sub("", source) for source in sources if len(source) <= LONGEST_CODE]


def _program(exercise: Exercise, function: str, above: Sequence[Statement]) -> str:
    """The function, after the latest imports, constants and helpers that it needs."""
    given = {"np", *(earlier.function for earlier in earlier_exercises(exercise))}
    given.discard(function)
    wanted, chosen = {function}, set[int]()
    latest = {name: place for place, one in enumerate(above) for name in one.binds}
    while wanted:
        given.add(name := wanted.pop())
        if name in latest:
            chosen.add(latest[name])
            wanted |= above[latest[name]].needs - given
    if chosen:
        chosen.update(place for place, one in enumerate(above) if STAR_IMPORT.fullmatch(one.text))
    texts = [above[place].text for place in sorted(chosen)]
    if texts and function != exercise.function:
        texts.append(f"{exercise.function} = {function}")
    return "\n\n\n".join(texts)


def _statements(cell: str) -> list[Statement] | None:
    with suppress(*UNPARSABLE):
        lines = re.split(r"\r\n?|\n", cell)
        return [_statement(node, lines) for node in ast.parse(cell).body]
    return None


def _statement(node: ast.stmt, lines: Sequence[str]) -> Statement:
    first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
    is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
    text = "\n".join(lines[first - 1 : node.end_lineno]) if is_definition else ast.unparse(node)
    table = symtable.symtable(text, "cell", "exec")
    bound = (one for one in table.get_symbols() if one.is_assigned() or one.is_imported())
    return Statement(text, {one.get_name() for one in bound}, set(_global_names(table)))


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    symbols = table.get_symbols()
    yield from (one.get_name() for one in symbols if one.is_global() and one.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)
