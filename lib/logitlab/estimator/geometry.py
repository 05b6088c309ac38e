"""Linear algebra for the tests of dependence and separation, which ignore the rows' lengths."""

from collections.abc import Iterable, Iterator

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.coordinates import Coordinates
from logitlab.estimator.training_data import RowBlock, TrainingData


def robust_scaling(data: TrainingData) -> Coordinates:
    """Coordinates in which every column's typical value is about 1."""
    centre, spread = data.centre_and_spread()
    return Coordinates(centre, np.where(spread > 0, spread, 1))


def normalised_blocks(data: TrainingData, coordinates: Coordinates) -> Iterator[RowBlock]:
    """The design with each example scaled to a largest entry of 1, so that none dominates."""
    for features, labels, _ in data.blocks(data.X.shape[1] * len(data.classes)):
        A = coordinates.design(features)
        yield RowBlock(A / np.abs(A).max(axis=0), labels, None)


def stacked_qr(parts: Iterable[Array], R: Array) -> Array:
    """The R of a QR decomposition of R and all the parts, stacked.

    RᵀR is the stack's Gram matrix, but R keeps twice as many digits.
    """
    for part in parts:
        if len(part) > 0:
            R = np.asarray(np.linalg.qr(np.concatenate([R, part]), mode="r"))
    return R


def null_space(R: Array, tolerance: float) -> Array:
    """Orthonormal rows that span the directions which R sends to (almost) zero."""
    _, sizes, axes = np.linalg.svd(R)
    return np.asarray(axes[np.count_nonzero(sizes > tolerance * sizes[0]) :])
