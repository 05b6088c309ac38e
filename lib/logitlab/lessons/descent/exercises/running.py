"""The code exercises of chapter 5's second half: from one step to a fit of real data."""

import numpy as np

from logitlab.lessons.descent.exercises.deriving import models
from logitlab.lessons.descent.exercises.finale import draw_challenger
from logitlab.practice.exercises.inputs import (
    Random,
    count,
    labels,
    model,
    number,
    numbers,
    one_of,
    table,
)
from logitlab.practice.items import ANY_CODE, Exercise, Mistake

CLIMBING = """def my_step(w, X, y, rate):
    w += rate * my_gradient(w, X, y)
    return w"""

STEP_SOLVED = "def my_step(w, X, y, rate):\n    return w - rate * my_gradient(w, X, y)"

STEP = Exercise(
    name="descent-step",
    title="Find the mistake: one step",
    function="my_step",
    statement=(
        "This function should return the weights after one step of descent, using your "
        "`my_gradient`. It has two faults. One shows in its answer. The other would show only "
        "later, when you looked back at the weights that you started from."
    ),
    starter=CLIMBING,
    solution=STEP_SOLVED,
    explanation=(
        "`w - ...` builds a new array. `w -= ...` overwrites the old one, which belongs to the "
        "caller. Keep a list of every step made that way, and you find the same final weights "
        "in every entry."
    ),
    hints=[
        "Does the gradient point uphill or downhill?",
        "On an array, `+=` and `-=` change the array itself. Return a new one instead.",
    ],
    cases=lambda: [
        (np.array(w, dtype=float), X, y, rate)
        for (w, X, y), rate in zip(models(), [1.0, 0.1, 2.0], strict=True)
    ],
    draw=lambda rng: (*model(rng), number(rng, 0.1, 2)),
    mistakes=[
        Mistake(
            "uphill",
            "This step goes uphill, the way that the gradient points. Subtract it instead.",
            "def my_step(w, X, y, rate):\n    return w + rate * my_gradient(w, X, y)",
            misconception="gradient-downhill",
        ),
        Mistake(
            "mutates",
            "The answer is right, but the caller's array has been overwritten, so the starting "
            "weights are lost. `-=` does that, while `w - ...` builds a new array.",
            CLIMBING.replace("+=", "-="),
            misconception="changed-argument",
        ),
        Mistake(
            "no-rate",
            "This step is the size of the whole gradient, whatever `rate` is. Multiply the "
            "gradient by it.",
            "def my_step(w, X, y, rate):\n    return w - my_gradient(w, X, y)",
            misconception="learning-rate",
        ),
        Mistake(
            "step-only",
            "This is the step alone. Return the weights after it.",
            STEP_SOLVED.replace("w - rate", "-rate"),
            [STEP_SOLVED.replace("w - rate", "rate")],
            misconception="descent-recipe",
        ),
        Mistake(
            "over-rate",
            "This step is the gradient divided by `rate`. A larger rate should give a longer step.",
            STEP_SOLVED.replace("rate * my_gradient(w, X, y)", "my_gradient(w, X, y) / rate"),
            misconception="learning-rate",
        ),
    ],
    alternatives=[
        CLIMBING.replace("    w +=", "    w = w.copy()\n    w -="),
        "def my_step(w, X, y, rate):\n"
        "    return w + rate * (y - my_probabilities(w, X)) @ X / len(y)",
    ],
)

WALKING = """def my_descent(X, y, rate, max_steps, tolerance):
    w = np.zeros(X.shape[1])
    for _ in range(max_steps):
        slope = my_gradient(w, X, y)
        if np.abs(slope).max() < tolerance:
            break
        w = w - rate * slope
    return w"""


def _descents() -> list[tuple[object, ...]]:
    X = np.array([[1.0, -1.0], [1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    wider = np.column_stack([X, [0.5, 1.0, -1.0, 2.0]])
    return [
        (X, np.array([0, 1, 0, 1]), 1.0, 2, 0.01),
        (X, np.array([1, 0, 1, 1]), 0.5, 100, 0.05),
        (wider, np.array([1, 0, 1, 0]), 2.0, 10, 0.03),
    ]


def _draw_descent(rng: Random) -> tuple[object, ...]:
    """Some stop at the tolerance, some at the limit, and some before the first step."""
    n = count(rng, 4, 6)
    X, y = table(rng, n, count(rng, 2, 4)), labels(rng, n)
    limits = one_of(
        rng, (count(rng, 1, 5), 0.04), (20, 0.08), (20, 0.12), (12, number(rng, 0.2, 0.9))
    )
    return X, y, number(rng, 0.4, 1.6), *limits


LOOP = Exercise(
    name="descent-loop",
    title="Write gradient descent",
    function="my_descent",
    statement=(
        "Write `my_descent(X, y, rate, max_steps, tolerance)`. Start with a weight of 0 for each "
        "of the `X.shape[1]` columns of `X`. Before each step, look at your `my_gradient`, and "
        "stop if every slope is smaller in size than `tolerance`. Take at most `max_steps` steps, "
        "and return the final weights."
    ),
    starter="def my_descent(X, y, rate, max_steps, tolerance):\n    return ...",
    solution=WALKING,
    explanation=(
        "This is the whole algorithm. Give it another `my_gradient`, and the same loop fits a "
        "straight line or trains a neural network."
    ),
    hints=[
        "`np.zeros(X.shape[1])` is the start, and `for _ in range(max_steps):` is the loop.",
        "`np.abs(slope).max()` is the size of the steepest slope. `break` leaves a loop early.",
        "Work out the gradient again on every pass, because the weights have moved.",
    ],
    cases=_descents,
    draw=_draw_descent,
    draws=20,
    mistakes=[
        Mistake(
            "uphill",
            "These weights have climbed the loss. Subtract the gradient.",
            WALKING.replace("w - rate", "w + rate"),
            misconception="gradient-downhill",
        ),
        Mistake(
            "never-stops",
            "These are the weights that would come from taking all `max_steps` steps, even after "
            "the ground is flat. Leave the loop once every slope is smaller in size than "
            "`tolerance`.",
            WALKING.replace("break", "pass"),
            misconception="when-to-stop",
        ),
        Mistake(
            "signed-slope",
            "The descent stops too early, as if a steep negative slope counted as flat. Compare "
            "the sizes of the slopes, with `np.abs`.",
            WALKING.replace("np.abs(slope)", "slope"),
            [WALKING.replace("np.abs(slope).max()", "np.abs(slope.max())")],
            misconception="when-to-stop",
        ),
        Mistake(
            "stale-gradient",
            "These are the weights that would come from using the gradient at the start for "
            "every step. Work it out again after each one.",
            WALKING.replace("my_gradient(w,", "my_gradient(0 * w,"),
            misconception="descent-recipe",
        ),
        Mistake(
            "one-too-many",
            "These weights are one step past the place where the ground became flat. Test the "
            "slopes at the current weights, and step only if they are too steep.",
            WALKING.replace("break", "return w - rate * slope"),
            misconception="when-to-stop",
        ),
        Mistake(
            "never-moved",
            "The weights never moved: they come back as zeros on every input. Check that the "
            "loop gets as far as a step, and that the step's result is kept.",
            WALKING.replace("w - rate * slope", "w"),
            misconception="descent-recipe",
            written=ANY_CODE,
        ),
        Mistake(
            "test-reversed",
            "The weights never moved when the ground was steep, and moved only when it was flat "
            "already. The stopping test works the wrong way round.",
            WALKING.replace("< tolerance", "> tolerance"),
            misconception="when-to-stop",
        ),
        Mistake(
            "norm",
            "The descent stops when the gradient's length, its norm, is below `tolerance`. The "
            "norm is not the largest slope: it is bigger, so this can go on too long.",
            WALKING.replace("np.abs(slope).max()", "np.linalg.norm(slope)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "any-slope",
            "The descent stops as soon as one slope is small. Every slope must be.",
            WALKING.replace(".max()", ".min()"),
            misconception="when-to-stop",
        ),
        Mistake(
            "pooled-slopes",
            "The descent stops by the mean or the sum of the slopes' sizes. It is the largest "
            "that must be below `tolerance`.",
            WALKING.replace(".max()", ".mean()"),
            [WALKING.replace(".max()", ".sum()")],
            misconception="when-to-stop",
        ),
        Mistake(
            "small-step",
            "The descent stops when the step is smaller than `tolerance`. Test the slopes "
            "themselves, which do not depend on the rate.",
            WALKING.replace("np.abs(slope)", "np.abs(rate * slope)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "from-ones",
            "These are the weights that would come from a descent that starts with every weight "
            "at 1. Start from 0.",
            WALKING.replace("np.zeros", "np.ones"),
            misconception="descent-recipe",
        ),
        Mistake(
            "no-rate",
            "These are the weights that would come from steps of rate 1, whatever `rate` is. "
            "Multiply the gradient by it.",
            WALKING.replace("rate * slope", "slope"),
            misconception="learning-rate",
        ),
        Mistake(
            "one-at-a-time",
            "These are the weights that would come from moving one weight at a time, each with a "
            "gradient worked out after the last has moved. One step moves them all, from the "
            "same gradient.",
            WALKING.replace(
                "w = w - rate * slope",
                "for j in range(len(w)):\n            w[j] -= rate * my_gradient(w, X, y)[j]",
            ),
            misconception="descent-recipe",
        ),
        Mistake(
            "miscounted",
            "When the ground never gets flat, this takes one step more or fewer than `max_steps`.",
            WALKING.replace("range(max_steps)", "range(max_steps + 1)"),
            [WALKING.replace("range(max_steps)", "range(max_steps - 1)")],
            misconception="descent-recipe",
        ),
        Mistake(
            "no-limit",
            "These are the weights that would come from going on until the ground is flat, "
            "however many steps that takes. Stop after `max_steps` as well.",
            WALKING.replace("range(max_steps)", "range(400)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "step-first",
            "This takes a step even when the ground is flat at the start. Test the slopes before "
            "every step, including the first.",
            WALKING.replace("if np.abs", "if w.any() and np.abs"),
            misconception="when-to-stop",
        ),
        Mistake(
            "one-slope",
            "The descent stops as soon as the intercept's slope is small. Every slope must be.",
            WALKING.replace(".max()", "[0]"),
            misconception="when-to-stop",
        ),
        Mistake(
            "one-step",
            "These are the weights after a single step. Keep going until the ground is flat or "
            "the steps run out.",
            WALKING.replace("range(max_steps)", "range(1)"),
            misconception="descent-recipe",
        ),
    ],
    alternatives=[
        WALKING.replace("w = w - rate * slope", "w -= rate * slope"),
        "def my_descent(X, y, rate, max_steps, tolerance):\n    w, steps = 0.0 * X[0], 0\n"
        "    while steps < max_steps and any(abs(my_gradient(w, X, y)) >= tolerance):\n"
        "        w, steps = my_step(w, X, y, rate), steps + 1\n    return w",
    ],
)

CONVERTING = "def my_raw_units(v, mean, std):\n    return "

RAW_UNITS_SOLVED = (
    "def my_raw_units(v, mean, std):\n    w1 = v[1] / std\n    w0 = v[0] - w1 * mean\n"
    "    return np.array([w0, w1])"
)

RAW_UNITS = Exercise(
    name="descent-raw-units",
    title="The way back to raw units",
    function="my_raw_units",
    statement=(
        "Write `my_raw_units(v, mean, std)` for one feature. `v` holds the intercept and the "
        "weight that were fitted to the standardised feature. `mean` and `std` are the two "
        "numbers that standardised it. Return an array holding $w_0$ and $w_1$."
    ),
    starter=CONVERTING + "...",
    solution=RAW_UNITS_SOLVED,
    explanation=(
        "To test it, take a case at the mean. Its standardised feature is 0, so its score is "
        "$v_0$, and $w_0 + w_1 \\bar{x}$ must come to the same."
    ),
    hints=[
        "Find $w_1$ first. One standard deviation is `std` raw units.",
        "Then the intercept is `v[0]` less $w_1$ times the mean.",
    ],
    cases=lambda: [
        (np.array([1.0, 4.0]), 10.0, 2.0),
        (np.array([-0.5, -1.5]), 70.0, 6.0),
        (np.array([2, 1]), -3.0, 4.0),
    ],
    draw=lambda rng: (numbers(rng, 2), number(rng, -20, 80), number(rng, 0.5, 9)),
    mistakes=[
        Mistake(
            "same-intercept",
            "The intercept is still `v[0]`, but it changes too. `v[0]` is the score at the mean, "
            "and w₀ is the score at a raw value of 0.",
            RAW_UNITS_SOLVED.replace("v[0] - w1 * mean", "v[0]"),
            misconception="same-units",
        ),
        Mistake(
            "multiplied",
            "This multiplies by `std`. But `v[1]` is the change in score over `std` raw units, "
            "so for one unit, divide.",
            RAW_UNITS_SOLVED.replace("v[1] / std", "v[1] * std"),
            [CONVERTING + "v * std + mean"],
            misconception="same-units",
        ),
        Mistake(
            "unscaled-shift",
            "The intercept is shifted by the mean times `v[1]`. The mean is in raw units, so it "
            "needs the raw slope, `v[1] / std`.",
            RAW_UNITS_SOLVED.replace("w1 * mean", "v[1] * mean"),
            misconception="same-units",
        ),
        Mistake(
            "added-shift",
            "The intercept is shifted the wrong way. Standardising subtracts the mean, so its "
            "share of the score is subtracted too.",
            RAW_UNITS_SOLVED.replace("v[0] -", "v[0] +"),
            misconception="lost-sign",
        ),
        Mistake(
            "both-divided",
            "The intercept is divided by `std` too. Only the weight multiplies the feature, so "
            "only it is rescaled.",
            RAW_UNITS_SOLVED.replace("v[0] - w1 * mean", "(v[0] - v[1] * mean) / std"),
            [RAW_UNITS_SOLVED.replace("v[0] - w1 * mean", "v[0] / std")],
            misconception="same-units",
        ),
        Mistake(
            "standardised-again",
            "This standardises the weights as if they were data. Put (x − mean) / std into the "
            "score, and collect the terms.",
            CONVERTING + "(v - mean) / std",
            misconception="same-units",
        ),
    ],
    alternatives=[
        CONVERTING + "[v[0] - v[1] * mean / std, v[1] / std]",
        CONVERTING + "np.array([[1, -mean / std], [0, 1 / std]]) @ v",
    ],
)

FITTING = """def my_fit(x, y):
    mean, std = x.mean(), x.std()
    u = (x - mean) / std
    X = np.column_stack([np.ones(len(u)), u])
    v = my_descent(X, y, 1.0, 1000, 1e-7)
    return my_raw_units(v, mean, std)"""


def _draw_fit(rng: Random) -> tuple[object, ...]:
    """The classes alternate, so a best fit exists and descent soon reaches it."""
    x = np.cumsum(numbers(rng, n := count(rng, 6, 9), 1, 5)).round(2)
    return x, (np.arange(n) + count(rng, 0, 1)) % 2


FIT = Exercise(
    name="descent-fit",
    self_check="Print what each stage gives: the standardised `x`, the table, and the weights.",
    title="Fit the Challenger data with your own code",
    function="my_fit",
    statement=(
        "Write `my_fit(x, y)`, which takes one raw feature and its 0/1 labels, and returns "
        "$w_0$ and $w_1$ in raw units. Standardise `x`, put a column of ones before it, and run "
        "your `my_descent` at rate 1, for at most 1,000 steps, with a tolerance of `1e-7`. "
        "Finish with your `my_raw_units`. You may call `standardise` and `add_intercept`. Once it "
        "passes, it will be given the 23 flights."
    ),
    starter="def my_fit(x, y):\n    return ...",
    solution=FITTING,
    explanation=(
        "`my_fit` calls your descent, which calls your gradient, which calls your model. "
        "Everything that does the fitting is yours."
    ),
    hints=[
        "`x.mean()` and `x.std()` are the two numbers. Keep them for the way back.",
        "`np.column_stack([np.ones(len(u)), u])` makes the table from a standardised `u`.",
    ],
    cases=lambda: [
        (np.array([10.0, 20.0, 30.0, 40.0, 50.0]), np.array([0, 1, 0, 1, 1])),
        (np.array([61.0, 64.0, 65.0, 70.0, 72.0, 80.0]), np.array([1, 0, 1, 0, 1, 0])),
        (np.array([1.0, 2.0, 3.0, 4.0, 9.0]), np.array([0, 1, 0, 0, 1])),
    ],
    draw=_draw_fit,
    draws=3,
    mistakes=[
        Mistake(
            "still-standardised",
            "These weights belong to the standardised feature. Take them back to raw units.",
            FITTING.replace("my_raw_units(v, mean, std)", "v"),
            misconception="same-units",
        ),
        Mistake(
            "no-intercept",
            "These are the weights that would come from a model with no intercept. The table "
            "needs a column of ones before the standardised feature.",
            FITTING.replace("np.ones", "np.zeros"),
            misconception="no-intercept",
        ),
        Mistake(
            "ones-last",
            "The two standardised weights have changed places. The column of ones must come "
            "first, because `my_raw_units` takes the first weight for the intercept.",
            FITTING.replace("np.ones(len(u)), u", "u, np.ones(len(u))"),
            misconception="no-intercept",
        ),
        Mistake(
            "swapped-units",
            "These weights are converted with the mean and the deviation in each other's places. "
            "`my_raw_units` takes the mean first.",
            FITTING.replace("(v, mean, std)", "(v, std, mean)"),
            misconception="same-units",
        ),
        Mistake(
            "not-standardised",
            "These are the weights that would come from descent on the raw feature, where a rate "
            "of 1 bounces. Put the standardised feature in the table.",
            FITTING.replace("len(u)), u]", "len(u)), x]"),
            [
                FITTING.replace("len(u)), u]", "len(u)), x]").replace(
                    "my_raw_units(v, mean, std)", "v"
                )
            ],
            misconception="same-units",
            written=r"(add_intercept\(|, )x[\])]",
        ),
    ],
    alternatives=[
        "def my_fit(x, y):\n    u, mean, std = standardise(x)\n"
        "    return my_raw_units(my_descent(add_intercept(u), y, 1, 1000, 1e-7), mean, std)",
        FITTING.replace("x.std()", "x.std(ddof=1)"),
        "def my_fit(x, y):\n    X = np.array([[1, (a - np.mean(x)) / np.std(x)] for a in x])\n"
        "    a, b = my_descent(X, y, 2, 500, 1e-9)\n"
        "    return [a - b * np.mean(x) / np.std(x), b / np.std(x)]",
    ],
    tolerance=1e-5,
    finale=draw_challenger,
    allowed=["standardise", "add_intercept"],
)
