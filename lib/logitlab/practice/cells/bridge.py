"""What the page calls to run its code cells from the top, as a notebook would.

`web/src/practice/cell.ts` is the other end.
"""

import ast
from collections.abc import Generator
from typing import Any

from logitlab.practice.cells import integers, numpy_warnings
from logitlab.practice.cells.errors import explain_failure
from logitlab.practice.cells.rewriter import rewrite
from logitlab.practice.cells.sandbox import (
    Failure,
    capture,
    fresh_namespace,
    isolated,
    remember_lines,
)
from logitlab.practice.cells.syntax import sets_attributes

NOT_IN_THE_PAGE = (
    "The page has NumPy, logitlab and Python's standard library. For plots and other packages, "
    "use this chapter's notebook."
)
REFUSE_GROWTH = """(most) => {
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 > most) throw new RangeError("Out of memory");
        return grow.call(this, pages);
    };
}"""

Result = dict[str, Any]
_running: list[Generator[Result, None, None]] = []


def limit_memory(most: int) -> None:
    """Make a runaway allocation a MemoryError, long before it could crash the reader's tab."""
    from pyodide.code import run_js  # type: ignore[import-not-found]

    run_js(REFUSE_GROWTH)(most)


def start(sources: list[str]) -> None:
    """Begin a run. The page then asks for one cell at a time, to know which one never ends."""
    _running[:] = [run_cells(sources)]


def step() -> Result | None:
    """The next cell's result, and then None."""
    return next(_running[0], None)


def run_cells(sources: list[str]) -> Generator[Result, None, None]:
    """Each cell's result in turn. One that fails takes away only its own names."""
    needs_restart = any(map(sets_attributes, sources))
    with isolated(), fresh_namespace() as namespace, numpy_warnings.collect_warnings() as warned:
        for number, source in enumerate(sources):
            warned.clear()
            with capture() as run:
                _execute(source, f"<cell {number}>", namespace)
            printed = integers.as_in_a_notebook(run.printed)
            result = {"printed": printed, "warnings": list(warned), "needs_restart": needs_restart}
            if run.failure:
                result |= {"message": _explain(run.failure), "traceback": run.failure.traceback}
            yield result


def _execute(source: str, filename: str, namespace: dict[str, Any]) -> None:
    remember_lines(source, filename)
    tree = rewrite(ast.parse(source, filename), namespace, numpy_warnings.hooks())
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, filename, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
        if value is not None and not _ends_with_semicolon(last, source):
            print(repr(value))


def _ends_with_semicolon(statement: ast.stmt, source: str) -> bool:
    line = source.encode().splitlines()[(statement.end_lineno or 0) - 1]
    return line[statement.end_col_offset :].lstrip().startswith(b";")


def _explain(failure: Failure) -> str:
    if failure.type is ModuleNotFoundError:
        return NOT_IN_THE_PAGE
    return explain_failure(failure).message
