"""Runs a page's code cells from the top, as a notebook would."""

import ast
from collections.abc import Generator
from typing import Any

from logitlab.practice.cells import integers
from logitlab.practice.cells.numpy_warnings import collecting, inspected
from logitlab.practice.cells.sandbox import (
    Failure,
    attempt,
    fresh_namespace,
    isolated,
    remember_lines,
)
from logitlab.practice.exercises.answers import meddles
from logitlab.practice.exercises.diagnose import explain_failure

NOT_IN_THE_PAGE = (
    "The page has NumPy, logitlab and Python's standard library. For plots and other packages, "
    "use this chapter's notebook."
)

Result = dict[str, Any]
_running: list[Generator[Result, None, None]] = []


def start(sources: list[str]) -> None:
    """The page asks for one cell at a time, so that it knows which one never ends."""
    _running[:] = [run_cells(sources)]


def step() -> Result | None:
    """The next cell's result, and then None."""
    return next(_running[0], None)


def run_cells(sources: list[str]) -> Generator[Result, None, None]:
    """Each cell's result in turn. One that fails takes away only its own names."""
    namespace, meddled = fresh_namespace(), any(map(meddles, sources))
    with isolated(), collecting() as warned:
        for number, source in enumerate(sources):
            warned.clear()
            with attempt() as run:
                _execute(source, f"<cell {number}>", namespace)
            printed = integers.as_in_a_notebook(run.printed)
            result = {"printed": printed, "warnings": list(warned), "meddled": meddled}
            if run.failure:
                result |= {"message": _explain(run.failure), "traceback": run.failure.traceback}
            yield result


def _execute(source: str, filename: str, namespace: dict[str, Any]) -> None:
    remember_lines(source, filename)
    tree = inspected(integers.widened(ast.parse(source, filename), namespace), namespace)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, filename, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
        if value is not None and not source.rstrip().endswith(";"):
            print(repr(value))


def _explain(failure: Failure) -> str:
    if failure.type is ModuleNotFoundError:
        return NOT_IN_THE_PAGE
    if integers.ran_out_of_bits(failure.text):
        return integers.EXPLANATION
    return explain_failure(failure)[1]
