"""Chapter 8: the L2 penalty, polynomial features, and cross-validation.

The argument l2 is the book's λ. For n examples, scikit-learn's C is 1 / (nλ).
"""

import math
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from logitlab.checks import Array, as_finite, as_labels, as_matrix, as_penalised_data, check_penalty
from logitlab.descent import gradient
from logitlab.loss import log_loss
from logitlab.newton import hessian, is_too_flat, newton_path, newton_step
from logitlab.scaling import move_intercept, offsets


def penalised_loss(w: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float) -> float:
    """J(w) + (λ/2)‖w‖², with the intercept left out of the penalty."""
    check_penalty(l2)
    w = as_finite(w, "w")
    return log_loss(w, X, y) + l2 / 2 * float(w[1:] @ w[1:])


def penalised_gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float) -> Array:
    """∇J + λw: every weight but the intercept is also shrunk towards zero."""
    check_penalty(l2)
    grad = gradient(w, X, y)
    grad[1:] += l2 * np.asarray(w)[1:]
    return grad


def penalised_hessian(w: ArrayLike, X: ArrayLike, l2: float) -> Array:
    """H + λI, except for the intercept: the penalty curves the loss along every other weight."""
    check_penalty(l2)
    H = hessian(w, X)
    H[1:, 1:] += l2 * np.eye(len(H) - 1)
    return H


def penalised_fit(X: ArrayLike, y: ArrayLike, l2: float) -> Array:
    """The weights with the smallest penalised loss, by Newton's method."""
    X, y = as_penalised_data(X, y)
    check_penalty(l2)
    if l2 == 0:
        raise ValueError("A minimum is sure to exist only with l2 > 0.")
    offset = offsets(X)  # only the intercept depends on it, and that is not penalised
    centred, start = X - offset, np.zeros(X.shape[1])
    failure = "The fit would not settle. Standardise the features, or raise l2."

    def next_step(w: Array) -> tuple[Array, bool]:
        H = penalised_hessian(w, centred, l2)
        step = newton_step(H, penalised_gradient(w, centred, y, l2))
        is_last = bool(np.abs(centred @ step).max() < 1e-5)  # no score would move
        if is_last and is_too_flat(H):
            raise ValueError(failure)
        return step, is_last

    path, converged = newton_path(
        lambda w: penalised_loss(w, centred, y, l2), next_step, start, 200
    )
    if not converged:
        raise ValueError(failure)
    return move_intercept(path[-1], -offset)


def polynomial_features(features: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` features, lowest degree first, without a column of ones.

    Two features and degree 2 give x₁, x₂, x₁², x₁x₂, x₂².
    """
    if degree < 1:
        raise ValueError(f"The degree must be at least 1, but it is {degree}.")
    features = as_matrix(np.column_stack([as_finite(features, "features")]))
    columns = list(features.T.copy())
    products = [
        math.prod(factors)
        for size in range(1, degree + 1)
        for factors in combinations_with_replacement(columns, size)
    ]
    return np.transpose(products)


def cross_validated_loss(
    X: ArrayLike, y: ArrayLike, l2: float, folds: int = 5, seed: int = 0
) -> float:
    """The mean loss, with each example judged by a fit that never saw its fold."""
    X = as_matrix(X)
    y = as_labels(y, len(X))
    if not 2 <= folds <= len(X):
        raise ValueError(f"folds must be from 2 to {len(X)}, the examples, not {folds}.")
    fold_of = np.random.default_rng(seed).permutation(len(X)) % folds
    total = 0.0
    for fold in range(folds):
        held = fold_of == fold
        w = penalised_fit(X[~held], y[~held], l2)
        total += log_loss(w, X[held], y[held]) * int(held.sum())  # without the penalty
    return total / len(X)
