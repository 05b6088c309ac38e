"""A quicker way to the optimum of a large table, which never computes the whole Hessian.

A sample of the rows supplies a start and an approximate Hessian, and quasi-Newton steps on
all the rows do the rest. A sample can mislead, so it only ever affects the time: the result
counts if the sample proves it, and is otherwise a starting point for Newton's method.
"""

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.conditioning import invert, trusted_step
from logitlab.estimator.objective import Objective
from logitlab.estimator.quasi_newton import is_negligible, quasi_newton

# These trade one kind of work for another. A poor value costs time, and never changes the fit.
SMALL_TABLE = 50_000  # rows times coefficients, below which Newton's method is as quick
ROWS_FOR_HESSIAN = 4  # for each coefficient: enough for a sample's Hessian to be invertible
ROWS_TO_FIT = 25  # and enough for a fit to the sample to land near the optimum
MIN_SAMPLE_ROWS = 400  # a smaller sample saves nothing, since NumPy's overhead takes the time
USUAL_SHARE = 1 / 20  # of the rows: a dozen passes over it cost less than one over them all
FITTING_SHARE = 1 / 5  # the most that is worth a pilot fit, which computes several Hessians
MAX_SHARE = 1 / 4  # beyond this the sample's Hessians cost as much as Newton's own
# Rows for each coefficient. A larger sample starts so near the optimum that too few steps are left
# to repay a single-precision copy of X.
ROWS_TO_START_CLOSE = 1_000
# Steps allowed for a hundredfold gain before the sample's Hessian is taken afresh. A guess that
# ignores correlations is given up sooner. After three rounds, Newton's method takes over.
PATIENCE, PATIENCE_WITH_A_GUESS, ROUNDS = 8, 4, 3
PILOT_STEPS = 12  # an ordinary fit is over by then
PILOT_RIDGE = 0.1  # a penalty on leaving the start, with a tenth of one row's weight
PILOT_ACCURACY = 0.1  # of the sample's own error: coefficients / rows, in twice the loss

# These two decide whether the result counts as proved.
# A move of 0.01 in a score changes that example's curvature by about 1% at most.
MAX_SCORE_CHANGE = 0.01
# The sample's Hessian is not the one that L-BFGS learnt, so its last step may be this much longer.
SLACK = 5


def shortcut(objective: Objective) -> tuple[Array, bool]:
    """Weights, and whether they are proved to be the optimum."""
    start = objective.intercepts_only()
    rows = len(objective.data)
    can_fit = ROWS_TO_FIT * start.size <= FITTING_SHARE * rows
    needed = start.size * (ROWS_TO_FIT if can_fit else ROWS_FOR_HESSIAN)
    size = max(int(USUAL_SHARE * rows), needed, MIN_SAMPLE_ROWS)
    if rows * start.size < SMALL_TABLE or size > MAX_SHARE * rows:
        return start, False
    sample = Objective(objective.data.sample(size), objective.l2, objective.coordinates, keep=True)
    share = sample.total / objective.total
    rough = size < ROWS_TO_START_CLOSE * start.size
    if can_fit:
        W, inverse = _pilot_fit(sample, start)
    else:
        W, inverse = start, _uncorrelated(objective, sample)
    for patience in [PATIENCE if can_fit else PATIENCE_WITH_A_GUESS] + [PATIENCE] * (ROUNDS - 1):
        W, gradient, last_step = quasi_newton(objective, W, inverse, patience, rough)
        hessian = sample.quadratic(W).hessian
        step = trusted_step(hessian, gradient)
        if step is None:
            break
        # The other rows only add curvature. So if the sample, at its true share of the weight,
        # cancels the whole gradient while barely moving its scores, an optimum exists and is near.
        if last_step is not None:
            barely_moves = sample.largest_move(W, step) < MAX_SCORE_CHANGE * share
            if barely_moves and is_negligible(step, gradient, SLACK):
                return W - last_step.reshape(W.shape), True
            rough = False
        inverse, _ = invert(hessian)
    return W, False


def _pilot_fit(sample: Objective, W: Array) -> tuple[Array, Array]:
    """A rough fit to the sample, and its inverse Hessian."""
    ridge = PILOT_RIDGE / len(sample.data)  # a rare column may be constant or separating here
    start, lowest, step = W, np.inf, np.zeros(W.size)
    inverse = np.eye(W.size)
    for _ in range(PILOT_STEPS):
        loss, gradient, hessian = sample.quadratic(W)
        away = (W - start).ravel()
        loss += ridge / 2 * float(away @ away)
        if loss < lowest:
            lowest, gradient = loss, gradient + ridge * away
            inverse, _ = invert(hessian + ridge * np.eye(W.size))
            step = inverse @ gradient
            W = W - step.reshape(W.shape)
            if step @ gradient < PILOT_ACCURACY * W.size / len(sample.data):
                break
        else:
            step = step / 2
            W = W + step.reshape(W.shape)
    return W, inverse


def _uncorrelated(objective: Objective, sample: Objective) -> Array:
    """The inverse Hessian at the start, if no column were correlated with another."""
    rows = len(sample.data)
    mean = objective.rough_means()  # the sample's own errors would add up over the columns
    deviations = (A[1:] - mean[:, None] for A, _, _ in sample.blocks())
    variance = np.sum([np.vecdot(part, part) for part in deviations], axis=0) / rows
    p = objective.class_totals / objective.total
    penalty = (np.sqrt(objective.l2) / objective.coordinates.scale) ** 2 / np.mean(p * (1 - p))
    precision = 1 / (variance + penalty + 1 / rows)
    one_class = np.diag(np.append(1 + precision @ mean**2, precision))
    one_class[0, 1:] = one_class[1:, 0] = -precision * mean
    return np.asarray(np.kron(np.diag(1 / p[1:]) + 1 / p[0], one_class), dtype=float)
