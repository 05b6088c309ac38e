"""Chapter 4's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake


def _models() -> list[tuple[object, ...]]:
    return [
        (np.array([0.0, 1.0]), np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([0, 1])),
        (
            np.array([-1.0, 0.5]),
            np.array([[1.0, 1.0], [1.0, 4.0], [1.0, -2.0]]),
            np.array([1, 0, 0]),
        ),
        (
            np.array([0.5, -1.0, 2.0]),
            np.array([[1.0, 2.0, 0.0], [1.0, 0.0, 1.0], [1.0, 3.0, 3.0], [1.0, 1.0, -1.0]]),
            np.array([0, 1, 0, 1]),
        ),
    ]


SQUARED = Exercise(
    name="loss-squared",
    title="Squared error through a sigmoid",
    function="my_squared_loss",
    statement=(
        "Write `my_squared_loss(w, X, y)`, which returns one number: the mean of "
        "$(y_i - p_i)^2$. `X` has one row per case and starts with a column of ones, `w` has one "
        "weight per column, and `y` holds the 0/1 labels. `np` and `sigmoid` are ready to use."
    ),
    starter="def my_squared_loss(w, X, y):\n    return ...",
    solution=(
        "def my_squared_loss(w, X, y):\n    p = sigmoid(X @ w)\n    return np.mean((y - p) ** 2)"
    ),
    explanation=(
        "Every loss in this book has these three stages: predict, cost each case, and average. "
        "Only the middle stage will change."
    ),
    hints=[
        "Get the probabilities first. The scores are `X @ w`.",
        "Square each difference, and only then take `np.mean`.",
    ],
    cases=_models,
    mistakes=[
        Mistake(
            "summed",
            "This is the sum of the squared errors. Divide by the number of cases.",
            "def my_squared_loss(w, X, y):\n    return np.sum((y - sigmoid(X @ w)) ** 2)",
            misconception="lost-mean",
        ),
        Mistake(
            "no-sigmoid",
            "The labels are compared with the scores, as in linear regression. Turn the scores "
            "into probabilities first.",
            "def my_squared_loss(w, X, y):\n    return np.mean((y - X @ w) ** 2)",
            misconception="score-for-probability",
        ),
        Mistake(
            "squared-last",
            "The errors are averaged before they are squared, so those of opposite sign cancel. "
            "Move the square inside `np.mean`.",
            "def my_squared_loss(w, X, y):\n    return np.mean(y - sigmoid(X @ w)) ** 2",
            misconception="square-of-sum",
        ),
        Mistake(
            "absolute",
            "This is the mean absolute error, which is a different loss. Square each error.",
            "def my_squared_loss(w, X, y):\n    return np.mean(np.abs(y - sigmoid(X @ w)))",
            misconception="absolute-for-squared",
        ),
    ],
    alternatives=[
        "def my_squared_loss(w, X, y):\n    e = sigmoid(X @ w) - y\n    return e @ e / len(y)",
        "def my_squared_loss(w, X, y):\n    total = 0\n    for row, label in zip(X, y):\n"
        "        total += (label - 1 / (1 + np.exp(-row @ w))) ** 2\n    return total / len(y)",
    ],
    allowed=["sigmoid", "probabilities"],
)

COSTS = Exercise(
    name="loss-costs",
    title="Each case's cost",
    function="my_costs",
    statement=(
        "Write `my_costs(p, y)`. `p` is an array of probabilities of class 1, all strictly "
        "between 0 and 1, and `y` holds the matching 0/1 labels. Return an array with each "
        "case's log cost."
    ),
    starter="def my_costs(p, y):\n    return ...",
    solution="def my_costs(p, y):\n    return -y * np.log(p) - (1 - y) * np.log(1 - p)",
    explanation=(
        "The label switches one term on and the other off, so the whole array is costed with "
        "no `if`. A cost is never negative, which makes a quick test of the signs."
    ),
    hints=[
        "The natural logarithm is `np.log`.",
        "Multiply the cost of a 1 by `y`, and the cost of a 0 by `1 - y`. Then add the two.",
    ],
    cases=lambda: [
        (np.array([0.9, 0.9]), np.array([1, 0])),
        (np.array([0.5, 0.01, 0.2]), np.array([0, 1, 0])),
        (np.array([0.999, 0.3]), np.array([0, 1])),
    ],
    mistakes=[
        Mistake(
            "negated",
            "These are log-likelihoods, which are negative. A cost is minus the logarithm, so "
            "that a worse prediction gets a larger number.",
            "def my_costs(p, y):\n    return y * np.log(p) + (1 - y) * np.log(1 - p)",
            misconception="loss-for-likelihood",
        ),
        Mistake(
            "log10",
            "This is the logarithm to base 10, which makes every cost 2.3 times too small. Use "
            "the natural logarithm, `np.log`.",
            "def my_costs(p, y):\n    return -y * np.log10(p) - (1 - y) * np.log10(1 - p)",
            misconception="log-base-ten",
        ),
        Mistake(
            "ones-only",
            "Every 0 costs nothing here, so a model could score perfectly by always saying 1. "
            "Add the term for the 0s.",
            "def my_costs(p, y):\n    return -y * np.log(p)",
            misconception="ones-only",
        ),
        Mistake(
            "half-negated",
            "The costs of the 0s come out negative. The minus sign belongs to both terms.",
            "def my_costs(p, y):\n    return -y * np.log(p) + (1 - y) * np.log(1 - p)",
            misconception="lost-sign",
        ),
    ],
    alternatives=[
        "def my_costs(p, y):\n    return -np.log(np.where(y == 1, p, 1 - p))",
        "import math\ndef my_costs(p, y):\n"
        "    return [-math.log(q if label else 1 - q) for q, label in zip(p, y)]",
    ],
)

MEAN = Exercise(
    name="loss-mean",
    title="The log loss",
    function="my_log_loss",
    statement=(
        "Write `my_log_loss(w, X, y)`, which returns the number $J$. The arguments are those of "
        "`my_squared_loss`: weights, a table that starts with a column of ones, and 0/1 labels. "
        "Call your own `my_costs`. `sigmoid` is ready to use."
    ),
    starter="def my_log_loss(w, X, y):\n    return ...",
    solution=(
        "def my_log_loss(w, X, y):\n    p = sigmoid(X @ w)\n    return np.mean(my_costs(p, y))"
    ),
    explanation=(
        "Predict, cost, average. To test any log loss, set every weight to 0: the answer must "
        "be $\\ln 2$, about 0.693, whatever the data."
    ),
    hints=[
        "`my_costs` wants probabilities, and `X @ w` gives scores.",
        "The minus sign is already inside `my_costs`. All that is left is the mean.",
    ],
    cases=_models,
    mistakes=[
        Mistake(
            "summed",
            "This is the total cost, which grows with the number of cases. J is the mean.",
            "def my_log_loss(w, X, y):\n    return np.sum(my_costs(sigmoid(X @ w), y))",
            misconception="lost-mean",
        ),
        Mistake(
            "negated",
            "A loss is never negative. `my_costs` has already changed the sign, so do not "
            "change it again.",
            "def my_log_loss(w, X, y):\n    return -np.mean(my_costs(sigmoid(X @ w), y))",
            misconception="loss-for-likelihood",
        ),
        Mistake(
            "per-weight",
            "The total is divided by the number of weights. Divide by the number of cases.",
            "def my_log_loss(w, X, y):\n    return np.sum(my_costs(sigmoid(X @ w), y)) / len(w)",
            misconception="lost-mean",
        ),
        Mistake(
            "scores-for-probabilities",
            "`my_costs` was given scores, and it needs probabilities. Apply `sigmoid` first.",
            "def my_log_loss(w, X, y):\n    return np.mean(my_costs(X @ w, y))",
            misconception="score-for-probability",
        ),
    ],
    alternatives=[
        "def my_log_loss(w, X, y):\n    return my_costs(probabilities(w, X), y).mean()",
        "def my_log_loss(w, X, y):\n    z = X @ w\n    return np.mean(np.logaddexp(0, z) - y * z)",
        "def my_log_loss(w, X, y):\n    p = sigmoid(X.dot(w))\n"
        "    return -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y)",
    ],
    uses=["loss-costs"],
    allowed=["sigmoid", "probabilities"],
)

AS_THEY_COME = """def my_imported_loss(p, labels):
    y = labels
    return np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))"""

IMPORTED = Exercise(
    name="loss-imported",
    title="Find the mistake: somebody else's labels",
    function="my_imported_loss",
    statement=(
        "These labels come from another program. They arrive as a *column*, of shape `(n, 1)`, "
        "with 1 for yes and −1 for no. `p` holds the `n` probabilities of yes, in a flat array. "
        "The function should return their log loss. It runs without complaint, and it is wrong "
        "in two ways. Mend the line that makes `y`."
    ),
    starter=AS_THEY_COME,
    solution=AS_THEY_COME.replace("y = labels", "y = (labels.ravel() + 1) / 2"),
    explanation=(
        "`ravel` flattens the column, so that each label meets its own probability. Adding 1 "
        "and halving sends −1 to 0 and leaves 1 alone. Neither fault raises an error in NumPy, "
        "which is why the library checks its labels."
    ),
    hints=[
        "Print `(y * np.log(p)).shape`. How many costs should there be?",
        "`labels.ravel()` is a flat array. Next, what does `1 - y` come to when `y` is −1?",
    ],
    cases=lambda: [
        (np.array([0.9, 0.2]), np.array([[1], [-1]])),
        (np.array([0.6, 0.7, 0.1]), np.array([[-1], [1], [-1]])),
        (np.array([0.5, 0.99, 0.3, 0.8]), np.array([[1], [1], [-1], [1]])),
    ],
    mistakes=[
        Mistake(
            "signed-labels",
            "The shape is right now, but the formula needs labels of 0 and 1. With y = −1, "
            "neither term is switched off: one counts double and the other changes sign.",
            AS_THEY_COME.replace("y = labels", "y = labels.ravel()"),
            misconception="any-labels",
        ),
        Mistake(
            "broadcast",
            "The labels are 0 and 1 now, but still a column. NumPy pairs every label with every "
            "probability, and you average an n by n table. Flatten the labels.",
            AS_THEY_COME.replace("y = labels", "y = (labels + 1) / 2"),
            misconception="broadcasting",
        ),
        Mistake(
            "both-faults",
            "The labels are used as they come. Look at their shape, and at their values.",
            AS_THEY_COME,
            misconception="any-labels",
        ),
    ],
    alternatives=[
        AS_THEY_COME.replace("y = labels", "y = (labels[:, 0] == 1).astype(float)"),
        "def my_imported_loss(p, labels):\n"
        "    return -np.mean([np.log(q if row[0] > 0 else 1 - q) for q, row in zip(p, labels)])",
    ],
    uses=["loss-costs"],
)

PATCHED = """def my_safe_costs(z, y):
    p = np.clip(sigmoid(z), 1e-15, 1 - 1e-15)
    return -y * np.log(p) - (1 - y) * np.log(1 - p)"""

STABLE = Exercise(
    name="loss-stable",
    title="Find the mistake: a patch that hides the cost",
    function="my_safe_costs",
    statement=(
        "This function takes arrays of scores and 0/1 labels, and should return each case's "
        "cost. Its author kept `p` away from 0 and 1 with `np.clip`, a popular patch. Press "
        "Check to see what that does to a very bad prediction. Then rewrite it to be right for "
        "any score, with no overflow and no logarithm of 0."
    ),
    starter=PATCHED,
    solution="def my_safe_costs(z, y):\n    return np.logaddexp(0, z) - y * z",
    explanation=(
        "Once the probability has been rounded, no patch can bring back what was lost. Working "
        "from the score avoids the rounding, and the code is shorter too."
    ),
    hints=[
        "Do not compute `p` at all. We have a formula for the cost in terms of $z$.",
        "`np.logaddexp(0, z)` is $\\ln(1 + e^z)$.",
    ],
    cases=lambda: [
        (np.array([2.0, -1.0]), np.array([1, 1])),
        (np.array([50.0]), np.array([0])),
        (np.array([800.0, -800.0]), np.array([0, 1])),
        (np.array([1000.0, -1000.0, 0.0]), np.array([1, 0, 0])),
    ],
    mistakes=[
        Mistake(
            "epsilon",
            "Keeping p a little away from 0 and 1 puts a ceiling on the cost, so a terrible "
            "prediction costs no more than a bad one. Work from the score instead.",
            PATCHED,
            variants=[
                *(PATCHED.replace("1e-15", tiny) for tiny in ("1e-12", "1e-10", "1e-9", "1e-7")),
                "def my_safe_costs(z, y):\n    p = sigmoid(z)\n"
                "    return -y * np.log(p + 1e-15) - (1 - y) * np.log(1 - p + 1e-15)",
            ],
            misconception="epsilon-patch",
        ),
        Mistake(
            "log-zero",
            "For a large score p rounds to exactly 1, so this takes the logarithm of 0. Use the "
            "form of the cost that needs only z.",
            "def my_safe_costs(z, y):\n    p = sigmoid(z)\n"
            "    return -y * np.log(p) - (1 - y) * np.log(1 - p)",
            misconception="underflow",
        ),
        Mistake(
            "overflow",
            "The formula is right, but `np.exp(z)` overflows for a score above 709.8. "
            "`np.logaddexp` gets the same logarithm without forming the huge number.",
            "def my_safe_costs(z, y):\n    return np.log(1 + np.exp(z)) - y * z",
            misconception="overflow",
        ),
        Mistake(
            "added",
            "The term y·z is added, so a 1 pays more for a higher score. Subtract it.",
            "def my_safe_costs(z, y):\n    return np.logaddexp(0, z) + y * z",
            misconception="lost-sign",
        ),
        Mistake(
            "zeros-only",
            "This is the cost of a 0. Subtract `y * z` to cover both labels.",
            "def my_safe_costs(z, y):\n    return np.logaddexp(0, z)",
            misconception="lost-term",
        ),
    ],
    alternatives=[
        "def my_safe_costs(z, y):\n    return np.logaddexp(0, np.where(y == 1, -z, z))",
        "def my_safe_costs(z, y):\n"
        "    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z))) - y * z",
    ],
    allowed=["sigmoid"],
    stable=True,
    uses=["loss-costs"],
)
