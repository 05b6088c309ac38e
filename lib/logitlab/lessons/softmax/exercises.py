"""Chapter 9's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake

POWERS = "def my_softmax(Z):\n    powers = np.exp(Z)\n    "

WRITE = Exercise(
    name="softmax-write",
    title="Write the softmax",
    function="my_softmax",
    statement="`Z` has one row per case and one column per class. Return a table of the same "
    "shape, in which each row holds that case's probabilities. The scores are of "
    "ordinary size. `A.sum(axis=1, keepdims=True)` adds along each row of a table, and keeps the "
    "totals as a column.",
    starter="def my_softmax(Z):\n    return ...",
    solution=POWERS + "return powers / powers.sum(axis=1, keepdims=True)",
    explanation="`axis=1` adds along each row. `keepdims=True` keeps the totals as a column, so "
    "that each row is divided by its own total.",
    hints=[
        "Take `np.exp` of everything. Then each row needs its own total.",
        "`.sum(axis=1, keepdims=True)` gives a column of row totals.",
    ],
    cases=lambda: [
        (np.array([[2.0, 1.0], [0.0, 3.0]]),),
        (np.array([[2.0, 1.0, -1.0], [0.0, 0.0, 0.0]]),),
        (np.array([[0.5, -2.0], [4.0, 4.0], [-1.0, 1.0]]),),
    ],
    mistakes=[
        Mistake(
            "wrong-axis",
            "You added down the columns or over the whole table, so the cases compete with "
            "each other. Each row must add up to 1: use `axis=1`.",
            POWERS + "return powers / powers.sum(axis=0)",
            [POWERS + "return powers / powers.sum()"],
            misconception="wrong-axis",
        ),
        Mistake(
            "broadcast",
            "The totals form a flat array, which NumPy lines up with the columns. Keep them "
            "upright with `keepdims=True`.",
            POWERS + "return powers / powers.sum(axis=1)",
            misconception="broadcasting",
        ),
        Mistake(
            "sigmoids",
            "This is a separate sigmoid for each class, so a row does not add up to 1. Divide"
            " by the row's total.",
            POWERS + "return powers / (1 + powers)",
            misconception="score-alone",
        ),
    ],
    alternatives=[
        POWERS + "return [row / sum(row) for row in powers]",
        POWERS + "return (powers.T / powers.sum(axis=1)).T",
    ],
)

SAFE = "def my_safe_softmax(Z):\n    "
SHARE = "\n    return powers / powers.sum(axis=1, keepdims=True)"
ONE_SHIFT = SAFE + "powers = np.exp(Z - Z.max())" + SHARE

STABLE = Exercise(
    name="softmax-stable",
    title="Find the mistake: a softmax for any scores",
    function="my_safe_softmax",
    statement="`Z` has one row of scores per case. This softmax shifts the scores, and never "
    "overflows. Yet on some tables it returns `nan`. Find out why, and mend it.",
    starter=ONE_SHIFT,
    solution=SAFE + "powers = np.exp(Z - Z.max(axis=1, keepdims=True))" + SHARE,
    explanation="When each row is shifted by its own largest score, each row contains $e^0 = 1$. "
    "So no power is above 1, and no total is below 1.",
    hints=[
        "What are the powers in a row that lies 1,000 below the largest score?",
        "Each row can have a shift of its own.",
    ],
    cases=lambda: [
        (np.array([[2.0, 1.0, -1.0]]),),
        (np.array([[1000.0, 999.0], [1.0, 0.0]]),),
        (np.array([[-1000.0, -1001.0, -1003.0], [800.0, 0.0, 799.0]]),),
    ],
    mistakes=[
        Mistake(
            "one-shift",
            "One shift serves the whole table, so a row far below the top becomes 0 / 0. "
            "Shift each row by its own maximum.",
            ONE_SHIFT,
            misconception="underflow",
        ),
        Mistake(
            "overflow",
            "`np.exp` overflows on a large score. Subtract each row's maximum first.",
            SAFE + "powers = np.exp(Z)" + SHARE,
            misconception="overflow",
        ),
        Mistake(
            "wrong-axis",
            "Each column got its own shift, which changes the gaps between a case's scores. "
            "Take the maximum along `axis=1`.",
            SAFE + "powers = np.exp(Z - Z.max(axis=0))" + SHARE,
            misconception="wrong-axis",
        ),
        Mistake(
            "flat-maxima",
            "Each row's largest score is the right shift, but NumPy lines a flat array up with "
            "the columns. Add `keepdims=True`.",
            SAFE + "powers = np.exp(Z - Z.max(axis=1))" + SHARE,
            misconception="broadcasting",
        ),
    ],
    alternatives=[
        SAFE + "return my_softmax(Z - Z.max(axis=1)[:, None])",
        SAFE + "return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])",
        SAFE + "powers = np.array([np.exp(z - max(z)) for z in Z])" + SHARE,
    ],
    stable=True,
    uses=["softmax-write"],
)

LOSS = "def my_cross_entropy(Z, Y):\n    "
COSTS = LOSS + "costs = log_sum_exp(Z) - (Y * Z).sum(axis=1)\n    "

CROSS_ENTROPY = Exercise(
    name="softmax-loss",
    title="The loss, from the scores",
    function="my_cross_entropy",
    statement="`Z` holds scores and `Y` one-hot labels, both with one row per case. Return the "
    "mean cost. Some scores are huge. You may call `log_sum_exp(Z)`, which returns "
    "one number per row.",
    starter=LOSS + "return ...",
    solution=COSTS + "return costs.mean()",
    explanation="`Y * Z` keeps only the true class's score in each row. No probability is formed,"
    " so none can round to 0.",
    hints=[
        "A case costs its log-sum-exp minus the score of its true class.",
        "`(Y * Z).sum(axis=1)` picks out those scores.",
    ],
    cases=lambda: [
        (np.array([[2.0, 1.0], [0.0, 3.0]]), np.array([[1.0, 0.0], [1.0, 0.0]])),
        (np.array([[2.0, 1.0, -1.0], [0.0, 0.5, 0.0]]), np.eye(3)[[2, 1]]),
        (np.array([[1000.0, 0.0, 5.0]]), np.eye(3)[[1]]),
    ],
    mistakes=[
        Mistake(
            "summed",
            "This is the total cost. Divide it by the number of cases.",
            COSTS + "return costs.sum()",
            misconception="lost-mean",
        ),
        Mistake(
            "negated",
            "This is the mean log-likelihood. The loss is its negative.",
            COSTS + "return -costs.mean()",
            misconception="loss-for-likelihood",
        ),
        Mistake(
            "overflow",
            "`np.exp` overflows on a large score. Use `log_sum_exp`, which takes the maximum "
            "out first.",
            LOSS + "return np.mean(np.log(np.exp(Z).sum(axis=1)) - (Y * Z).sum(axis=1))",
            misconception="overflow",
        ),
        Mistake(
            "no-axis",
            "Each case needs the score of its own true class. Add up `Y * Z` along each row, with "
            "`axis=1`.",
            LOSS + "return np.mean(log_sum_exp(Z) - np.sum(Y * Z))",
            misconception="wrong-axis",
        ),
    ],
    alternatives=[
        LOSS + "return (log_sum_exp(Z).sum() - Z[Y == 1].sum()) / len(Z)",
        LOSS + "return np.mean([np.logaddexp.reduce(z) - z @ y for z, y in zip(Z, Y)])",
    ],
    allowed=["log_sum_exp"],
    stable=True,
    uses=["softmax-stable"],
)

SLOPES = "def my_softmax_gradient(W, X, Y):\n    "
PREDICT = SLOPES + "P = my_softmax(X @ W)\n    "


def _weights_tables_and_labels() -> list[tuple[object, ...]]:
    X = np.array([[1.0, 2.0], [1.0, -1.0], [1.0, 0.5], [1.0, 0.0]])
    return [
        (np.zeros((2, 3)), X[:2], np.eye(3)[[0, 2]]),
        (np.array([[0.5, 0.0, -1.0], [1.0, -0.5, 0.2]]), X, np.eye(3)[[0, 2, 1, 0]]),
        (np.array([[1.0, 0.0], [-0.5, 2.0]]), X[:3], np.eye(2)[[1, 1, 0]]),
    ]


GRADIENT = Exercise(
    name="softmax-gradient",
    title="The gradient for every class",
    function="my_softmax_gradient",
    statement="`X` starts with a column of ones, `W` has one column per class, and `Y` holds "
    "one-hot labels. Return the gradient of the mean loss, a table shaped like `W`. "
    "Call your own `my_softmax`.",
    starter=SLOPES + "return ...",
    solution=PREDICT + "return X.T @ (P - Y) / len(X)",
    explanation="Column $k$ of the result is chapter 5's gradient, with the errors made on class "
    "$k$. Each row adds up to 0, which makes a quick test.",
    hints=[
        "The probabilities are the softmax of `X @ W`.",
        "Multiply the errors `P - Y` by `X.T`, and divide by the number of cases.",
    ],
    cases=_weights_tables_and_labels,
    mistakes=[
        Mistake(
            "negated",
            "The sign is reversed. The error is the prediction minus the label.",
            PREDICT + "return X.T @ (Y - P) / len(X)",
            misconception="gradient-downhill",
        ),
        Mistake(
            "summed",
            "This is the gradient of the total cost. Divide by the number of cases.",
            PREDICT + "return X.T @ (P - Y)",
            misconception="lost-mean",
        ),
        Mistake(
            "no-transpose",
            "The sum must run over the cases, so `X` needs transposing.",
            PREDICT + "return X @ (P - Y) / len(X)",
            misconception="lost-transpose",
        ),
        Mistake(
            "extra-slope",
            "There is an extra factor of p(1 − p). The error `P - Y` is already the whole "
            "slope of the cost along a score.",
            PREDICT + "return X.T @ ((P - Y) * P * (1 - P)) / len(X)",
            misconception="gradient-formula",
        ),
    ],
    alternatives=[
        PREDICT + "return np.mean([np.outer(x, e) for x, e in zip(X, P - Y)], axis=0)",
        PREDICT + "return ((P - Y).T @ X).T / X.shape[0]",
    ],
    uses=["softmax-write", "softmax-stable"],
)
