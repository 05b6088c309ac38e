"""Each library's fit behind one signature, with the penalty converted to its own convention."""

from collections.abc import Callable
from functools import partial

import numpy as np
from glum import GeneralizedLinearRegressor
from statsmodels.discrete.discrete_model import Logit, MNLogit

from benchmarks.fit_problems import Labels, Problem
from logitlab import LogisticRegression, add_intercept
from logitlab.checks import Array
from tests.peers import penalised

# Takes a tolerance. Gives one column of weights per class (or one in all), the intercept first.
Fit = Callable[[float], Array]
Library = Callable[[Problem, Array, Labels], Fit | None]


def _iteration_cap(problem: Problem) -> int:
    """A few seconds' worth of L-BFGS, which on raw features can crawl for minutes."""
    return min(5_000, 4_000_000_000 // (problem.rows * problem.columns * problem.classes))


def logitlab(problem: Problem, X: Array, y: Labels) -> Fit:
    def fit(_tolerance: float) -> Array:
        model = LogisticRegression(problem.l2).fit(X, y)
        return np.vstack([model.intercept_, model.coef_.T])

    return fit


def scikit_learn(solver: str, problem: Problem, X: Array, y: Labels) -> Fit:
    def fit(tolerance: float) -> Array:
        model = penalised(
            problem.rows * problem.l2,
            solver=solver,
            tol=tolerance,
            max_iter=_iteration_cap(problem),
        ).fit(X, y)
        return np.vstack([model.intercept_, model.coef_.T])

    return fit


def statsmodels(problem: Problem, X: Array, y: Labels) -> Fit | None:
    if problem.l2:
        return None  # Logit and MNLogit have no L2 penalty
    design = add_intercept(X)  # outside the timing, like the rank check that is switched off
    kind = Logit if problem.classes == 2 else MNLogit

    def fit(tolerance: float) -> Array:
        result = kind(y, design, check_rank=False).fit(disp=0, tol=tolerance, skip_hessian=True)
        W = np.reshape(result.params, (design.shape[1], -1))
        return W if problem.classes == 2 else np.column_stack([np.zeros(len(W)), W])

    return fit


def glum(problem: Problem, X: Array, y: Labels) -> Fit | None:
    if problem.classes > 2:
        return None

    def fit(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(
            family="binomial", alpha=problem.l2, l1_ratio=0, gradient_tol=tolerance
        ).fit(X, y)
        return np.append(model.intercept_, model.coef_)[:, None]

    return fit


PEERS: dict[str, Library] = {
    "scikit-learn newton-cholesky": partial(scikit_learn, "newton-cholesky"),
    "scikit-learn lbfgs": partial(scikit_learn, "lbfgs"),
    "statsmodels": statsmodels,
    "glum": glum,
}
