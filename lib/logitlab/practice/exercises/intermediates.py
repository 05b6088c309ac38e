"""The values that the solution computes on its way to the result."""

import ast
from collections import defaultdict
from copy import copy
from numbers import Real
from typing import Any

import numpy as np

from logitlab.practice.exercises.outcome import call
from logitlab.practice.exercises.reference import Reference
from logitlab.practice.exercises.values import same

RECORD = "__note_step__"
LARGEST = 500
COMPOUND = ast.BinOp | ast.Call | ast.Compare | ast.Subscript | ast.UnaryOp


class _RecordValues(ast.NodeTransformer):
    count = 0

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, COMPOUND) or isinstance(getattr(node, "ctx", None), ast.Store):
            return node
        self.count += 1
        return ast.Call(ast.Name(RECORD, ast.Load()), [ast.Constant(self.count), node], [])


class Intermediates:
    """One program's intermediate values, numbered in source order. Arguments count down from 0."""

    def __init__(self, reference: Reference, source: str) -> None:
        self.reference = reference
        self.function = reference.function(ast.unparse(_RecordValues().visit(ast.parse(source))))

    def values_on(self, case: int) -> dict[int, Any]:
        """The value of each step that is taken just once on this input."""
        seen: dict[int, list[Any]] = defaultdict(list)

        def record(step: int, value: Any) -> Any:
            if len(seen[step]) < 2:
                # A list is no use: put into `k * part`, it would be repeated, not multiplied.
                small = (
                    isinstance(value, Real | np.ndarray) and getattr(value, "size", 1) <= LARGEST
                )
                seen[step].append(copy(value) if small else None)
            return value

        self.function.__globals__[RECORD] = record
        outcome = call(self.function, self.reference.inputs[case])
        once = {step: v[0] for step, v in seen.items() if len(v) == 1 and v[0] is not None}
        return {-index: value for index, value in enumerate(outcome.arguments)} | once

    def partial_results(self, case: int) -> dict[int, Any]:
        """The same, without any that equal the result."""
        result = self.reference.expected[case].value
        return {step: v for step, v in self.values_on(case).items() if not same(v, result, 1e-9)}
