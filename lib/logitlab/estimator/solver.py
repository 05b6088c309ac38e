"""Finds the optimum, and returns it only with proof that it is one.

A small gradient proves nothing, since on separated data it shrinks for ever. But there, a Newton
step always moves some score by 1 or more. So a fit ends when a step, solved from a
well-conditioned Hessian, moves no score by more than `TOLERANCE`.
"""

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.conditioning import WELL_CONDITIONED, invert
from logitlab.estimator.coordinates import Coordinates
from logitlab.estimator.dependence import check_columns_vary, check_independent, independent_basis
from logitlab.estimator.objective import Objective, Quadratic
from logitlab.estimator.separation import check_overlap
from logitlab.estimator.shortcut import shortcut
from logitlab.estimator.training_data import TrainingData
from logitlab.estimator.whitening import whiten

TOLERANCE = 1e-4  # the last step's largest move; the error that it leaves is about the square
MAX_STEPS = 250
MAX_INFLATION = 1e12
MAX_NOISE = 1e-6


def solve(data: TrainingData, l2: float) -> tuple[Objective, Array]:
    """The best weights, and the objective in whose coordinates they are."""
    with np.errstate(all="ignore"):  # a trial step may overflow; no such step is accepted
        centre, spread = data.centre_and_spread()
        if l2 == 0:
            check_columns_vary(data, centre, spread)
        objective = Objective(data, l2, Coordinates(centre, np.maximum(spread, np.sqrt(l2))))
        W, proved = shortcut(objective)
        return (objective, W) if proved else _newton(objective, W)


def _newton(objective: Objective, W: Array) -> tuple[Objective, Array]:
    """Damped Newton steps on all the rows, with checks for dependence and separation."""
    data, unpenalised = objective.data, objective.l2 == 0
    basis = None  # set once the Hessian has been ill-conditioned
    W, quadratic = _better_start(objective, W)
    for steps in range(1, MAX_STEPS):
        if not np.isfinite(quadratic.hessian.sum()):
            break
        inverse, inflation = invert(quadratic.hessian)
        if inflation > WELL_CONDITIONED:
            if basis is None:
                basis = _search_basis(objective)
            objective, W, _ = whiten(objective, W, basis)
            quadratic = objective.quadratic(W)
            inverse, inflation = invert(quadratic.hessian)
        unusual = steps >= 12 or quadratic.loss < 1e-6  # an ordinary fit is over by now
        if unpenalised and unusual and steps % 4 == 1:
            check_overlap(data, objective.coordinates, W)
        step = inverse @ quadratic.gradient
        if step @ quadratic.gradient < TOLERANCE**2 and objective.largest_move(W, step) < TOLERANCE:
            W = W - step.reshape(W.shape)
            if basis is None:
                return objective, W
            if inflation > MAX_INFLATION or whiten(objective, W, basis)[2] > MAX_NOISE:
                break
            if unpenalised:  # whitening rounds the examples, which can push them over a boundary
                check_overlap(data, objective.coordinates, W)
            return objective, W
        if (lower := _line_search(objective, W, quadratic, step)) is None:
            break
        W, quadratic = lower
    if unpenalised:
        check_overlap(data, objective.coordinates, W)
    raise ValueError(
        "The best coefficients cannot be located in 64-bit arithmetic: the classes are all but "
        "separated, some columns are all but dependent, or a few values dwarf the rest. "
        f"Look for extreme values, drop a column, or set l2 above {objective.l2:g}."
    )


def _better_start(objective: Objective, W: Array) -> tuple[Array, Quadratic]:
    """W and its expansion, or the intercept-only weights if those have the lower loss."""
    quadratic = objective.quadratic(W)
    if W[:, 1:].any():
        shares = objective.class_totals / objective.total
        if not quadratic.loss < -shares @ np.log(shares):
            W = objective.intercepts_only()
            quadratic = objective.quadratic(W)
    return W, quadratic


def _search_basis(objective: Objective) -> Array:
    """Without a penalty, dependent columns are an error. With one, they narrow the search."""
    if objective.l2 > 0:
        return independent_basis(objective.data, objective.coordinates.scale)
    check_independent(objective.data)
    return np.eye(objective.columns)


def _line_search(
    objective: Objective, W: Array, quadratic: Quadratic, step: Array
) -> tuple[Array, Quadratic] | None:
    """Take the step, or as much of it as does not raise the loss."""
    # The loss flattens as it falls, so a step that predicts a large decrease tends to stop short.
    step = step * (1 + np.minimum(step @ quadratic.gradient / quadratic.loss, 1))
    for _ in range(60):
        trial = W - step.reshape(W.shape)
        at_trial = objective.quadratic(trial)
        if at_trial.loss <= quadratic.loss * (1 + 1e-11):  # allowing for rounding
            return trial, at_trial
        # Where the loss is nearly straight a step can be too long for halving to shorten in time.
        step = step * min(0.5, 30 / objective.largest_move(W, step))
    return None
