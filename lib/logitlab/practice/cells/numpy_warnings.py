"""Collects a cell's warnings, and gives those that NumPy cannot give in the browser.

WebAssembly has no floating-point flags, so each operation's result is inspected instead.
"""

import ast
import operator
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
from numpy import isfinite, isinf, isnan, ndarray

MOST_WARNINGS = 10
OPERATORS = {
    ast.Add: ("add", "add"),
    ast.Sub: ("sub", "subtract"),
    ast.Mult: ("mul", "multiply"),
    ast.Div: ("truediv", "divide"),
    ast.FloorDiv: ("floordiv", "floor_divide"),
    ast.Mod: ("mod", "remainder"),
    ast.Pow: ("pow", "power"),
    ast.MatMult: ("matmul", "matmul"),
}
# Functions in which every number of the result may depend on every number given.
POOLING = {"sum", "prod", "cumsum", "cumprod", "mean", "var", "std"}
POOLING |= {"matmul", "dot", "vecdot", "matvec", "vecmat"}
FUNCTIONS = POOLING | {name for name, value in vars(np).items() if isinstance(value, np.ufunc)}
# The argument at which each function has a pole, where NumPy speaks of dividing by zero.
POLES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["divide", "floor_divide"], lambda _, below, *__: np.equal(below, 0)),
    **dict.fromkeys(["power", "float_power", "reciprocal"], lambda x, *_: np.equal(x, 0)),
    **dict.fromkeys(["log", "log2", "log10", "log1p", "arctanh"], lambda *_: True),
}
TROUBLES = {"divide": "divide by zero", "over": "overflow", "invalid": "invalid value"}


@contextmanager
def collecting() -> Iterator[list[str]]:
    """Put each different warning in a list, with the learner's line that led to it."""
    told: list[str] = []

    def show(message: object, category: type, filename: str, line: int, *_: object) -> None:
        if category is not SyntaxWarning:
            stack = traceback.walk_stack(sys._getframe())
            ours = (n for frame, n in stack if frame.f_globals.get("__name__") == "__main__")
            line = next(ours, line)
        text = f"Line {line}: {category.__name__}: {str(message)[:300]}"
        if text not in told and len(told) < MOST_WARNINGS:
            told.append(text)

    with warnings.catch_warnings(action="always"), np.errstate(all="warn", under="ignore"):
        warnings.showwarning = show  # type: ignore[assignment]
        yield told


def inspected(tree: ast.Module, namespace: dict[str, Any]) -> ast.Module:
    """The tree to run in this namespace."""
    namespace |= {"__operate__": _operate, "__apply__": _apply}
    return ast.fix_missing_locations(_Inspect().visit(tree))  # type: ignore[no-any-return]


class _Inspect(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return self.operation(node, node.left, node.right) if type(node.op) in OPERATORS else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        repeatable = not any(isinstance(part, ast.Call) for part in ast.walk(node.target))
        self.generic_visit(node)
        if not (repeatable and type(node.op) in OPERATORS):
            return node
        before = deepcopy(node.target)
        before.ctx = ast.Load()
        value = self.operation(node, before, node.value, prefix="i")
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if (getattr(node.func, "attr", None) or getattr(node.func, "id", "")) in FUNCTIONS:
            node.func, node.args = ast.Name("__apply__", ast.Load()), [node.func, *node.args]
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = list(map(self.visit, node.body))  # a pattern may hold no call
        return node

    def operation(self, node: Any, left: ast.expr, right: ast.expr, prefix: str = "") -> ast.expr:
        function, name = OPERATORS[type(node.op)]
        arguments = [ast.Constant(prefix + function), ast.Constant(name), left, right]
        return ast.copy_location(ast.Call(ast.Name("__operate__", ast.Load()), arguments, []), node)


def _operate(function: str, name: str, left: Any, right: Any) -> Any:
    before = left.copy() if function[0] == "i" and type(left) is ndarray else left
    result = getattr(operator, function)(left, right)
    if type(result) not in (int, float):
        _inspect(name, result, before, before if right is left else right)
    return result


def _apply(function: Any, /, *arguments: Any, **options: Any) -> Any:
    result = function(*arguments, **options)
    owner = getattr(function, "__self__", None)
    if isinstance(owner, ndarray):
        _inspect(function.__name__, result, owner, *arguments)
    elif str(getattr(function, "__module__", "")).startswith("numpy") and "where" not in options:
        _inspect(function.__name__, result, *arguments)
    return result


def _inspect(name: str, result: Any, *arguments: Any) -> None:
    if not (type(result) is ndarray or isinstance(result, np.generic)):
        return
    if result.dtype.kind == "i" and name in ("floor_divide", "remainder"):
        _report(name, {"divide": np.equal(arguments[1], 0)})
    if result.dtype.kind != "f" or isfinite(result).all():
        return
    given = [one for one in map(np.asarray, arguments) if one.dtype.kind in "fc"]
    infinite, undefined = isinf(result), isnan(result)
    for one in given:
        pool = np.all if name in POOLING else np.asarray
        infinite, undefined = infinite & pool(isfinite(one)), undefined & pool(~isnan(one))
    pole = np.asarray(POLES[name](*arguments) if name in POLES else False)
    _report(name, {"divide": infinite & pole, "over": infinite & ~pole, "invalid": undefined})


def _report(name: str, found: dict[str, Any]) -> None:
    for trouble, action in np.geterr().items():
        if trouble in found and found[trouble].any() and action != "ignore":
            text = f"{TROUBLES[trouble]} encountered in {name}"
            if action == "raise":
                raise FloatingPointError(text)
            warnings.warn(text, RuntimeWarning, stacklevel=4)
