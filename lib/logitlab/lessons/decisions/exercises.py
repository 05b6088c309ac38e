"""Chapter 6's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake

SCALE = "def my_scale(train, test):\n    "
LEAKY = (
    SCALE + "rows = np.vstack([train, test])\n"
    "    mean, std = rows.mean(axis=0), rows.std(axis=0)\n    return (test - mean) / std"
)

LEAK = Exercise(
    name="decisions-scale",
    title="Find the mistake: preparing held-out rows",
    function="my_scale",
    statement="`train` and `test` are tables with one column per feature. This function should "
    "return `test`, standardised for a model that was built from `train` alone. Mend it. "
    "(`np.vstack` stacks two tables, and `axis=0` gives one result for each column.)",
    starter=LEAKY,
    solution=SCALE + "return (test - train.mean(axis=0)) / train.std(axis=0)",
    explanation="The means and deviations are learnt from data, so they are part of the model. "
    "They come from the training rows, and are then applied unchanged to every new "
    "case.",
    hints=[
        "Which rows would you have on the day that you fit the model?",
        "Take the mean and the deviation from `train` only.",
    ],
    cases=lambda: [
        (np.array([[1.0], [3.0]]), np.array([[4.0], [8.0]])),
        (np.array([[1.0, 10], [2, 40], [6, 20]]), np.array([[0.0, 5], [3, 50]])),
        (np.array([[5.0], [-1.0], [2.0], [0.0]]), np.array([[1.0], [9.0], [-4.0]])),
    ],
    mistakes=[
        Mistake(
            "test-leak",
            "The held-out rows help to set the mean or the deviation, so they have leaked "
            "into the model. Use the training rows alone.",
            LEAKY,
            misconception="test-leak",
        ),
        Mistake(
            "no-axis",
            "One mean is shared by all the features. Each column needs its own: use `axis=0`.",
            SCALE + "return (test - train.mean()) / train.std()",
            misconception="wrong-axis",
        ),
        Mistake(
            "own-scale",
            "The held-out rows are standardised by their own mean and deviation, so the same case "
            "gets different numbers in training and in testing. Use those of `train`.",
            SCALE + "return (test - test.mean(axis=0)) / test.std(axis=0)",
            misconception="own-preparation",
        ),
    ],
    alternatives=[
        SCALE + "return [(row - train.mean(0)) / train.std(0) for row in test]",
        SCALE + "mean = np.mean(train, 0)\n    return (test - mean) / np.sqrt(np.var(train, 0))",
    ],
    allowed=["standardise"],
)

SHARES = "def my_precision_recall(predicted, y):\n    "
FOUND = SHARES + "tp = np.sum((predicted == 1) & (y == 1))\n    "

PRECISION_RECALL = Exercise(
    name="decisions-precision-recall",
    title="Precision and recall",
    function="my_precision_recall",
    statement="`predicted` and `y` are arrays of 0s and 1s, each with at least one 1. Return "
    "the pair `(precision, recall)`.",
    starter=SHARES + "return ...",
    solution=FOUND + "return tp / predicted.sum(), tp / y.sum()",
    explanation="Both count the true positives. Precision compares them with all the alarms, and "
    "recall with all the real 1s.",
    hints=[
        "`(predicted == 1) & (y == 1)` marks the true positives.",
        "`predicted.sum()` is TP + FP, and `y.sum()` is TP + FN.",
    ],
    cases=lambda: [
        (np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 0])),
        (np.array([1, 1, 1, 1, 0, 0]), np.array([1, 1, 1, 0, 0, 0])),
        (np.array([0, 1, 0, 1, 1]), np.array([0, 0, 0, 1, 0])),
    ],
    mistakes=[
        Mistake(
            "swapped",
            "The two are swapped. Precision comes first, and divides by the number of cases "
            "that you called 1.",
            FOUND + "return tp / y.sum(), tp / predicted.sum()",
            misconception="precision-for-recall",
        ),
        Mistake(
            "all-correct",
            "This counts every correct prediction. True negatives belong in neither measure.",
            SHARES + "tp = np.sum(predicted == y)\n    return tp / predicted.sum(), tp / y.sum()",
            misconception="precision-for-recall",
        ),
    ],
    alternatives=[
        SHARES + "tp, fp, fn, _ = confusion(predicted, y)\n"
        "    return tp / (tp + fp), tp / (tp + fn)",
        SHARES + "return y[predicted == 1].mean(), predicted[y == 1].mean()",
        SHARES + "return predicted @ y / sum(predicted), predicted @ y / sum(y)",
    ],
    allowed=["confusion"],
)

PAIRS = "def my_auc(p, y):\n    pairs = [(a, b) for a in p[y == 1] for b in p[y == 0]]\n    "

AUC = Exercise(
    name="decisions-auc",
    title="The AUC, pair by pair",
    function="my_auc",
    statement="`p` holds probabilities, and `y` holds labels of both classes. Pair every 1 with"
    " every 0. Return the share of pairs in which the 1 has the higher probability, "
    "counting a tie as half.",
    starter="def my_auc(p, y):\n    return ...",
    solution=PAIRS + "return np.mean([(a > b) + 0.5 * (a == b) for a, b in pairs])",
    explanation="Only comparisons enter, so the AUC depends on the order of the cases and nothing"
    " else. The library sorts once instead of visiting every pair, which is far "
    "quicker on a large table.",
    hints=[
        "`p[y == 1]` holds the probabilities of the 1s.",
        "Use one loop inside another. A win earns 1 and a tie 0.5; divide by the number of pairs.",
    ],
    cases=lambda: [
        (np.array([0.9, 0.6, 0.4, 0.2]), np.array([1, 0, 1, 0])),
        (np.array([0.7, 0.7, 0.3, 0.8, 0.1]), np.array([1, 0, 0, 1, 0])),
        (np.array([0.1, 0.5, 0.8, 0.3, 0.9]), np.array([1, 1, 0, 0, 0])),
    ],
    mistakes=[
        Mistake(
            "ties",
            "A tie should earn one half. Otherwise a model that says the same for everyone "
            "would score 0 or 1.",
            PAIRS + "return np.mean([a > b for a, b in pairs])",
            [PAIRS + "return np.mean([a >= b for a, b in pairs])"],
            misconception="ties",
        ),
        Mistake(
            "summed",
            "This is the number of wins. Divide it by the number of pairs.",
            PAIRS + "return sum((a > b) + 0.5 * (a == b) for a, b in pairs)",
            misconception="auc-meaning",
        ),
    ],
    alternatives=[
        "def my_auc(p, y):\n    return (np.sign(p[y == 1][:, None] - p[y == 0]).mean() + 1) / 2",
        PAIRS + "return 1 - np.mean([(a < b) + (a == b) / 2 for a, b in pairs])",
    ],
)

DECIDE = "def my_decide(z, a, b):\n    "

CHEAPEST = Exercise(
    name="decisions-cheapest",
    title="The cheaper decision",
    function="my_decide",
    statement="`z` is an array of *scores*. A false alarm costs `a`, and a miss costs `b`. "
    "Return 1 for each case where predicting 1 has the lower or equal expected cost, "
    "and 0 elsewhere. You may call `sigmoid`.",
    starter=DECIDE + "return ...",
    solution=DECIDE + "return (sigmoid(z) >= a / (a + b)).astype(int)",
    explanation="The threshold is a probability, so the scores go through the sigmoid first. On "
    "the scale of scores, the same rule is $z \\ge \\ln(a/b)$.",
    hints=["The threshold is $a/(a + b)$.", "Is that threshold a score or a probability?"],
    cases=lambda: [
        (np.array([-3.0, -1.0, 0.5, 2.0]), 1, 5),
        (np.array([-0.5, 0.0, 0.2]), 2, 2),
        (np.array([0.5, 1.0, 3.0]), 9, 1),
    ],
    mistakes=[
        Mistake(
            "threshold-on-score",
            "A score is compared with a threshold meant for probabilities. Apply `sigmoid` first.",
            DECIDE + "return (z >= a / (a + b)).astype(int)",
            misconception="score-for-probability",
        ),
        Mistake(
            "swapped",
            "The costs are swapped. A dearer miss must lower the threshold, so `a` goes on top.",
            DECIDE + "return (sigmoid(z) >= b / (a + b)).astype(int)",
            misconception="swapped-costs",
        ),
        Mistake(
            "strict",
            "When the two expected costs are equal, predict 1. Use `>=`.",
            DECIDE + "return (sigmoid(z) > a / (a + b)).astype(int)",
            misconception="ties",
        ),
    ],
    alternatives=[
        DECIDE + "return np.where(z >= np.log(a / b), 1, 0)",
        DECIDE + "return [int(b * p >= a * (1 - p)) for p in sigmoid(z)]",
    ],
    allowed=["sigmoid", "classify"],
)
