"""Chapter 2's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake

LOG_ODDS = Exercise(
    name="sigmoid-log-odds",
    title="From probability to log-odds",
    function="my_logit",
    statement=(
        "Write `my_logit(p)`. It takes an array of probabilities, all strictly between 0 and 1, "
        "and returns the log-odds of each. NumPy is ready as `np`."
    ),
    starter="def my_logit(p):\n    return ...",
    solution="def my_logit(p):\n    odds = p / (1 - p)\n    return np.log(odds)",
    explanation=(
        "Arithmetic on an array acts on each entry, so the formula needs no loop. "
        "`np.log` is the natural logarithm, which this book writes $\\ln$."
    ),
    hints=[
        "Work out the odds first: the chance of yes, divided by the chance of no.",
        "The chance of no is `1 - p`. It needs brackets. Then take `np.log` of the odds.",
    ],
    cases=lambda: [(np.array([0.8]),), (np.array([0.5, 0.1, 0.99]),), (np.array([0.001, 0.3]),)],
    mistakes=[
        Mistake(
            "log10",
            "This is the logarithm to base 10. Log-odds use the natural logarithm, `np.log`, "
            "because that is the one that `e` undoes.",
            "def my_logit(p):\n    return np.log10(p / (1 - p))",
            misconception="log-base-ten",
        ),
        Mistake(
            "only-odds",
            "These are the odds, which are never negative. Take their logarithm.",
            "def my_logit(p):\n    return p / (1 - p)",
            misconception="odds-for-log-odds",
        ),
        Mistake(
            "upside-down",
            "The sign is reversed, so these are the log-odds of no. The chance of yes goes on top.",
            "def my_logit(p):\n    return np.log((1 - p) / p)",
            misconception="upside-down",
        ),
        Mistake(
            "no-brackets",
            "Python reads `p / 1 - p` as `(p / 1) - p`, which is 0. Put `1 - p` in brackets.",
            "def my_logit(p):\n    return np.log(p / 1 - p)",
            misconception="misplaced-bracket",
        ),
    ],
    alternatives=[
        "def my_logit(p):\n    return np.log(p) - np.log(1 - p)",
        "import math\ndef my_logit(p):\n    return [-math.log(1 / q - 1) for q in p]",
    ],
)

WRITE = Exercise(
    name="sigmoid-write",
    title="Write the sigmoid",
    function="my_sigmoid",
    statement=(
        "Write `my_sigmoid(z)`, which takes an array of scores and returns $\\sigma(z)$ for each. "
        "The scores here are of ordinary size; extreme ones come at the end of the chapter."
    ),
    starter="def my_sigmoid(z):\n    return ...",
    solution="def my_sigmoid(z):\n    return 1 / (1 + np.exp(-z))",
    explanation=(
        "This is the last line of the derivation. A quick test for any sigmoid that you write: "
        "0 must give exactly one half, and a large positive score nearly 1."
    ),
    hints=[
        "`np.exp(a)` is $e^a$, for every entry of `a`.",
        "The whole denominator, $1 + e^{-z}$, needs brackets around it.",
    ],
    cases=lambda: [(np.array([2.0]),), (np.array([0.0, -1.0, 5.0]),), (np.array([-3, 0, 1, 12]),)],
    mistakes=[
        Mistake(
            "mirrored",
            "Your curve falls where it should rise: this is σ(−z), the probability of class 0. "
            "Check the sign in the exponent.",
            "def my_sigmoid(z):\n    return 1 / (1 + np.exp(z))",
            misconception="swapped-classes",
        ),
        Mistake(
            "no-brackets",
            "Python divides before it adds, so `1 / 1 + np.exp(-z)` is 1 plus the exponential. "
            "Put the whole denominator in brackets.",
            "def my_sigmoid(z):\n    return 1 / 1 + np.exp(-z)",
            misconception="misplaced-bracket",
        ),
        Mistake(
            "integer-buffer",
            "Your answers were cut down to whole numbers. An array made like `z` holds integers "
            "when `z` does. Make it with `np.zeros(len(z))`, or do without it.",
            "def my_sigmoid(z):\n    p = np.zeros_like(z)\n    for i in range(len(z)):\n"
            "        p[i] = 1 / (1 + np.exp(-z[i]))\n    return p",
            misconception="integer-array",
        ),
    ],
    alternatives=[
        "def my_sigmoid(z):\n    odds = np.exp(z)\n    return odds / (1 + odds)",
        "def my_sigmoid(z):\n    return np.array([(1 + np.tanh(score / 2)) / 2 for score in z])",
    ],
)


def _weights_and_tables() -> list[tuple[object, ...]]:
    return [
        (np.array([-1.0, 2.0]), np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])),
        (np.array([0.5, -1.0]), np.array([[1.0, 2.0], [1.0, -1.0]])),
        (np.array([-1.0, 1.0, 0.5]), np.array([[1.0, 2.0, 2.0], [1.0, 0.0, -3.0]])),
    ]


MODEL = Exercise(
    name="sigmoid-model",
    title="The whole model",
    function="my_probabilities",
    statement=(
        "Write `my_probabilities(w, X)`. `X` has one row per case and already starts with a "
        "column of ones; `w` has one weight per column. Return one probability per case. "
        "Call your own `my_sigmoid`."
    ),
    starter="def my_probabilities(w, X):\n    return ...",
    solution="def my_probabilities(w, X):\n    z = X @ w\n    return my_sigmoid(z)",
    explanation=(
        "`X @ w` multiplies each row by the weights and adds up, which leaves one score per "
        "case. The column of ones brings in the intercept with no extra code."
    ),
    hints=[
        "There are two steps: all the scores, then the sigmoid of each.",
        "The scores are the matrix product $X\\mathbf{w}$. In NumPy that is `@`, not `*`.",
    ],
    cases=_weights_and_tables,
    mistakes=[
        Mistake(
            "star-for-at",
            "`X * w` multiplies entry by entry and never adds up, so you get a table instead of "
            "one score per case. The matrix product is `X @ w`.",
            "def my_probabilities(w, X):\n    return my_sigmoid(X * w)",
            misconception="entrywise-product",
        ),
        Mistake(
            "no-intercept",
            "The intercept `w[0]` is left out. Without it, a case whose features are all 0 is "
            "always given one half. Use every column of `X`.",
            "def my_probabilities(w, X):\n    return my_sigmoid(X[:, 1:] @ w[1:])",
            misconception="no-intercept",
        ),
        Mistake(
            "scores-only",
            "These are the scores, which can be any number. Pass them through your sigmoid.",
            "def my_probabilities(w, X):\n    return X @ w",
            misconception="score-for-probability",
        ),
        Mistake(
            "sigmoid-first",
            "The sigmoid is applied to the features. It comes last, after the weighted sum.",
            "def my_probabilities(w, X):\n    return my_sigmoid(X) @ w",
            misconception="misplaced-bracket",
        ),
        Mistake(
            "second-ones",
            "`X` already has its column of ones, so it does not need `add_intercept`.",
            "def my_probabilities(w, X):\n    return my_sigmoid(add_intercept(X) @ w)",
            misconception="no-intercept",
        ),
    ],
    alternatives=[
        "def my_probabilities(w, X):\n    return 1 / (1 + np.exp(-(X * w).sum(axis=1)))",
        "def my_probabilities(w, X):\n    return my_sigmoid(np.array([row.dot(w) for row in X]))",
    ],
    uses=["sigmoid-write"],
    allowed=["add_intercept"],
)

ON_SCORES = """def my_classify(z, threshold):
    # z holds scores. Predict 1 where the probability reaches the threshold.
    return (z >= threshold).astype(int)"""

DECIDE = Exercise(
    name="sigmoid-decide",
    title="Find the mistake: from scores to labels",
    function="my_classify",
    statement=(
        "This function should predict 1 wherever a case's *probability* is at least `threshold`. "
        "It gets most cases right, which is why such a mistake survives. Press Check to see a "
        "case that it gets wrong, then mend it. You may call your `my_sigmoid`."
    ),
    starter=ON_SCORES,
    solution=(
        "def my_classify(z, threshold):\n    p = my_sigmoid(z)\n"
        "    return (p >= threshold).astype(int)"
    ),
    explanation=(
        "The threshold is a probability, so it must be compared with a probability. You could "
        "instead turn the threshold into log-odds and compare that with the score."
    ),
    hints=[
        "Which score has a probability of exactly one half?",
        "`z` and `threshold` are on different scales. Convert one of them.",
    ],
    cases=lambda: [
        (np.array([0.2, 3.0]), 0.5),
        (np.array([-1.0, 0.0, 1.0]), 0.5),
        (np.array([-2.0, -1.0, 1.5, 2.5]), 0.9),
        (np.array([-2.0, -1.0, 0.1]), 0.2),
    ],
    mistakes=[
        Mistake(
            "threshold-on-score",
            "The score is compared with a threshold that is meant for probabilities. A "
            "probability of 0.5 is a score of 0, not 0.5.",
            ON_SCORES,
            misconception="score-for-probability",
        ),
        Mistake(
            "strict",
            "A probability exactly equal to the threshold should predict 1. Use `>=`.",
            "def my_classify(z, threshold):\n    return (my_sigmoid(z) > threshold).astype(int)",
            misconception="ties",
        ),
        Mistake(
            "fixed-threshold",
            "This is right for a threshold of 0.5, but it ignores the `threshold` that is given.",
            "def my_classify(z, threshold):\n    return (z >= 0).astype(int)",
            misconception="fixed-threshold",
        ),
    ],
    alternatives=[
        "def my_classify(z, threshold):\n"
        "    return np.where(z >= np.log(threshold / (1 - threshold)), 1, 0)",
        "def my_classify(z, threshold):\n    return [int(p >= threshold) for p in my_sigmoid(z)]",
    ],
    uses=["sigmoid-write"],
)

TWO_BRANCHES = """def my_safe_sigmoid(z):
    for_positive = 1 / (1 + np.exp(-z))
    for_negative = np.exp(z) / (1 + np.exp(z))
    return np.where(z >= 0, for_positive, for_negative)"""

STABLE = Exercise(
    name="sigmoid-stable",
    title="Find the mistake: a sigmoid that cannot overflow",
    function="my_safe_sigmoid",
    statement=(
        "`np.where(test, a, b)` takes each entry from `a` where the test is true, and from `b` "
        "elsewhere. This version uses it to pick the safe form for each sign of $z$, and its "
        "answers are right. Yet it still overflows. Find out why, and change it so that `np.exp` "
        "never sees a large positive number."
    ),
    starter=TWO_BRANCHES,
    solution=(
        "def my_safe_sigmoid(z):\n    small = np.exp(-np.abs(z))\n"
        "    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))"
    ),
    explanation=(
        "`np.where` chooses between two arrays that have both been computed in full. So both "
        "must be safe for every $z$. `small` is $e^{-z}$ where $z$ is positive and $e^z$ where it "
        "is negative, which is just what each form needs, and it is never above 1."
    ),
    hints=[
        "When `z` is 1000, which lines of the function run?",
        "Each form is used only where its exponent is negative or zero. One expression with "
        "`np.abs` gives that exponent for both.",
    ],
    cases=lambda: [
        (np.array([2.0, -1.0, 0.0]),),
        (np.array([-1000.0]),),
        (np.array([1000.0, -30.0, 7.0]),),
    ],
    mistakes=[
        Mistake(
            "where-overflow",
            "The answers are right, but `np.exp` overflows on the way. `np.where` does not skip "
            "a branch: both are computed for every score, and only then is one chosen.",
            TWO_BRANCHES,
            misconception="overflow",
        ),
        Mistake(
            "overflow",
            "The answers are right, but `np.exp(-z)` overflows to infinity for a very negative "
            "score. Keep every exponent at or below 0.",
            "def my_safe_sigmoid(z):\n    return 1 / (1 + np.exp(-z))",
            misconception="overflow",
        ),
        Mistake(
            "one-sided",
            "Nothing overflows now, but a negative score gets the probability of its mirror "
            "image. Negative scores need the other form.",
            "def my_safe_sigmoid(z):\n    return 1 / (1 + np.exp(-np.abs(z)))",
            misconception="swapped-classes",
        ),
    ],
    alternatives=[
        "def my_safe_sigmoid(z):\n    return np.exp(-np.logaddexp(0, -z))",
        "import math\ndef my_safe_sigmoid(z):\n    def one(s):\n        if s >= 0:\n"
        "            return 1 / (1 + math.exp(-s))\n"
        "        return math.exp(s) / (1 + math.exp(s))\n    return [one(s) for s in z]",
    ],
    stable=True,
    uses=["sigmoid-write"],
)
