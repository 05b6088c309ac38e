"""Chapter 7's code exercises."""

import numpy as np

from logitlab.checks import Array
from logitlab.practice.items import Exercise, Mistake


def _fits() -> list[tuple[Array, Array, Array]]:
    """Weights, a table and its labels."""
    return [
        (np.zeros(2), np.array([[1.0, 0], [1, 1], [1, 3]]), np.array([0.0, 1, 1])),
        (
            np.array([-0.5, 0.4]),
            np.array([[1.0, -1], [1, 0], [1, 2], [1, 3]]),
            np.array([0.0, 1, 0, 1]),
        ),
        (
            np.array([0.3, -0.2, 0.5]),
            np.array([[1.0, 2, 0], [1, -1, 1], [1, 0, -2], [1, 3, 1], [1, 1, 1]]),
            np.array([1.0, 0, 0, 0, 1]),
        ),
    ]


CURVATURE = "def my_hessian(w, X):\n    p = sigmoid(X @ w)\n    S = np.diag(p * (1 - p))\n    "

HESSIAN = Exercise(
    name="newton-hessian",
    title="Write the Hessian",
    function="my_hessian",
    statement=(
        "Write `my_hessian(w, X)`, which returns the matrix $H = X^\\top S X / n$. `X` already "
        "has its column of ones. You may call `sigmoid`, and `np.diag(s)` makes a matrix with "
        "the entries of `s` down its diagonal."
    ),
    starter="def my_hessian(w, X):\n    return ...",
    solution=CURVATURE + "return X.T @ S @ X / len(X)",
    explanation="The result has one row and one column per weight, however many cases there are.",
    hints=[
        "Find each case's probability `p`. The diagonal of $S$ is `p * (1 - p)`.",
        "Both products are matrix products, `@`. The transpose is `X.T`, and $n$ is `len(X)`.",
    ],
    cases=lambda: [(w, X) for w, X, _ in _fits()],
    mistakes=[
        Mistake(
            "summed",
            "This is the curvature of the summed loss. J is a mean, so divide by `len(X)`.",
            CURVATURE + "return X.T @ S @ X",
            misconception="lost-mean",
        ),
        Mistake(
            "no-transpose",
            "The shapes do not fit. The product is `X.T @ S @ X`: it starts with the transpose, "
            "and `S` is a matrix, which `np.diag` makes.",
            CURVATURE + "return X @ S @ X / len(X)",
            misconception="lost-transpose",
        ),
        Mistake(
            "star-for-at",
            "`*` multiplies entry by entry and never adds up over the cases. Use `@`.",
            CURVATURE + "return X.T * S * X / len(X)",
            misconception="entrywise-product",
        ),
        Mistake(
            "only-p",
            "Each case is weighted by p. Its curvature is the sigmoid's slope, `p * (1 - p)`.",
            CURVATURE + "return X.T @ np.diag(p) @ X / len(X)",
            misconception="curvature-weights",
        ),
    ],
    alternatives=[
        "def my_hessian(w, X):\n    z = X @ w\n"
        "    return (X.T * sigmoid(z) * sigmoid(-z)) @ X / len(z)",
        "def my_hessian(w, X):\n    p = sigmoid(X @ w)\n"
        "    return np.mean([q * (1 - q) * np.outer(x, x) for q, x in zip(p, X)], axis=0)",
    ],
    allowed=["sigmoid", "probabilities"],
)

PARTS = "def my_newton_step(w, X, y):\n    g = gradient(w, X, y)\n    H = my_hessian(w, X)\n    "

STEP = Exercise(
    name="newton-step",
    title="One Newton step",
    function="my_newton_step",
    statement=(
        "Write `my_newton_step(w, X, y)`, which returns the new weights after one full Newton "
        "step. Call your `my_hessian`, and the library's `gradient(w, X, y)`. "
        "`np.linalg.solve(A, b)` gives $A^{-1}\\mathbf{b}$."
    ),
    starter="def my_newton_step(w, X, y):\n    return ...",
    solution=PARTS + "return w - np.linalg.solve(H, g)",
    explanation="As in chapter 1, solving the equations is quicker and safer than inverting.",
    hints=[
        "Work out the gradient and the Hessian at `w`.",
        "Solve with the Hessian as the matrix, and subtract the result from `w`.",
    ],
    cases=_fits,
    mistakes=[
        Mistake(
            "uphill",
            "This steps away from the bottom of the bowl. Subtract the step.",
            PARTS + "return w + np.linalg.solve(H, g)",
            misconception="gradient-downhill",
        ),
        Mistake(
            "no-inverse",
            "This multiplies by the curvature. Sharper curvature should give a shorter step, "
            "so use `np.linalg.solve(H, g)`.",
            PARTS + "return w - H @ g",
            misconception="newton-step",
        ),
        Mistake(
            "star-for-at",
            "`*` leaves a table instead of one number per weight. A matrix times a vector is `@`.",
            PARTS + "return w - np.linalg.inv(H) * g",
            misconception="entrywise-product",
        ),
        Mistake(
            "step-only",
            "This is the step. Subtract it from `w`, and return the new weights.",
            PARTS + "return np.linalg.solve(H, g)",
            misconception="newton-step",
        ),
        Mistake(
            "one-over-each",
            "`** -1` and `1 / H` take one over each entry, which is not the inverse. Use "
            "`np.linalg.solve`.",
            PARTS + "return w - H**-1 @ g",
            misconception="entrywise-inverse",
        ),
    ],
    alternatives=[
        PARTS + "return w - np.linalg.inv(H) @ g",
        PARTS + "return np.linalg.solve(H, H @ w - g)",
    ],
    uses=["newton-hessian"],
    allowed=["gradient", "sigmoid", "probabilities", "hessian"],
)

TOTAL = "def my_standard_errors(w, X):\n    total = len(X) * my_hessian(w, X)\n    "
DIAGONAL_FIRST = TOTAL + "return np.sqrt(1 / np.diag(total))"

ERRORS = Exercise(
    name="newton-errors",
    title="Find the mistake: errors that are too small",
    function="my_standard_errors",
    statement=(
        "This function should return the standard error of each weight. It is right for a model "
        "with one weight, but with more its answers are too small. Mend it. `np.linalg.inv` "
        "inverts a matrix, and `np.diag` of a matrix picks out its diagonal."
    ),
    starter=DIAGONAL_FIRST,
    solution=TOTAL + "return np.sqrt(np.diag(np.linalg.inv(total)))",
    explanation=(
        "The diagonal of $H$ is the curvature when one weight moves and the others are held "
        "still. But the others are unknown too, and can make up for its move. Inverting the "
        "whole matrix allows for that."
    ),
    hints=[
        "Which entries of the Hessian does this code never use?",
        "Invert the whole matrix first, and take the diagonal afterwards.",
    ],
    cases=lambda: [(w, X) for w, X, _ in _fits()],
    mistakes=[
        Mistake(
            "diagonal-first",
            "This treats every other weight as known. Invert the whole matrix, then take the "
            "diagonal.",
            DIAGONAL_FIRST,
            misconception="entrywise-inverse",
        ),
        Mistake(
            "variances",
            "These are the variances. A standard error is the square root of one.",
            TOTAL + "return np.diag(np.linalg.inv(total))",
            misconception="error-as-variance",
        ),
        Mistake(
            "no-n",
            "Without the factor n, more data would never shrink the errors. Invert n times H.",
            TOTAL + "return np.sqrt(np.diag(np.linalg.inv(my_hessian(w, X))))",
            misconception="error-as-variance",
        ),
    ],
    alternatives=[
        TOTAL + "return np.linalg.solve(total, np.eye(len(w))).diagonal() ** 0.5",
        TOTAL + "C = np.linalg.inv(total)\n    return [C[j, j] ** 0.5 for j in range(len(w))]",
    ],
    uses=["newton-hessian"],
    allowed=["sigmoid", "probabilities", "hessian"],
)

RATIO = "def my_odds_ratio(weight, error, change):\n    "
ENDS = RATIO + "ends = np.array([weight - 1.96 * error, weight + 1.96 * error])\n    "

ODDS_RATIO = Exercise(
    name="newton-odds-ratio",
    title="An interval for an odds ratio",
    function="my_odds_ratio",
    statement=(
        "Write `my_odds_ratio(weight, error, change)`. It takes one weight, its standard error, "
        "and a positive change in that feature, such as 12 months. Return the two ends of the "
        "95% interval for the odds ratio of that change, the lower first. Use 1.96."
    ),
    starter="def my_odds_ratio(weight, error, change):\n    return ...",
    solution=ENDS + "return np.exp(change * ends)",
    explanation=(
        "The interval is symmetric on the scale of log-odds. After `np.exp` it is lopsided, and "
        "can never reach below 0."
    ),
    hints=[
        "Start with the two ends of the interval for the weight itself.",
        "Multiply each end by `change` to get a change in log-odds. Take `np.exp` last.",
    ],
    cases=lambda: [(0.5, 0.1, 1.0), (0.04, 0.01, 12.0), (-0.23, 0.11, 5.0)],
    mistakes=[
        Mistake(
            "log-odds",
            "These are changes in the log-odds. `np.exp` turns them into ratios of odds.",
            ENDS + "return change * ends",
            misconception="odds-for-log-odds",
        ),
        Mistake(
            "times-outside",
            "Each unit multiplies the odds again, so `change` belongs inside the exponential.",
            ENDS + "return change * np.exp(ends)",
            misconception="odds-ratio-scale",
        ),
        Mistake(
            "error-outside",
            "The standard error is in log-odds. Add and subtract it before taking `np.exp`.",
            RATIO + "return np.exp(change * weight) + np.array([-1.96, 1.96]) * error",
            misconception="odds-ratio-scale",
        ),
        Mistake(
            "error-unscaled",
            "The standard error must be multiplied by `change` too, as the weight is.",
            RATIO + "return np.exp(change * weight + np.array([-1.96, 1.96]) * error)",
            misconception="odds-ratio-scale",
        ),
    ],
    alternatives=[
        ENDS + "return np.exp(ends) ** change",
        RATIO + "middle, factor = np.exp(change * weight), np.exp(1.96 * change * error)\n"
        "    return middle / factor, middle * factor",
    ],
)
