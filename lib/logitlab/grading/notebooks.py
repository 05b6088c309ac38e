"""Finds each exercise's code in a saved notebook. The cells are only read here."""

import ast
import json
import re
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from nbformat import NotebookNode

from logitlab.book.blocks import Task
from logitlab.book.cells import CALLS
from logitlab.grading.plain_python import without_magics
from logitlab.practice import find_exercise
from logitlab.practice.cells.syntax import functions_in, name_of, parse
from logitlab.practice.exercises import SourceAnswer, earlier_exercises
from logitlab.practice.exercises.answers import is_starter
from logitlab.practice.items import Exercise
from logitlab.practice.record import Record, RecordError, Work, read_notebook

MAX_CODE_LENGTH = 50_000
MUTATORS = ("append", "extend", "insert", "update", "add", "sort", "reverse", "fill")
# Matched against a statement that has been parsed and written out again.
STAR_IMPORT = re.compile(r"from (math|numpy[\w.]*|logitlab) import \*")
# Only for a cell with a syntax error, which has no syntax tree.
CALL_OR_DEF = re.compile(r"^((?:exercise|check)\([^()]*\))|^(def +\w+)", re.MULTILINE)
CHECK = re.compile(r"^check\([^()]*\).*$", re.MULTILINE)
CLEARED = "Its cell in the notebook has no output, so any answer has been cleared."
OTHER_VERSION = "The notebook has a version of {function} that may be the answer. Read it there."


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
    cells = _code_cells(content)
    statements = [_statements(cell) for cell in cells]
    for name, (index, function) in _answer_cells(cells).items():
        exercise, key = find_exercise(name), ("exercise", name)
        # Python has no text for some functions, such as those in a cell with `%%time`.
        saved = work.get(key, Work(*key))
        recorded = _statements(saved.code or "") or []
        if has_passed(saved) and any(exercise.function in one.defines for one in recorded):
            continue
        if statements[index] is None:
            code = CHECK.sub("", cells[index]).strip()  # the checker will report the syntax error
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


def doubts(content: bytes, record: Record, tasks: Sequence[Task]) -> dict[Task, str]:
    """The items whose answer may not be the one read from this notebook, each with the reason."""
    found = dict.fromkeys(_cleared_items(content), CLEARED)
    unread = _unread_functions(_code_cells(content), record)
    for task in (task for task in tasks if unread and task.kind == "exercise"):
        if (function := find_exercise(task.name).function) in unread:
            found[task] = OTHER_VERSION.format(function=function)
    return found


def _unread_functions(cells: Sequence[str], record: Record) -> set[str]:
    """The names of functions in the cells that are neither a starter nor part of an answer."""
    starters = [find_exercise(name).starter for name in _answer_cells(cells)]
    answers = [work.code or "" for work in record.work.values()]
    return {name for name, _ in functions_in(*cells) - functions_in(*starters, *answers)}


def _cleared_items(content: bytes) -> set[Task]:
    """The items whose cells have no output, which is where a notebook keeps their answers."""
    found: set[Task] = set()
    for cell in json.loads(content)["cells"]:
        if cell["cell_type"] == "code" and not cell.get("outputs"):
            for node in ast.walk(parse("".join(cell["source"])[:MAX_CODE_LENGTH])):
                match node:
                    case ast.Call(ast.Name(call), [ast.Constant(str(name)), *_]) if call in CALLS:
                        with suppress(ValueError):  # no such explorer
                            found.update(CALLS[call](NotebookNode(), name).tasks)
    return {task for task in found if task.kind != "exercise"}  # whose answer is in a cell


def has_passed(work: Work) -> bool:
    """Whether its last check passed, by its own record."""
    return bool(work.attempts) and work.attempts[-1].verdict == "passed"


def _given_names(exercise: Exercise) -> set[str]:
    return {"np", *(earlier.function for earlier in earlier_exercises(exercise))}


def _answer_cells(cells: Sequence[str]) -> dict[str, tuple[int, str]]:
    """Each exercise's cell and function: the last one checked, or else the one below its task."""
    checked, unchecked, current = {}, {}, None
    for index, cell in enumerate(cells):
        nodes = _top_level(cell)
        expressions = (node.value for node in nodes if isinstance(node, ast.Expr | ast.Assign))
        for call in (node for node in expressions if isinstance(node, ast.Call)):
            arguments = dict(zip(("name", "function"), call.args, strict=False))
            with suppress(ValueError):  # no such exercise
                match name_of(call.func), arguments | {k.arg: k.value for k in call.keywords}:
                    case "exercise", {"name": ast.Constant(str(name))}:
                        current = find_exercise(name)
                    case "check", {"name": ast.Constant(str(name)), "function": ast.Name(function)}:
                        checked[find_exercise(name).name] = index, function
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        if current and current.function in defined:
            unchecked[current.name] = index, current.function
    return unchecked | checked


def _top_level(cell: str) -> list[ast.stmt]:
    """The cell's statements. If it has a syntax error, its calls and empty copies of its `def`s."""
    if statements := parse(cell).body:
        return statements
    pieces = [call or f"{header}(): ..." for call, header in CALL_OR_DEF.findall(cell)]
    return [node for piece in pieces for node in parse(piece).body]


def _code_cells(content: bytes) -> list[str]:
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError):
        raise RecordError("This notebook is damaged.") from None
    return [without_magics(source) for source in sources if len(source) <= MAX_CODE_LENGTH]


def _program(exercise: Exercise, function: str, above: Sequence[Statement]) -> str:
    """The function, after the latest imports, constants and helpers that it needs."""
    chosen: set[int] = set()
    given = _given_names(exercise) - {function}
    # A function reads a name when it is called, and any other statement reads it where it stands.
    wanted = [(function, len(above))]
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
    texts = [above[index].text for index in sorted(chosen)]
    if texts and function != exercise.function:
        texts.append(f"{exercise.function} = {function}")
    return "\n\n\n".join(texts)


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
