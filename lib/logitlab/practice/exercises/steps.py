"""The values that the book's right answers work out on their way to the result."""

import ast
from collections import defaultdict
from copy import copy
from numbers import Real
from typing import Any

import numpy as np

from logitlab.practice.exercises.outcome import call
from logitlab.practice.exercises.reference import Reference
from logitlab.practice.exercises.values import same

NOTE = "__note_step__"
LARGEST = 500
COMPOUND = ast.BinOp | ast.Call | ast.Compare | ast.Subscript | ast.UnaryOp


class _Noting(ast.NodeTransformer):
    count = 0

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, COMPOUND) or isinstance(getattr(node, "ctx", None), ast.Store):
            return node
        self.count += 1
        return ast.Call(ast.Name(NOTE, ast.Load()), [ast.Constant(self.count), node], [])


class Steps:
    """Those of one program. A step is numbered by its place in the source, or is an argument."""

    def __init__(self, book: Reference, source: str) -> None:
        self.book = book
        self.function = book.function(ast.unparse(_Noting().visit(ast.parse(source))))

    def on(self, case: int) -> dict[int, Any]:
        """The steps that are taken just once."""
        seen: dict[int, list[Any]] = defaultdict(list)

        def note(step: int, value: Any) -> Any:
            if len(seen[step]) < 2:
                # A list is no use: put into `k * part`, it would be repeated, not multiplied.
                small = (
                    isinstance(value, Real | np.ndarray) and getattr(value, "size", 1) <= LARGEST
                )
                seen[step].append(copy(value) if small else None)
            return value

        self.function.__globals__[NOTE] = note
        outcome = call(self.function, self.book.inputs[case])
        once = {step: v[0] for step, v in seen.items() if len(v) == 1 and v[0] is not None}
        return {-place: value for place, value in enumerate(outcome.arguments)} | once

    def on_the_way(self, case: int) -> dict[int, Any]:
        """Those that are not yet the result."""
        result = self.book.wanted[case].value
        return {step: v for step, v in self.on(case).items() if not same(v, result, 1e-9)}
