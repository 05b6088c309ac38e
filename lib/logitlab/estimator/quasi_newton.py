"""L-BFGS: steps that need only gradients, and estimate the Hessian from how they change."""

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.objective import Objective

MIN_DECREASE = 1e-14  # per coefficient: twice the decrease in loss that the last step predicts
SMALL_DECREASE = 100 * MIN_DECREASE  # from here on, gradients need all their digits
MAX_LAST_STEP = 1e-6  # the last step's largest entry


def is_negligible(step: Array, gradient: Array, slack: float = 1) -> bool:
    """Whether a step changes neither the loss nor, if columns are collinear, the weights."""
    flat = abs(step @ gradient) < slack * MIN_DECREASE * len(step)
    return bool(flat and np.abs(step).max() < slack * MAX_LAST_STEP)


def quasi_newton(
    objective: Objective, W: Array, inverse: Array, patience: int, rough: bool
) -> tuple[Array, Array, Array | None]:
    """Minimise from W, given a guess at the inverse Hessian.

    Returns the weights, their gradient, and the negligible step that is left. That is None if
    the search gave up, as when `patience` steps have not cut the predicted decrease a hundredfold.
    If `rough`, all but the last steps may use single precision.
    """
    history: list[tuple[Array, Array]] = []
    decreases: list[float] = []
    gradient = objective.gradient(W, rough)
    while True:
        step = _next_step(gradient, inverse, history)
        decrease = float(step @ gradient) / W.size
        if not rough and is_negligible(step, gradient):
            return W, gradient, step
        slow = len(decreases) >= patience and not 0 < decrease < decreases[-patience] / 100
        diverging = decrease < MIN_DECREASE and np.abs(step).max() > 0.01  # as on separated data
        if slow or diverging:
            return W, gradient, None
        decreases.append(decrease)
        rough = rough and decrease > SMALL_DECREASE
        for _ in range(4):
            new_gradient = objective.gradient(W - step.reshape(W.shape), rough)
            fall, rise = float(step @ gradient), -float(step @ new_gradient)
            if rise < 0.9 * fall or is_negligible(step, gradient):
                break
            step = step * max(0.01, fall / (fall + rise))  # overshot: take a secant step
        else:
            return W, gradient, None
        if fall + rise > 0 and not is_negligible(step, gradient):
            history.append((step, gradient - new_gradient))
        W, gradient = W - step.reshape(W.shape), new_gradient


def _next_step(gradient: Array, inverse: Array, history: list[tuple[Array, Array]]) -> Array:
    """H⁻¹g, with the guess `inverse` corrected by how the gradient changed over past steps."""
    shares = []
    for step, change in reversed(history):
        shares.append(step @ gradient / (step @ change))
        gradient = gradient - shares[-1] * change
    result = inverse @ gradient
    if history:
        step, change = history[-1]
        result *= step @ change / (change @ inverse @ change)
    for (step, change), share in zip(history, reversed(shares), strict=True):
        result += (share - change @ result / (step @ change)) * step
    return result
