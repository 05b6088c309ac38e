"""The function that a fit minimises: the mean loss plus (λ/2)‖coefficients‖².

The weights W have one row for each class but the first, and one column per row of the design.
Gradients, steps and Hessians treat W as one flat vector.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from logitlab.checks import Array
from logitlab.estimator.coordinates import Coordinates
from logitlab.estimator.derivatives import loss_gradient_hessian, residuals
from logitlab.estimator.training_data import RowBlock, TrainingData
from logitlab.estimator.validation import CELLS_PER_BLOCK

UNDERFLOW = 700  # beyond this score, an example's curvature is zero in floating point
HARMLESS_OFFSET = 1e5  # in spreads: leaving it in a column costs five of sixteen digits


class Quadratic(NamedTuple):
    """The objective's second-order expansion at one W."""

    loss: float
    gradient: Array
    hessian: Array


class Objective:
    def __init__(self, data: TrainingData, l2: float, coordinates: Coordinates, keep: bool = False):
        """`keep` stores the design, which is otherwise rebuilt block by block at each pass."""
        self.data, self.l2, self.coordinates = data, l2, coordinates
        self.class_totals = data.class_totals()
        self.total = float(self.class_totals.sum())
        self.classes, self.columns = len(data.classes), data.X.shape[1] + 1
        self.penalty = self._penalty_matrix() if l2 > 0 else None
        self._width = self.columns * (1 if self.classes == 2 else self.classes) + 4
        self._raw_block_width = min(self.columns, 48)  # short blocks would be all overhead
        self._cached_blocks: list[RowBlock] = []
        if keep or len(data) * self.columns <= 2 * CELLS_PER_BLOCK:
            self._cached_blocks = list(self.blocks())

    def _penalty_matrix(self) -> Array:
        """The penalty's Hessian."""
        mixing = self.coordinates.mixing
        root = np.append(0, np.sqrt(self.l2) / self.coordinates.scale)
        one_class = np.diag(root**2) if mixing is None else (mixing * root) @ (mixing * root).T
        if self.classes == 2:
            return one_class
        # Softmax penalises each class's distance from the mean of all K, so none is favoured.
        return np.kron(np.eye(self.classes - 1) - 1 / self.classes, one_class).astype(float)

    def blocks(self) -> Iterable[RowBlock]:
        """The examples, with their features in the solver's coordinates."""
        if self._cached_blocks:
            return self._cached_blocks
        return (
            RowBlock(self.coordinates.design(features), labels, weights)
            for features, labels, weights in self.data.blocks(self._width)
        )

    def intercepts_only(self) -> Array:
        """The best weights that ignore every feature."""
        W = np.zeros((self.classes - 1, self.columns))
        W[:, 0] = np.log(self.class_totals[1:] / self.class_totals[0])
        return W

    def quadratic(self, W: Array) -> Quadratic:
        parts = (loss_gradient_hessian(W @ block.features, block) for block in self.blocks())
        loss, gradient, hessian = next(parts)
        for more_loss, more_gradient, more_hessian in parts:
            loss += more_loss
            gradient += more_gradient
            hessian += more_hessian
        loss, gradient, hessian = loss / self.total, gradient / self.total, hessian / self.total
        if self.penalty is None:
            return Quadratic(loss, gradient, hessian)
        penalty_gradient = self.penalty @ W.ravel()
        loss += float(penalty_gradient @ W.ravel()) / 2
        return Quadratic(loss, gradient + penalty_gradient, hessian + self.penalty)

    def gradient(self, W: Array, rough: bool = False) -> Array:
        """The gradient alone. If `rough`, it may have only single precision."""
        if self._cached_blocks or self._offset > HARMLESS_OFFSET:
            summed = np.zeros_like(W)
            for block in self.blocks():
                summed += residuals(W @ block.features, block) @ block.features.T
        elif rough:
            summed = self._summed_gradient(W, *self._rough)
        else:
            summed = self._summed_gradient(W, self.data, np.float64)
        gradient = summed.ravel() / self.total
        return gradient if self.penalty is None else gradient + self.penalty @ W.ravel()

    def _summed_gradient(self, W: Array, data: TrainingData, precision: DTypeLike) -> Array:
        """The summed gradient, with the weights converted instead of the features."""
        raw = self.coordinates.to_raw_units(W)
        intercepts, coefficients = raw[:, :1].astype(precision), raw[:, 1:].astype(precision)
        summed = np.zeros_like(W)
        for block in data.blocks(self._raw_block_width, precision):
            Z = coefficients @ block.features
            Z += intercepts
            errors = residuals(Z, block)
            summed[:, 0] += errors.sum(axis=1)
            summed[:, 1:] += errors @ block.features.T
        summed[:, 1:] -= summed[:, :1] * self.coordinates.centre
        summed[:, 1:] /= self.coordinates.scale
        return summed

    def rough_means(self) -> Array:
        """The mean of each feature, in the solver's coordinates."""
        data, precision = self._rough
        sums = np.zeros(self.columns - 1)
        for features, labels, weights in data.blocks(self._raw_block_width, precision):
            sums += features @ (np.ones(len(labels), precision) if weights is None else weights)
        return (sums / self.total - self.coordinates.centre) / self.coordinates.scale

    @cached_property
    def _offset(self) -> float:
        """How many spreads from zero the farthest column lies."""
        return float(np.max(np.abs(self.coordinates.centre) / self.coordinates.scale))

    @cached_property
    def _rough(self) -> tuple[TrainingData, DTypeLike]:
        """X in single precision, which is twice as quick to read, unless that loses too much."""
        X, powers = self.data.X, np.abs(np.log10(self.coordinates.scale))
        if X.dtype not in (np.float32, np.float64) or self._offset > 30 or powers.max() > 15:
            return self.data, np.float64
        return replace(self.data, X=X.astype(np.float32, copy=False)), np.float32

    def largest_move(self, W: Array, step: Array) -> float:
        """The most that a step changes any score. Beyond `UNDERFLOW` the change is relative."""
        moves = []
        for A, _, _ in self.blocks():
            allowance = np.maximum(np.abs(W @ A) / UNDERFLOW, 1)
            moves.append((np.abs(step.reshape(W.shape) @ A) / allowance).max())
        return float(np.max(moves))
