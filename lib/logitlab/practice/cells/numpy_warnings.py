"""Collects a cell's warnings, and gives those that NumPy cannot give in the browser.

WebAssembly has no floating-point flags, so each operation's result is inspected instead.
"""

import operator
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy import isfinite, isinf, isnan, ndarray

from logitlab.practice.cells.rewriter import Hooks
from logitlab.practice.cells.sandbox import learners_frames

MAX_WARNINGS = 10
# Python's name for each operator, and the name in NumPy's warning about it.
UFUNC_NAMES = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "pow": "power",
    "matmul": "matmul",
}
# Functions in which every number of the result may depend on every number given.
REDUCTIONS = {"sum", "prod", "cumsum", "cumprod", "mean", "var", "std"}
REDUCTIONS |= {"matmul", "dot", "vecdot", "matvec", "vecmat"}
FUNCTIONS = REDUCTIONS | {name for name, value in vars(np).items() if isinstance(value, np.ufunc)}
# The argument at which each function has a pole, where NumPy speaks of dividing by zero.
POLES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["divide", "floor_divide"], lambda _, below, *__: np.equal(below, 0)),
    **dict.fromkeys(["power", "float_power", "reciprocal"], lambda x, *_: np.equal(x, 0)),
    **dict.fromkeys(["log", "log2", "log10", "log1p", "arctanh"], lambda *_: True),
}
ERROR_TEXTS = {"divide": "divide by zero", "over": "overflow", "invalid": "invalid value"}


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Put each different warning in a list, with the learner's line that led to it."""
    collected: list[str] = []

    def show(message: object, category: type, filename: str, line: int, *_: object) -> None:
        if category is not SyntaxWarning:
            callers = learners_frames(traceback.walk_stack(sys._getframe()))
            line = next((number for _, number in callers), line)
        text = f"Line {line}: {category.__name__}: {str(message)[:300]}"
        if text not in collected and len(collected) < MAX_WARNINGS:
            collected.append(text)

    with warnings.catch_warnings(action="always"), np.errstate(all="warn", under="ignore"):
        warnings.showwarning = show  # type: ignore[assignment]
        yield collected


def hooks() -> Hooks:
    """For the rewriter: every operator and NumPy function whose result is to be inspected."""
    found: dict[str, Callable[..., Any]] = dict.fromkeys(FUNCTIONS, _apply)
    for name, ufunc in UFUNC_NAMES.items():
        for key in (f"__{name}__", f"__i{name}__"):
            found[key] = partial(_operate, key, ufunc)
    return found


def _operate(key: str, ufunc: str, left: Any, right: Any) -> Any:
    changes_left = key.startswith("__i") and type(left) is ndarray
    before = left.copy() if changes_left else left
    result = getattr(operator, key)(left, right)
    if type(result) not in (int, float):
        _inspect(ufunc, result, before, before if right is left else right)
    return result


def _apply(function: Any, /, *arguments: Any, **options: Any) -> Any:
    result = function(*arguments, **options)
    owner = getattr(function, "__self__", None)
    if isinstance(owner, ndarray):
        _inspect(function.__name__, result, owner, *arguments)
    elif str(getattr(function, "__module__", "")).startswith("numpy") and "where" not in options:
        _inspect(function.__name__, result, *arguments)
    return result


def _is_from_numpy(value: object) -> bool:
    return type(value) is ndarray or isinstance(value, np.generic)


def _inspect(name: str, result: Any, *arguments: Any) -> None:
    if not _is_from_numpy(result):
        return
    if result.dtype.kind == "i" and name in ("floor_divide", "remainder"):
        _report(name, {"divide": np.equal(arguments[1], 0)})
    if result.dtype.kind != "f" or isfinite(result).all():
        return
    given = [one for one in map(np.asarray, arguments) if one.dtype.kind in "fc"]
    infinite, undefined = isinf(result), isnan(result)
    for one in given:
        if name in REDUCTIONS:
            infinite, undefined = infinite & isfinite(one).all(), undefined & ~isnan(one).any()
        else:
            infinite, undefined = infinite & isfinite(one), undefined & ~isnan(one)
    pole = np.asarray(POLES[name](*arguments) if name in POLES else False)
    _report(name, {"divide": infinite & pole, "over": infinite & ~pole, "invalid": undefined})


def _report(name: str, found: dict[str, Any]) -> None:
    for error, action in np.geterr().items():
        if error in found and found[error].any() and action != "ignore":
            text = f"{ERROR_TEXTS[error]} encountered in {name}"
            if action == "raise":
                raise FloatingPointError(text)
            warnings.warn(text, RuntimeWarning, stacklevel=4)
