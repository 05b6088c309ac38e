"""Vectors and matrices of `Real`s, by a textbook's rules. A vector is a column."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from logitlab.formulas import numbers
from logitlab.formulas.errors import ShapeError, Undefined
from logitlab.formulas.numbers import ONE, ZERO, Real


class Array(NamedTuple):
    rows: tuple[tuple[Real, ...], ...]


Value = Real | Array


def matrix(rows: Iterable[Iterable[Real]]) -> Array:
    return Array(tuple(map(tuple, rows)))


def column(values: Iterable[Real]) -> Array:
    return matrix([value] for value in values)


def rows_of(a: Value) -> tuple[tuple[Real, ...], ...]:
    return a.rows if isinstance(a, Array) else ((a,),)


def shape(a: Value) -> tuple[int, int]:
    return len(rows_of(a)), len(rows_of(a)[0])


def flat(a: Value) -> list[Real]:
    return [entry for row in rows_of(a) for entry in row]


def is_column(a: Value) -> bool:
    return isinstance(a, Array) and shape(a)[1] == 1


def described(a: Value) -> str:
    height, width = shape(a)
    if not isinstance(a, Array):
        return "a number"
    if width == 1:
        return f"a column of {height}"
    return f"a row of {width}" if height == 1 else f"a {height}×{width} matrix"


def scalar(a: Value) -> Real:
    if shape(a) != (1, 1):
        raise ShapeError("needs-number", shape=described(a))
    return rows_of(a)[0][0]


def each(function: Callable[[Real], Real], a: Value) -> Value:
    return matrix(map(function, row) for row in a.rows) if isinstance(a, Array) else function(a)


def paired(function: Callable[[Real, Real], Real], a: Value, b: Value) -> Value:
    """Applies `function` entry by entry. As in 1 − p, a number is paired with every entry."""
    if not isinstance(a, Array):
        return each(lambda x: function(a, x), b) if isinstance(b, Array) else function(a, b)
    if not isinstance(b, Array):
        return each(lambda x: function(x, b), a)
    if shape(a) != shape(b):
        raise ShapeError("cannot-add", left=described(a), right=described(b))
    return matrix(map(function, *rows) for rows in zip(a.rows, b.rows, strict=True))


def broadcast(a: Value, like: Value) -> Value:
    """NumPy's broadcasting: a vector is repeated along the side of a matrix that it fits."""
    (height, width), entries = shape(like), flat(a)
    if isinstance(a, Array) and min(shape(a)) == 1 and min(height, width) > 1:
        if is_column(a) and len(entries) == height:
            return matrix([entry] * width for entry in entries)
        if len(entries) == width:
            return matrix([entries] * height)
    return a


def transpose(a: Value) -> Value:
    return matrix(zip(*a.rows, strict=True)) if isinstance(a, Array) else a


def total(values: Iterable[Real]) -> Real:
    start: Real = ZERO
    return reduce(numbers.add, values, start)


def matrix_product(a: Value, b: Value) -> Value:
    if shape(a)[1] != shape(b)[0]:
        raise ShapeError("cannot-multiply", left=described(a), right=described(b))
    columns = rows_of(transpose(b))
    product = matrix([total(map(numbers.multiply, r, c)) for c in columns] for r in rows_of(a))
    return scalar(product) if shape(product) == (1, 1) else product


def is_entrywise(sign: str, a: Value, b: Value) -> bool:
    if sign == ".*":
        return not (shape(a)[0] == 1 and is_column(b))
    return sign == "⊙" or (sign in ("*", "") and is_column(a) and shape(a) == shape(b))


def multiply(sign: str, a: Value, b: Value) -> Value:
    if not (isinstance(a, Array) and isinstance(b, Array)):
        return paired(numbers.multiply, a, b)
    if is_entrywise(sign, a, b):
        return paired(numbers.multiply, broadcast(a, b), broadcast(b, a))
    if sign in ("@", "·") and is_column(a) and shape(b)[0] > 1:
        # NumPy's vectors are neither rows nor columns.
        return transpose(matrix_product(transpose(a), b))
    product = matrix_product(a, b)
    return transpose(product) if sign == "@" and shape(product)[0] == 1 else product


def diagonal(entries: Sequence[Real]) -> Array:
    indices = range(len(entries))
    return matrix([entries[i] if i == j else ZERO for j in indices] for i in indices)


def inverse(a: Value) -> Value:
    size, width = shape(a)
    if size != width:
        raise ShapeError("needs-square", shape=described(a))
    identity = diagonal([ONE] * size).rows
    rows = [[*row, *unit] for row, unit in zip(rows_of(a), identity, strict=True)]
    for k in range(size):
        rows[k:] = sorted(rows[k:], key=lambda row: -abs(numbers.primal(row[k])))
        if not numbers.primal(rows[k][k]):
            raise Undefined
        pivot = [numbers.divide(entry, rows[k][k]) for entry in rows[k]]
        for i, row in enumerate(rows):
            scaled = (numbers.multiply(row[k], entry) for entry in pivot)
            rows[i] = pivot if i == k else list(map(numbers.subtract, row, scaled))
    return matrix(row[size:] for row in rows) if isinstance(a, Array) else rows[0][1]


def pseudo_inverse(a: Value) -> Value:
    """The pseudo-inverse of a matrix of full rank. For any other it is left undefined."""
    height, width = shape(a)
    if height == width:
        return inverse(a)
    if height < width:
        return transpose(pseudo_inverse(transpose(a)))
    return matrix_product(inverse(matrix_product(transpose(a), a)), transpose(a))


def stacked(blocks: Sequence[Value]) -> Array:
    for block in blocks:
        if shape(block)[1] != shape(blocks[0])[1]:
            raise ShapeError("cannot-add", left=described(blocks[0]), right=described(block))
    return matrix(row for block in blocks for row in rows_of(block))


def side_by_side(blocks: Sequence[Value]) -> Value:
    return transpose(stacked([transpose(block) for block in blocks]))


ORDERS = {"=": (0,), "≠": (-1, 1), "<": (-1,), ">": (1,), "≤": (-1, 0), "≥": (0, 1)}


def related(a: Value, relation: str, b: Value) -> bool:
    """Whether a relation holds entry by entry. Only the number 0 may stand for a whole array."""
    if shape(a) != shape(b) and ZERO not in (a, b):
        return relation == "≠"
    orders = flat(paired(lambda x, y: ONE * numbers.compare(x, y), a, b))
    holds = [found in ORDERS[relation] for found in orders]
    return any(holds) if relation == "≠" else all(holds)
