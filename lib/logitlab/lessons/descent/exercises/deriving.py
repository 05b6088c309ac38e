"""The code exercises of chapter 5's first half: the model and its gradient."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake


def models() -> list[tuple[object, ...]]:
    """Weights, a table and labels. One table is square, so a missing transpose still runs."""
    return [
        (np.array([0.0, 1.0]), np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([0, 1])),
        (np.array([-1, 2]), np.array([[1.0, 1.0], [1.0, 3.0], [1.0, -2.0]]), np.array([1, 0, 0])),
        (
            np.array([0.5, -1.0, 2.0]),
            np.array([[1.0, 2.0, 0.0], [1.0, 0.0, 1.0], [1.0, 3.0, 3.0], [1.0, 1.0, -1.0]]),
            np.array([0, 1, 0, 1]),
        ),
    ]


MODEL = Exercise(
    name="descent-model",
    title="Your model, from nothing",
    function="my_probabilities",
    statement=(
        "Write `my_probabilities(w, X)` with NumPy alone, sigmoid and all. `X` has one row per "
        "case and starts with a column of ones; `w` has one weight per column. Return each "
        "case's probability of being a 1. The scores will be of ordinary size."
    ),
    starter="def my_probabilities(w, X):\n    return ...",
    solution="def my_probabilities(w, X):\n    z = X @ w\n    return 1 / (1 + np.exp(-z))",
    explanation="A weighted sum, then a sigmoid. Everything else in this chapter builds on it.",
    hints=[
        "All the scores at once are the matrix product `X @ w`.",
        "The sigmoid is $1 / (1 + e^{-z})$, and `np.exp` works on a whole array.",
    ],
    cases=lambda: [case[:2] for case in models()],
    mistakes=[
        Mistake(
            "star-for-at",
            "`X * w` multiplies entry by entry and never adds up, so you get a table instead of "
            "one score per case. The matrix product is `X @ w`.",
            "def my_probabilities(w, X):\n    return 1 / (1 + np.exp(-X * w))",
            misconception="entrywise-product",
        ),
        Mistake(
            "no-intercept",
            "The intercept `w[0]` is left out of the scores. Use every column of `X`.",
            "def my_probabilities(w, X):\n    return 1 / (1 + np.exp(-X[:, 1:] @ w[1:]))",
            misconception="no-intercept",
        ),
        Mistake(
            "mirrored",
            "These are the probabilities of class 0. Check the sign in the exponent.",
            "def my_probabilities(w, X):\n    return 1 / (1 + np.exp(X @ w))",
            misconception="swapped-classes",
        ),
    ],
    alternatives=[
        "def my_probabilities(w, X):\n    odds = np.exp(X.dot(w))\n    return odds / (1 + odds)",
        "def squash(z):\n    return (1 + np.tanh(z / 2)) / 2\n"
        "def my_probabilities(w, X):\n    return squash((X * w).sum(axis=1))",
    ],
)

RETURNING = "def my_gradient(w, X, y):\n    p = my_probabilities(w, X)\n    return "

GRADIENT = Exercise(
    name="descent-gradient",
    title="Write the gradient",
    function="my_gradient",
    statement=(
        "Write `my_gradient(w, X, y)`, where `y` holds one 0/1 label per row of `X`. Return the "
        "gradient of the mean loss: an array with one slope per weight. Call your own "
        "`my_probabilities`."
    ),
    starter="def my_gradient(w, X, y):\n    return ...",
    solution=RETURNING + "X.T @ (p - y) / len(y)",
    explanation=(
        "Follow the shapes. `p - y` has one error per case. `X.T` has one row per weight and "
        "one column per case, so the product adds over the cases and leaves one number per weight."
    ),
    hints=[
        "Find the errors first: probabilities minus labels.",
        "The transpose is `X.T`, the matrix product is `@`, and $n$ is `len(y)`.",
    ],
    cases=models,
    mistakes=[
        Mistake(
            "negated",
            "Every sign is reversed. The gradient points uphill, and uses p − y. The minus sign "
            "that turns it downhill comes later, in the step.",
            RETURNING + "X.T @ (y - p) / len(y)",
            misconception="gradient-downhill",
        ),
        Mistake(
            "summed",
            "This is the gradient of the summed loss, which is n times too large. The matrix "
            "product adds over the cases, but does not average.",
            RETURNING + "X.T @ (p - y)",
            misconception="lost-mean",
        ),
        Mistake(
            "extra-slope",
            "There is an extra factor of p(1 − p). The sigmoid's slope has already cancelled "
            "against the logarithm's, leaving only p − y.",
            RETURNING + "X.T @ ((p - y) * p * (1 - p)) / len(y)",
            misconception="gradient-formula",
        ),
        Mistake(
            "no-transpose",
            "`X @ (p - y)` runs along a row of `X`, which is one case. Each slope needs a sum "
            "down a column, over all the cases. Use `X.T`.",
            RETURNING + "X @ (p - y) / len(y)",
            misconception="lost-transpose",
        ),
        Mistake(
            "star-for-at",
            "`*` gives each case's separate share, and never adds them up. Use `@`.",
            RETURNING + "X.T * (p - y) / len(y)",
            misconception="entrywise-product",
        ),
        Mistake(
            "broadcast",
            "A column minus a flat array is an n by n table: NumPy pairs every probability with "
            "every label. Keep both `p` and `y` flat.",
            RETURNING + "X.T @ (p - y.reshape(-1, 1)) / len(y)",
            variants=[RETURNING + "X.T @ (p.reshape(-1, 1) - y) / len(y)"],
            misconception="broadcasting",
        ),
    ],
    alternatives=[
        RETURNING + "np.mean((p - y)[:, None] * X, axis=0)",
        RETURNING + "np.array([np.mean((p - y) * column) for column in X.T])",
    ],
    uses=["descent-model"],
)

NUDGING = """def my_measured_gradient(w, X, y):
    h = 0.00001
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        rise = log_loss(w + nudge, X, y) - log_loss(w - nudge, X, y)
        slopes[j] = rise / (2 * h)
    return slopes"""

MEASURED = Exercise(
    name="descent-measure",
    title="Measure the gradient",
    function="my_measured_gradient",
    statement=(
        "Finish `my_measured_gradient(w, X, y)`, which finds the same slopes with no calculus. "
        "For each weight in turn, nudge it up and down by `h = 0.00001`, and divide the change in "
        "the loss by the distance between the two places. `log_loss(w, X, y)` is ready to use. "
        "Leave `w` as you found it, and note that it may hold integers."
    ),
    starter=(
        "def my_measured_gradient(w, X, y):\n    slopes = np.zeros(len(w))\n"
        "    for j in range(len(w)):\n        slopes[j] = ...\n    return slopes"
    ),
    solution=NUDGING,
    explanation=(
        "The inputs here are the ones that checked your `my_gradient`, and so are the answers. "
        "Two methods with nothing in common agree, which is good evidence that both are right."
    ),
    hints=[
        "Make an array `nudge` of zeros, with `h` in place `j`.",
        "Compare the loss at `w + nudge` with the loss at `w - nudge`. They are `2 * h` apart.",
    ],
    cases=models,
    mistakes=[
        Mistake(
            "half-the-run",
            "Every slope is twice too large. From w − h to w + h is a distance of 2h.",
            NUDGING.replace("(2 * h)", "h"),
            misconception="difference-quotient",
        ),
        Mistake(
            "no-brackets",
            "Python reads `/ 2 * h` as halving and then multiplying by h. Write `/ (2 * h)`.",
            NUDGING.replace("(2 * h)", "2 * h"),
            misconception="misplaced-bracket",
        ),
        Mistake(
            "integer-buffer",
            "When `w` holds integers, so does an array made like it, and a small nudge is cut "
            "down to a whole number. Copy it with `w.astype(float)`, or add an array of nudges "
            "made by `np.zeros`.",
            NUDGING.replace("nudge = np.zeros(len(w))", "nudge = np.zeros_like(w)"),
            variants=[
                "def my_measured_gradient(w, X, y):\n    h, slopes = 0.00001, []\n"
                "    for j in range(len(w)):\n        up, down = w.copy(), w.copy()\n"
                "        up[j] += h\n        down[j] -= h\n"
                "        slopes.append((log_loss(up, X, y) - log_loss(down, X, y)) / (2 * h))\n"
                "    return slopes"
            ],
            misconception="integer-array",
        ),
        Mistake(
            "all-at-once",
            "Every weight is nudged at once, so every slope comes out the same. Move only "
            "weight j, and hold the others still.",
            NUDGING.replace("nudge[j] = h", "nudge = h"),
            misconception="partial-derivative",
        ),
    ],
    alternatives=[
        "def my_measured_gradient(w, X, y):\n    return [\n"
        "        (log_loss(w + e, X, y) - log_loss(w - e, X, y)) / 2e-6\n"
        "        for e in 1e-6 * np.eye(len(w))\n    ]",
        NUDGING.replace("w - nudge", "w").replace("(2 * h)", "h"),
    ],
    allowed=["log_loss"],
    tolerance=1e-4,
)
