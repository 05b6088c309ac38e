"""Finds each exercise's code in a saved notebook. The cells are only read here."""

import ast
import re
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from logitlab.grading.notebook_cells import answer_cells, code_cells
from logitlab.practice import find_exercise
from logitlab.practice.exercises import SourceAnswer, earlier_exercises
from logitlab.practice.exercises.answers import is_starter
from logitlab.practice.items import Exercise
from logitlab.practice.record import Record, Work, read_notebook

MUTATORS = ("append", "extend", "insert", "update", "add", "sort", "reverse", "fill")
# Matched against a statement that has been parsed and written out again.
STAR_IMPORT = re.compile(r"from (math|numpy[\w.]*|logitlab) import \*")
# Only for a cell with a syntax error, which has no syntax tree.
CHECK = re.compile(r"^check\([^()]*\).*$", re.MULTILINE)


class Statement(NamedTuple):
    """A top-level statement, with the global names that it defines and that it uses."""

    text: str
    defines: set[str]
    uses: set[str]
    # Names whose values it may alter in place, as `a[0] = 1` and `a.append(1)` do.
    alters: set[str]


def read_saved_notebook(content: bytes) -> Record:
    """Its record of attempts, with the code that passed `check`, or else that in its cells.

    Each exercise's `state` has all the statements, in case they have to be replayed.
    """
    work = dict(read_notebook(content).work)
    cells = code_cells(content)
    statements = [_statements(cell.source) for cell in cells]
    for name, (index, function) in answer_cells(cells).items():
        exercise, key = find_exercise(name), ("exercise", name)
        saved = work.get(key, Work(*key))
        # Python has no text for some functions, such as those in a cell with `%%time`.
        recorded = _statements(saved.code or "") or []
        if has_passed(saved) and any(exercise.function in one.defines for one in recorded):
            continue
        if statements[index] is None:
            code = CHECK.sub("", cells[index].source).strip()  # the checker reports the error
        else:
            above = [one for cell in statements[: index + 1] if cell for one in cell]
            code = _program(exercise, function, above)
        if code and not is_starter(SourceAnswer(exercise, code)):
            work[key] = replace(saved, code=code)
    state = {"statements": [one.text for cell in statements for one in cell or []]}
    exercises = {
        key: replace(one, state=state) for key, one in work.items() if key[0] == "exercise"
    }
    return Record(work | exercises)


def has_passed(work: Work) -> bool:
    """Whether its last check passed, by its own record."""
    return bool(work.attempts) and work.attempts[-1].verdict == "passed"


def _program(exercise: Exercise, function: str, above: Sequence[Statement]) -> str:
    """The function, after the latest imports, constants and helpers that it needs."""
    if function != exercise.function:
        above = [*above, *(_statements(f"{exercise.function} = {function}") or [])]
    chosen: set[int] = set()
    given = {"np", *(earlier.function for earlier in earlier_exercises(exercise))} - {function}
    # A function reads a name when it is called, and any other statement reads it where it stands.
    wanted = [(exercise.function, len(above))]
    while wanted:
        name, end = wanted.pop()
        for index in reversed(range(end)):
            statement = above[index]
            if name in statement.defines | statement.alters and index not in chosen:
                chosen.add(index)
                end = len(above) if statement.text.startswith(("def ", "@")) else index
                wanted += [(used, end) for used in statement.uses - given]
            if name in statement.defines:
                break
    if chosen:
        chosen.update(index for index, one in enumerate(above) if STAR_IMPORT.fullmatch(one.text))
    return "\n\n\n".join(above[index].text for index in sorted(chosen))


def _statements(cell: str) -> list[Statement] | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        lines = re.split(r"\r\n?|\n", cell)
        return [_statement(node, lines) for node in ast.parse(cell).body]
    return None


def _statement(node: ast.stmt, lines: Sequence[str]) -> Statement:
    first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
    is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
    text = "\n".join(lines[first - 1 : node.end_lineno]) if is_definition else ast.unparse(node)
    table = symtable.symtable(text, "cell", "exec")
    bound = (one for one in table.get_symbols() if one.is_assigned() or one.is_imported())
    uses, alters = set(_global_names(table)), set()
    for inner in [] if is_definition else ast.walk(node):
        match inner:
            case ast.AugAssign(ast.Name(name)):
                uses.add(name)
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                alters.add(name)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in MUTATORS:
                alters.add(name)
    return Statement(text, {one.get_name() for one in bound}, uses, alters)


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    symbols = table.get_symbols()
    yield from (one.get_name() for one in symbols if one.is_global() and one.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)
