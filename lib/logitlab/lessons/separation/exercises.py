"""Chapter 8's code exercises."""

import numpy as np

from logitlab.checks import Array
from logitlab.practice.items import Exercise, Mistake

APART = "def my_is_separated(x, y):\n    zeros, ones = x[y == 0], x[y == 1]\n    "

DETECT = Exercise(
    name="separation-detect",
    title="Spot separation",
    function="my_is_separated",
    statement=(
        "Write `my_is_separated(x, y)` for one feature `x` and 0/1 labels `y`. Return `True` if "
        "the classes are separated, completely or quasi-completely, and `False` otherwise. Both "
        "classes are present, and `x` is not constant."
    ),
    starter="def my_is_separated(x, y):\n    return ...",
    solution=APART + "return zeros.max() <= ones.min() or ones.max() <= zeros.min()",
    explanation=(
        "With one feature, only the ends of each class matter. With several, a slanted boundary "
        "can separate the classes although no single feature does."
    ),
    hints=[
        "`x[y == 0]` holds the feature for class 0. Compare its largest with class 1's smallest.",
        "Either class may be the lower one, and a tie at the boundary still counts.",
    ],
    cases=lambda: [
        (np.array([1.0, 2, 3, 4]), np.array([0, 0, 1, 1])),
        (np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1])),
        (np.array([1.0, 2, 3]), np.array([1, 0, 0])),
        (np.array([1.0, 2, 2, 3]), np.array([0, 0, 1, 1])),
        (np.array([5.0, 0, 2, 2]), np.array([0, 1, 0, 1])),
        (np.array([1.0, 2, 3]), np.array([0, 1, 0])),
    ],
    mistakes=[
        Mistake(
            "one-way",
            "Class 1 may also lie wholly below class 0. The slope then runs off to minus infinity.",
            APART + "return zeros.max() <= ones.min()",
            misconception="separation-is-rare",
        ),
        Mistake(
            "strict",
            "This misses quasi-complete separation, where the classes touch at one value. "
            "Use `<=`.",
            APART + "return zeros.max() < ones.min() or ones.max() < zeros.min()",
            misconception="ties",
        ),
    ],
    alternatives=[
        APART + "return not (zeros.max() > ones.min() and ones.max() > zeros.min())",
        APART + "gaps = [a - b for a in zeros for b in ones]\n"
        "    return min(gaps) >= 0 or max(gaps) <= 0",
    ],
)


def _penalised_cases() -> list[tuple[Array, Array, Array, float]]:
    return [
        (np.array([1.0, 2]), np.array([[1.0, -1], [1, 1], [1, 2]]), np.array([0.0, 1, 1]), 0.1),
        (np.array([-2.0, 0.5]), np.array([[1.0, 3], [1, 0]]), np.array([1.0, 0]), 1.0),
        (
            np.array([0.5, -1, 3]),
            np.array([[1.0, 2, 0], [1, -1, 1], [1, 0, -2], [1, 3, 1]]),
            np.array([1.0, 0, 0, 1]),
            0.03,
        ),
    ]


LOSS_HEAD = "def my_penalised_loss(w, X, y, l2):\n    "
ALL_WEIGHTS = LOSS_HEAD + "return log_loss(w, X, y) + l2 / 2 * np.sum(w**2)"

LOSS = Exercise(
    name="separation-loss",
    title="Find the mistake: the penalised loss",
    function="my_penalised_loss",
    statement=(
        "This function should return $J_\\lambda$, with `l2` for $\\lambda$. Yet a model fitted "
        "with it predicts a rare disease far too often when `l2` is large. Mend it. The "
        "library's `log_loss(w, X, y)` is ready to call."
    ),
    starter=ALL_WEIGHTS,
    solution=LOSS_HEAD + "return log_loss(w, X, y) + l2 / 2 * np.sum(w[1:] ** 2)",
    explanation=(
        "A rare class needs a very negative intercept. Pulling that towards 0 pulls the "
        "predictions towards one half."
    ),
    hints=["Which weight says how common class 1 is?", "`w[1:]` is every weight but the first."],
    cases=_penalised_cases,
    mistakes=[
        Mistake(
            "penalised-intercept",
            "The intercept `w[0]` is in the penalty, which drags predictions towards one half. "
            "Penalise only `w[1:]`.",
            ALL_WEIGHTS,
            misconception="penalised-intercept",
        ),
        Mistake(
            "summed",
            "The penalty is added to the summed loss, which makes it n times weaker. Use the mean.",
            LOSS_HEAD + "return len(y) * log_loss(w, X, y) + l2 / 2 * np.sum(w[1:] ** 2)",
            misconception="lost-mean",
        ),
        Mistake(
            "sum-then-square",
            "This squares the sum, so opposite weights cancel. Square each weight, then add.",
            LOSS_HEAD + "return log_loss(w, X, y) + l2 / 2 * np.sum(w[1:]) ** 2",
            misconception="square-of-sum",
        ),
    ],
    alternatives=[
        LOSS_HEAD + "return log_loss(w, X, y) + l2 * (w @ w - w[0] ** 2) / 2",
        LOSS_HEAD + "z = X @ w\n"
        "    return np.mean(np.logaddexp(0, z) - y * z) + sum(l2 * v * v / 2 for v in w[1:])",
    ],
    allowed=["log_loss"],
)

ERRORS = "def my_penalised_gradient(w, X, y, l2):\n    errors = sigmoid(X @ w) - y\n    "
PULL = ERRORS + "pull = l2 * w\n    pull[0] = 0\n    "

GRADIENT = Exercise(
    name="separation-gradient",
    title="The penalised gradient",
    function="my_penalised_gradient",
    statement=(
        "Write `my_penalised_gradient(w, X, y, l2)`, which returns the slope of $J_\\lambda$ "
        "along every weight. You may call `sigmoid`. Recall that the gradient of $J$ is "
        "$X^\\top(\\mathbf{p} - \\mathbf{y})/n$."
    ),
    starter="def my_penalised_gradient(w, X, y, l2):\n    return ...",
    solution=PULL + "return X.T @ errors / len(y) + pull",
    explanation="`l2 * w` is a new array, so setting its first entry to 0 leaves `w` unchanged.",
    hints=[
        "Work out the ordinary gradient first.",
        "Add `l2` times each weight to its entry, except for entry 0.",
    ],
    cases=_penalised_cases,
    mistakes=[
        Mistake(
            "penalised-intercept",
            "The intercept is pulled towards 0 too. Its entry should be the ordinary gradient's.",
            ERRORS + "return X.T @ errors / len(y) + l2 * w",
            misconception="penalised-intercept",
        ),
        Mistake(
            "summed",
            "The data's part is a sum, so it outweighs the penalty n times over. Divide it by n.",
            PULL + "return X.T @ errors + pull",
            misconception="lost-mean",
        ),
        Mistake(
            "no-transpose",
            "The product must add up over the cases, so it needs `X.T`.",
            PULL + "return X @ errors / len(y) + pull",
            misconception="lost-transpose",
        ),
        Mistake(
            "star-for-at",
            "`*` multiplies entry by entry and never adds up over the cases. Use `@`.",
            PULL + "return X.T * errors / len(y) + pull",
            misconception="entrywise-product",
        ),
        Mistake(
            "penalty-over-n",
            "The penalty is divided by n as well. In this book it is added after taking the mean.",
            PULL + "return (X.T @ errors + pull) / len(y)",
            misconception="penalty-strength",
        ),
        Mistake(
            "one-short",
            "`w[1:]` is one entry short, so it does not line up with the gradient. Add it to the "
            "entries from 1 on.",
            ERRORS + "return X.T @ errors / len(y) + l2 * w[1:]",
            misconception="broadcasting",
        ),
    ],
    alternatives=[
        ERRORS + "g = errors @ X / len(y)\n    g[1:] += l2 * w[1:]\n    return g",
        ERRORS + "return [np.mean(errors * X[:, j]) + (j > 0) * l2 * w[j] for j in range(len(w))]",
    ],
    allowed=["sigmoid", "probabilities", "gradient"],
)

HELD = "def my_fold_loss(X, y, l2, held):\n    "
FITTED = HELD + "w = penalised_fit(X[~held], y[~held], l2)\n    "


def _folds() -> list[tuple[Array, Array, float, object]]:
    X = np.column_stack([np.ones(6), [-2, -1, 0, 1, 2, 3]])
    y, rows = np.array([0.0, 1, 0, 1, 0, 1]), np.arange(6)
    return [(X, y, 0.1, rows < 2), (X, y, 1.0, rows % 3 == 0), (X, y, 0.01, rows > 3)]


FOLD = Exercise(
    name="separation-fold",
    title="One fold of cross-validation",
    function="my_fold_loss",
    statement=(
        "Write `my_fold_loss(X, y, l2, held)`. The array `held` is `True` for the rows of one "
        "fold, and `~held` picks the others. Return that fold's validation loss. You may call "
        "`penalised_fit(X, y, l2)`, which returns weights, and `log_loss(w, X, y)`."
    ),
    starter="def my_fold_loss(X, y, l2, held):\n    return ...",
    solution=FITTED + "return log_loss(w, X[held], y[held])",
    explanation="The penalty helps to choose the weights. It plays no part in judging them.",
    hints=["Fit on `X[~held]` and `y[~held]`.", "Judge on the held rows, with the plain loss."],
    cases=_folds,
    mistakes=[
        Mistake(
            "test-leak",
            "The fit has seen the rows that judge it. Fit on `~held` only.",
            HELD + "return log_loss(penalised_fit(X, y, l2), X[held], y[held])",
            misconception="test-leak",
        ),
        Mistake(
            "training-loss",
            "This is the training loss, which always favours the weakest penalty. Judge on `held`.",
            FITTED + "return log_loss(w, X[~held], y[~held])",
            misconception="training-chooses-penalty",
        ),
        Mistake(
            "penalty-in-score",
            "The penalty is in the score. Only the quality of the predictions should count here.",
            FITTED + "return log_loss(w, X[held], y[held]) + l2 / 2 * np.sum(w[1:] ** 2)",
            misconception="training-chooses-penalty",
        ),
        Mistake(
            "swapped",
            "This fits on the fold and judges on the rest. Swap them.",
            HELD + "return log_loss(penalised_fit(X[held], y[held], l2), X[~held], y[~held])",
            misconception="training-score",
        ),
    ],
    alternatives=[
        FITTED + "z = X @ w\n    return (np.logaddexp(0, z) - y * z)[held].mean()",
        FITTED + "return np.mean([log_loss(w, X[[i]], y[[i]]) for i in np.flatnonzero(held)])",
    ],
    allowed=["penalised_fit", "log_loss"],
    tolerance=1e-5,
)
