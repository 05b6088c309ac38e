"""Chapter 5: standardising features, and the way back to raw units."""

import numpy as np
from numpy.typing import ArrayLike

from logitlab.checks import Array, as_finite, as_vector


def standardise(features: ArrayLike) -> tuple[Array, Array, Array]:
    """(x - mean) / std for each feature; then the means and the deviations."""
    features = as_finite(features, "features")
    if features.size == 0 or np.any(np.ptp(features, axis=0) == 0):
        raise ValueError("A feature never varies. Add the column of ones afterwards.")
    mean, std = features.mean(axis=0), features.std(axis=0)
    return (features - mean) / std, mean, std


def to_raw_units(v: ArrayLike, mean: ArrayLike, std: ArrayLike) -> Array:
    """The weights that give raw features the scores that v gives standardised ones."""
    std = as_finite(std, "std").ravel()
    if np.any(std <= 0):
        raise ValueError("Every standard deviation must be above 0.")
    mean = as_vector(np.ravel(mean), "mean", len(std), "feature")
    v = as_vector(v, "v", len(std) + 1, "feature and one for the intercept")
    slopes = v[1:] / std
    intercept = v[0] - slopes @ mean
    return np.concatenate([[intercept], slopes])


def offsets(X: Array) -> Array:
    """A typical value to subtract from each column of X, if an intercept can make up for it.

    In a column such as 10,000,000,000 + x, rounding would hide x from a fit.
    """
    if np.any(X[:, 0] != 1):
        return np.zeros(X.shape[1])
    return np.append(0, np.sort(X[:, 1:], axis=0)[len(X) // 2])


def move_intercept(w: Array, offset: Array) -> Array:
    """The weights that give X - offset the scores that w gives X. Rows of weights work too."""
    moved = np.array(w)
    moved[..., 0] += w @ offset
    return moved
