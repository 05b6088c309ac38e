"""Compares and shows what functions take and return: numbers, arrays and collections of them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.practice.cells.sandbox import shorten

MAX_SHOWN_LENGTH = 700
Numbers = NDArray[np.float64]


def as_numbers(value: object) -> Numbers | None:
    """A number, or a regular block of numbers, as an array. A list counts as an array."""
    if isinstance(value, list | tuple | Real) or hasattr(value, "__array__"):
        with suppress(ValueError, TypeError, OverflowError):  # ragged, or too big for a float
            array = np.asarray(value)
            exact = array.dtype == object and all(isinstance(x, Real) for x in array.flat)
            if exact or array.dtype.kind in "biuf":
                return array.astype(float, copy=False)
    return None


def same(actual: Any, expected: Any, tolerance: float = 0.0, tiny: bool = False) -> bool:
    """Whether two results have one shape and agree within the tolerance. NaN equals NaN."""
    if isinstance(expected, Mapping):
        return (
            isinstance(actual, Mapping)
            and actual.keys() == expected.keys()
            and all(same(actual[key], expected[key], tolerance, tiny) for key in expected)
        )
    if (numbers := as_numbers(expected)) is not None:
        got = as_numbers(actual)
        if got is None or got.shape != numbers.shape:
            return False
        return bool(close(got, numbers, tolerance, tiny).all())
    if _is_sequence(expected):
        return (
            _is_sequence(actual)
            and len(actual) == len(expected)
            and all(same(a, e, tolerance, tiny) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(expected, str | set):
        return isinstance(actual, str | set) and actual == expected
    # None, or an argument such as a function.
    return type(actual) is type(expected)


def close(
    got: Numbers, expected: Numbers, tolerance: float, tiny: bool = False
) -> NDArray[np.bool_]:
    """Which entries agree."""
    equal: NDArray[np.bool_] = got == expected
    if equal.all():
        return equal
    size = np.where(np.isfinite(expected), abs(expected), 0)
    floor = 0.0 if tiny else min(size.max(initial=0.01), 1.0)  # for an exact answer of 0
    with np.errstate(all="ignore"):
        near = abs(got - expected) <= tolerance * (size + floor)
    return np.asarray(equal | near | (np.isnan(got) & np.isnan(expected)))


def numbers_in(value: object) -> Numbers:
    """Every number in a result, in one flat array."""
    return np.concatenate([np.empty(0), *_blocks(value)])


def layout(value: Any) -> str:
    """A result's shape, in words."""
    if isinstance(value, Mapping):
        return f"a dictionary with the keys {', '.join(sorted(map(str, value)))}"
    if isinstance(value, tuple) and 1 < len(value) <= 6:
        return f"{len(value)} values ({'; '.join(map(layout, value))})"
    if (array := as_numbers(value)) is not None:
        return f"an array of shape {array.shape}" if array.ndim else "a single number"
    if _is_sequence(value):
        return f"a list of length {len(value)}"
    if callable(value):
        return "a function, which has not been called"
    return "text" if isinstance(value, str) else f"a `{type(value).__name__}`"


def same_layout(actual: object, expected: object) -> bool:
    first, second = as_numbers(actual), as_numbers(expected)
    if first is not None and second is not None:
        return first.shape == second.shape
    return layout(actual) == layout(expected)


def show(value: Any, digits: int = 6, prefix: str = "") -> str:
    """A short, rounded picture of a value, which is the same on every machine."""
    return shorten(prefix + _show(value, digits, prefix), MAX_SHOWN_LENGTH)


def _show(value: Any, digits: int, prefix: str = "") -> str:
    def number(x: Any) -> str:
        text = f"{x + 0.0:.{digits}g}"
        return f"{text}.0" if text.lstrip("-").isdigit() else text

    if isinstance(value, np.ndarray) and value.ndim > 0:
        text = np.array2string(
            value,
            max_line_width=64,
            separator=", ",
            prefix=prefix,
            formatter={"float_kind": number},
            threshold=24,
            edgeitems=3,
        )
        return text + (f"  (shape {value.shape})" if "..." in text else "")
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, float):
        return number(value)
    if isinstance(value, Mapping):
        pairs = (f"{key!r}: {_show(item, digits)}" for key, item in list(value.items())[:24])
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        parts = [_show(item, digits) for item in value[:12]] + ["..."] * (len(value) > 12)
        inside = (",\n " if any(len(part) > 30 for part in parts) else ", ").join(parts)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if value is Ellipsis:
        return "..."
    if callable(value):
        name = getattr(value, "__name__", "<lambda>")
        return "a function" if name == "<lambda>" else f"the function {name}"
    with suppress(Exception):  # even an integer can be too long to write
        return re.sub(r" at 0x[0-9A-Fa-f]+", "", repr(value))
    return f"a {type(value).__name__} that cannot be shown"


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _blocks(value: Any) -> Iterator[Numbers]:
    if (array := as_numbers(value)) is not None:
        yield array.ravel()
    elif isinstance(value, Mapping) or _is_sequence(value):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _blocks(part)
