"""The rows that a fit learns from, read a block at a time so that X is never copied."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from logitlab.checks import Array
from logitlab.estimator.validation import (
    Names,
    check_no_categories,
    column_names,
    read_features,
    read_labels,
    read_weights,
    row_blocks,
)

Labels = NDArray[np.integer[Any]]
MAX_COEFFICIENTS = 4_000  # the Hessian holds the square of this many numbers
GOLDEN_RATIO = (1 + 5**0.5) / 2
MEDIAN_SAMPLE_ROWS = 63


class RowBlock(NamedTuple):
    features: Array  # transposed, with one column per example, which NumPy reads fastest
    labels: Labels
    weights: Array | None


@dataclass(frozen=True)
class TrainingData:
    """A table, its labels as positions in `classes`, and which of its rows count."""

    X: NDArray[Any]
    labels: Labels
    weights: Array | None
    rows: NDArray[np.intp] | None  # None means all; a row of weight zero never counts
    classes: NDArray[Any]
    names: Names
    types: list[Any]  # of a frame's columns before they became X; empty for an array

    def __len__(self) -> int:
        return len(self.X if self.rows is None else self.rows)

    def _row_blocks(self, width: int = 1) -> Iterator[tuple[Any, Labels, Array | None]]:
        """Each block's rows of X, as a slice or as indices, with their labels and weights."""
        for part in row_blocks(len(self), width):
            rows = part if self.rows is None else self.rows[part]
            yield rows, self.labels[rows], None if self.weights is None else self.weights[rows]

    def blocks(self, width: int, precision: DTypeLike = np.float64) -> Iterator[RowBlock]:
        """All the rows, in blocks that fit the cache with `width` numbers for each row."""
        for rows, labels, weights in self._row_blocks(width):
            yield RowBlock(self.X[rows].astype(precision, copy=False).T, labels, weights)

    def class_totals(self) -> Array:
        """The total weight of each class."""
        totals = np.zeros(len(self.classes))
        for _, labels, weights in self._row_blocks():
            totals += np.bincount(labels, weights, len(totals))
        return totals

    def sample(self, size: int) -> "TrainingData":
        """One row from each of `size` equal intervals, so that sorted rows are covered evenly."""
        return replace(self, rows=self._scattered_rows(size))

    def _scattered_rows(self, size: int) -> NDArray[np.intp]:
        interval, k = len(self) // size, np.arange(size, dtype=np.float64)
        # The offset within an interval never repeats, so periodic data are sampled evenly too.
        positions = np.floor(k * (len(self) / size)) + k * GOLDEN_RATIO % 1 * interval
        picks = positions.astype(np.intp)
        return picks if self.rows is None else self.rows[picks]

    def centre_and_spread(self) -> tuple[Array, Array]:
        """Each column's median and typical distance from it, both robust to outliers.

        The spread is 0 for a constant column, and only then.
        """
        some = self.X[self._scattered_rows(min(len(self), MEDIAN_SAMPLE_ROWS))].astype(np.float64)
        some.sort(axis=0)
        centre = some[len(some) // 2]
        distances = np.sort(np.abs(some - centre), axis=0)
        zeros = (distances == 0).sum(axis=0)
        spread = distances[(zeros + len(some) - 1) // 2, np.arange(len(centre))]
        if not spread.all():  # rare indicators look constant in a few rows
            unseen = np.flatnonzero(spread == 0)
            for block in self.blocks(len(centre)):
                farthest = np.abs(block.features[unseen] - centre[unseen, None]).max(axis=1)
                spread[unseen] = np.maximum(spread[unseen], farthest)
        return centre, spread


def read_training_data(
    table: ArrayLike, y: ArrayLike | None, sample_weight: ArrayLike | None
) -> TrainingData:
    """Check the arguments of a fit."""
    names = column_names(table)
    types = list(getattr(table, "dtypes", ())) if names else []
    check_no_categories(types, names)
    X = read_features(table, names)
    y = read_labels(y, X.shape)
    weights = read_weights(sample_weight, len(X))
    rows = None if weights is None or weights.all() else np.flatnonzero(weights)
    classes = _distinct(y if rows is None else y[rows])
    if len(classes) < 2:
        among = "" if rows is None else " among the rows whose weight is not zero"
        raise ValueError(
            f"y holds only one class{among}, {classes.tolist()[0]!r}. A fit needs at least two."
        )
    coefficients = (len(classes) - 1) * (X.shape[1] + 1)
    if coefficients > MAX_COEFFICIENTS:
        raise ValueError(
            f"{len(classes):,} classes and {X.shape[1]:,} columns need {coefficients:,} "
            f"coefficients, and the limit is {MAX_COEFFICIENTS:,}."
        )
    return TrainingData(X, _positions(y, classes), weights, rows, classes, names, types)


def _distinct(y: NDArray[Any]) -> NDArray[Any]:
    """The labels in use, sorted."""
    if y.dtype.kind == "O":
        return np.array(sorted(set(y)), dtype=object)
    if y.dtype.kind in "biuf":  # the usual two classes need no sorting
        low, high = y.min(), y.max()
        if np.count_nonzero(y == low) + np.count_nonzero(y == high) == len(y):
            return np.array([low, high])
    return np.unique(np.concatenate([np.unique(y[rows]) for rows in row_blocks(len(y))]))


def _positions(y: NDArray[Any], classes: NDArray[Any]) -> Labels:
    if len(classes) == 2:
        return np.asarray(y == classes[1]).view(np.int8)
    positions = np.empty(len(y), dtype=np.int16)
    for rows in row_blocks(len(y)):
        positions[rows] = np.searchsorted(classes, y[rows])
    return positions
