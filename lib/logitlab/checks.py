"""Checks on arguments, so that a wrong shape or label is an error and never a wrong number.

The shapes, throughout the library, for n examples and d features:

    X   (n, d + 1)   one row per example, with a leading column of ones
    y   (n,)         one label per example
    w   (d + 1,)     one weight per column of X, the intercept first
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Floats of any shape. A plain conversion would turn some missing values into numbers."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(part.recordmask.any() for part in parts if hasattr(part, "recordmask")):
        raise ValueError(f"{name} has masked values. Drop those examples, or fill the values in.")
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise TypeError("some are complex")
        numbers = given.astype(np.float64, copy=False)
        # A missing date, NaT, is converted to a huge number. Like NaN, it differs from itself.
        return np.where(given != given, np.nan, numbers) if given.dtype.kind in "mMO" else numbers
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of one length: {error}") from None


def as_finite(values: ArrayLike, name: str) -> Array:
    """Floats of any shape, none of them missing or infinite."""
    array = as_numbers(values, name)
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        where = f"[{', '.join(map(str, index))}]" if index else ""
        raise ValueError(f"{name}{where} is {array[index]}, but it must be a finite number.")
    return array


def as_matrix(X: ArrayLike) -> Array:
    """A table of finite numbers with at least one row and column."""
    X = as_finite(X, "X")
    if X.ndim != 2 or X.size == 0:
        raise ValueError(
            f"X must be a matrix with one row per example, but its shape is {X.shape}. "
            "add_intercept(x) makes one from a single feature."
        )
    return X


def as_vector(values: ArrayLike, name: str, length: int, per: str) -> Array:
    """Exactly `length` finite numbers in one dimension: a column would broadcast silently."""
    vector = as_finite(values, name)
    if vector.shape != (length,):
        raise ValueError(
            f"{name} must have shape ({length},), one number per {per}, "
            f"but its shape is {vector.shape}."
        )
    return vector


def as_weights(w: ArrayLike, X: Array) -> Array:
    """One weight for each column of X."""
    return as_vector(w, "w", X.shape[1], "column of X")


def as_labels(y: ArrayLike, n: int, name: str = "y") -> Array:
    """n labels, each 0 or 1."""
    y = as_vector(y, name, n, "example")
    wrong = (y != 0) & (y != 1)
    if wrong.any():
        first = wrong.argmax()
        raise ValueError(f"Labels must be 0 or 1, but {name}[{first}] is {y[first]:g}.")
    return y


def as_penalised_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Data on which a penalised loss has a minimum, although the intercept is not penalised."""
    X = as_matrix(X)
    y = as_labels(y, len(X))
    if np.any(X[:, 0] != 1):
        raise ValueError("X must start with a column of ones, whose weight is not penalised.")
    if y.min() == y.max():
        raise ValueError("y must have both classes, or the intercept grows for ever.")
    return X, y


def as_probabilities(p: ArrayLike, name: str = "p") -> Array:
    """Numbers from 0 to 1, of any shape."""
    p = as_finite(p, name)
    outside = (p < 0) | (p > 1)
    if outside.any():
        raise ValueError(f"{name} must lie between 0 and 1, but it holds {p[outside][0]:g}.")
    return p


def check_counts(k: int, n: int) -> None:
    """Check that k successes are possible in n draws."""
    if not 0 <= k <= n:
        raise ValueError(f"k must lie between 0 and n, but k is {k} and n is {n}.")
    if not (float(k).is_integer() and float(n).is_integer()):
        raise ValueError(f"k and n must be whole numbers, but k is {k} and n is {n}.")


def check_cost(cost: float, name: str) -> None:
    """Check that a cost is 0 or more. A negative one would reward an error."""
    if np.any(as_finite(cost, name) < 0):
        raise ValueError(f"{name} must be 0 or more, but it is {cost}.")


def check_threshold(threshold: float) -> None:
    """Check that the threshold is one probability. Several would broadcast against p."""
    if as_probabilities(threshold, "threshold").ndim != 0:
        raise ValueError(f"threshold must be one number, but its shape is {np.shape(threshold)}.")


def check_penalty(strength: float, name: str = "l2") -> None:
    """Check that the penalty is 0 or more. A negative one would reward large weights."""
    if not 0 <= strength < np.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, but it is {strength}.")
