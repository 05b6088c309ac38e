"""The code exercises of chapter 5's second half: from one iteration to training on real data."""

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

STEP_STARTER = """def my_step(w, X, y, rate):
    w += rate * my_gradient(w, X, y)
    return w"""

STEP_SOLVED = "def my_step(w, X, y, rate):\n    return w - rate * my_gradient(w, X, y)"

STEP = Exercise(
    name="descent-step",
    title="Find the mistake: one iteration of gradient descent",
    function="my_step",
    statement=(
        "This function should return the weights after one iteration of gradient descent, using "
        "your `my_gradient`. It has two faults. One shows in its answer. The other would show only "
        "later, when you looked back at the weights that you started from."
    ),
    starter=STEP_STARTER,
    solution=STEP_SOLVED,
    explanation=(
        "`w - ...` builds a new array. `w -= ...` overwrites the old one, which belongs to the "
        "caller. Keep a list of the weights at every iteration that way, and you find the same "
        "final weights in every entry."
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
            STEP_STARTER.replace("+=", "-="),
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
            "This step is the gradient divided by `rate`. A larger learning rate should give a "
            "longer step.",
            STEP_SOLVED.replace("rate * my_gradient(w, X, y)", "my_gradient(w, X, y) / rate"),
            misconception="learning-rate",
        ),
    ],
    alternatives=[
        STEP_STARTER.replace("    w +=", "    w = w.copy()\n    w -="),
        "def my_step(w, X, y, rate):\n"
        "    return w + rate * (y - my_probabilities(w, X)) @ X / len(y)",
    ],
)

LOOP_SOLVED = """def my_descent(X, y, rate, max_steps, tolerance):
    w = np.zeros(X.shape[1])
    for _ in range(max_steps):
        grad = my_gradient(w, X, y)
        if np.abs(grad).max() < tolerance:
            break
        w = w - rate * grad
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
    """Some stop at the tolerance, some at the limit, and some before the first iteration."""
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
        "of the `X.shape[1]` columns of `X`. Before each update, look at your `my_gradient`, and "
        "stop if every partial derivative is smaller in size than `tolerance`. Make at most "
        "`max_steps` updates with the learning rate `rate`, and return the final weights."
    ),
    starter="def my_descent(X, y, rate, max_steps, tolerance):\n    return ...",
    solution=LOOP_SOLVED,
    explanation=(
        "This is the whole algorithm. Give it another `my_gradient`, and the same loop fits a "
        "straight line or trains a neural network."
    ),
    hints=[
        "`np.zeros(X.shape[1])` is the start, and `for _ in range(max_steps):` is the loop.",
        "For a gradient `grad`, `np.abs(grad).max()` is the size of its largest entry. `break` "
        "leaves a loop early.",
        "Work out the gradient again in every iteration, because the weights have moved.",
    ],
    cases=_descents,
    draw=_draw_descent,
    draws=20,
    allowed=["log_loss"],  # to watch the loss fall
    mistakes=[
        Mistake(
            "uphill",
            "These weights have moved along the gradient, which points uphill. Subtract it.",
            LOOP_SOLVED.replace("w - rate", "w + rate"),
            misconception="gradient-downhill",
        ),
        Mistake(
            "never-stops",
            "These are the weights that would come from all `max_steps` iterations, even after "
            "the gradient is near 0. Leave the loop once every partial derivative is smaller in "
            "size than `tolerance`.",
            LOOP_SOLVED.replace("break", "pass"),
            misconception="when-to-stop",
        ),
        Mistake(
            "signed-slope",
            "The loop stops too early, as if a large negative derivative counted as near 0. "
            "Compare the sizes of the derivatives, with `np.abs`.",
            LOOP_SOLVED.replace("np.abs(grad)", "grad"),
            [LOOP_SOLVED.replace("np.abs(grad).max()", "np.abs(grad.max())")],
            misconception="when-to-stop",
        ),
        Mistake(
            "stale-gradient",
            "These are the weights that would come from using the gradient at the start for "
            "every iteration. Work it out again after each one.",
            LOOP_SOLVED.replace("my_gradient(w,", "my_gradient(0 * w,"),
            misconception="descent-recipe",
        ),
        Mistake(
            "one-too-many",
            "These weights are one iteration past the point where the gradient met the tolerance. "
            "Test the gradient at the current weights, and update only if it is too large.",
            LOOP_SOLVED.replace("break", "return w - rate * grad"),
            misconception="when-to-stop",
        ),
        Mistake(
            "never-moved",
            "The weights never moved: they come back as zeros on every input. Check that the "
            "loop gets as far as an update, and that its result is kept.",
            LOOP_SOLVED.replace("w - rate * grad", "w"),
            misconception="descent-recipe",
            written=ANY_CODE,
        ),
        Mistake(
            "test-reversed",
            "The weights never moved when the gradient was large, and moved only when it was "
            "small already. The stopping test works the wrong way round.",
            LOOP_SOLVED.replace("< tolerance", "> tolerance"),
            misconception="when-to-stop",
        ),
        Mistake(
            "norm",
            "The loop stops when the gradient's length, its norm, is below `tolerance`. The "
            "norm is bigger than the largest partial derivative, so this can go on too long.",
            LOOP_SOLVED.replace("np.abs(grad).max()", "np.linalg.norm(grad)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "any-slope",
            "The loop stops as soon as one partial derivative is small. All of them must be.",
            LOOP_SOLVED.replace(".max()", ".min()"),
            misconception="when-to-stop",
        ),
        Mistake(
            "pooled-slopes",
            "The loop stops by the mean or the sum of the derivatives' sizes. It is the largest "
            "that must be below `tolerance`.",
            LOOP_SOLVED.replace(".max()", ".mean()"),
            [LOOP_SOLVED.replace(".max()", ".sum()")],
            misconception="when-to-stop",
        ),
        Mistake(
            "small-step",
            "The loop stops when the step is smaller than `tolerance`. Test the gradient "
            "itself, which does not depend on the learning rate.",
            LOOP_SOLVED.replace("np.abs(grad)", "np.abs(rate * grad)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "from-ones",
            "These are the weights that would come from a run that starts with every weight "
            "at 1. Start from 0.",
            LOOP_SOLVED.replace("np.zeros", "np.ones"),
            misconception="descent-recipe",
        ),
        Mistake(
            "no-rate",
            "These are the weights that would come from a learning rate of 1, whatever `rate` "
            "is. Multiply the gradient by it.",
            LOOP_SOLVED.replace("rate * grad", "grad"),
            misconception="learning-rate",
        ),
        Mistake(
            "one-at-a-time",
            "These are the weights that would come from moving one weight at a time, each with a "
            "gradient worked out after the last has moved. One iteration moves them all, from "
            "the same gradient.",
            LOOP_SOLVED.replace(
                "w = w - rate * grad",
                "for j in range(len(w)):\n            w[j] -= rate * my_gradient(w, X, y)[j]",
            ),
            misconception="descent-recipe",
        ),
        Mistake(
            "miscounted",
            "When the gradient never meets the tolerance, this makes one update more or fewer "
            "than `max_steps`.",
            LOOP_SOLVED.replace("range(max_steps)", "range(max_steps + 1)"),
            [LOOP_SOLVED.replace("range(max_steps)", "range(max_steps - 1)")],
            misconception="descent-recipe",
        ),
        Mistake(
            "no-limit",
            "These are the weights that would come from going on until the gradient meets the "
            "tolerance, however many iterations that takes. Stop after `max_steps` as well.",
            LOOP_SOLVED.replace("range(max_steps)", "range(400)"),
            misconception="when-to-stop",
        ),
        Mistake(
            "step-first",
            "This makes an update even when the gradient meets the tolerance at the start. Test "
            "it before every update, including the first.",
            LOOP_SOLVED.replace("if np.abs", "if w.any() and np.abs"),
            misconception="when-to-stop",
        ),
        Mistake(
            "one-slope",
            "The loop stops as soon as the intercept's partial derivative is small. All of them "
            "must be.",
            LOOP_SOLVED.replace(".max()", "[0]"),
            misconception="when-to-stop",
        ),
        Mistake(
            "one-step",
            "These are the weights after a single iteration. Keep going until the gradient meets "
            "the tolerance, or you reach `max_steps`.",
            LOOP_SOLVED.replace("range(max_steps)", "range(1)"),
            misconception="descent-recipe",
        ),
    ],
    alternatives=[
        LOOP_SOLVED.replace("w = w - rate * grad", "w -= rate * grad"),
        "def my_descent(X, y, rate, max_steps, tolerance):\n    w, steps = 0.0 * X[0], 0\n"
        "    while steps < max_steps and any(abs(my_gradient(w, X, y)) >= tolerance):\n"
        "        w, steps = my_step(w, X, y, rate), steps + 1\n    return w",
    ],
)

CONVERTING = "def my_raw_units(v, mean, std):\n    return "

ORIGINAL_UNITS_SOLVED = (
    "def my_raw_units(v, mean, std):\n    w1 = v[1] / std\n    w0 = v[0] - w1 * mean\n"
    "    return np.array([w0, w1])"
)

ORIGINAL_UNITS = Exercise(
    name="descent-raw-units",
    title="Write the conversion to the original units",
    function="my_raw_units",
    statement=(
        "Write `my_raw_units(v, mean, std)` for one feature. `v` holds the intercept and the "
        "weight that were fitted to the standardised feature. `mean` and `std` are the two "
        "numbers that standardised it. Return an array holding $w_0$ and $w_1$."
    ),
    starter=CONVERTING + "...",
    solution=ORIGINAL_UNITS_SOLVED,
    explanation=(
        "To test it, take an example at the mean. Its standardised feature is 0, so its score "
        "is $v_0$, and $w_0 + w_1 \\bar{x}$ must come to the same."
    ),
    hints=[
        "Find $w_1$ first. One standard deviation is `std` original units.",
        "Then the intercept is `v[0]` minus $w_1$ times the mean.",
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
            "and w₀ is the score at x = 0.",
            ORIGINAL_UNITS_SOLVED.replace("v[0] - w1 * mean", "v[0]"),
            misconception="same-units",
        ),
        Mistake(
            "multiplied",
            "This multiplies by `std`. But `v[1]` is the change in score over `std` original "
            "units, so for one unit, divide.",
            ORIGINAL_UNITS_SOLVED.replace("v[1] / std", "v[1] * std"),
            [CONVERTING + "v * std + mean"],
            misconception="same-units",
        ),
        Mistake(
            "unscaled-shift",
            "The intercept is shifted by the mean times `v[1]`. The mean is in the original "
            "units, so it needs the weight in those units, `v[1] / std`.",
            ORIGINAL_UNITS_SOLVED.replace("w1 * mean", "v[1] * mean"),
            misconception="same-units",
        ),
        Mistake(
            "added-shift",
            "The intercept is shifted the wrong way. Standardising subtracts the mean, so its "
            "part of the score is subtracted too.",
            ORIGINAL_UNITS_SOLVED.replace("v[0] -", "v[0] +"),
            misconception="lost-sign",
        ),
        Mistake(
            "both-divided",
            "The intercept is divided by `std` too. Only the weight multiplies the feature, so "
            "only it is rescaled.",
            ORIGINAL_UNITS_SOLVED.replace("v[0] - w1 * mean", "(v[0] - v[1] * mean) / std"),
            [ORIGINAL_UNITS_SOLVED.replace("v[0] - w1 * mean", "v[0] / std")],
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
    """The classes alternate, so the loss has a minimum, and gradient descent soon finds it."""
    x = np.cumsum(numbers(rng, n := count(rng, 6, 9), 1, 5)).round(2)
    return x, (np.arange(n) + count(rng, 0, 1)) % 2


FIT = Exercise(
    name="descent-fit",
    self_check="Print what each stage gives: the standardised `x`, the matrix, and the weights.",
    title="Train on the Challenger data with your own code",
    function="my_fit",
    statement=(
        "Write `my_fit(x, y)`, which takes one unscaled feature and its 0/1 labels, and returns "
        "$w_0$ and $w_1$ in the original units. Standardise `x`, put a column of ones before it, "
        "and run your `my_descent` at a learning rate of 1, for at most 1,000 iterations, with a "
        "tolerance of `1e-7`. Finish with `to_raw_units(v, mean, std)`, or with your own "
        "`my_raw_units` from the side trip. You may also call `standardise` and `add_intercept`. "
        "Once it passes, it will be given the 23 flights."
    ),
    starter="def my_fit(x, y):\n    return ...",
    solution=FITTING,
    explanation=(
        "`my_fit` calls your gradient descent, which calls your gradient, which calls your model. "
        "Everything that does the training is yours."
    ),
    hints=[
        "`x.mean()` and `x.std()` are the two numbers. Keep them, to convert the weights.",
        "`np.column_stack([np.ones(len(u)), u])` makes the matrix from a standardised `u`.",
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
            "These weights belong to the standardised feature. Convert them to the original units.",
            FITTING.replace("my_raw_units(v, mean, std)", "v"),
            misconception="same-units",
        ),
        Mistake(
            "no-intercept",
            "These are the weights that would come from a model with no intercept. The matrix "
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
            "These weights are converted with the mean and the standard deviation in each other's "
            "places. `my_raw_units` takes the mean first.",
            FITTING.replace("(v, mean, std)", "(v, std, mean)"),
            misconception="same-units",
        ),
        Mistake(
            "not-standardised",
            "These are the weights that would come from training on the unscaled feature, where "
            "a learning rate of 1 oscillates. Put the standardised feature in the matrix.",
            FITTING.replace("len(u)), u]", "len(u)), x]"),
            [
                FITTING.replace("len(u)), u]", "len(u)), x]").replace(
                    "my_raw_units(v, mean, std)", "v"
                )
            ],
            misconception="learning-rate",
            written=r"(add_intercept\(|, )x[\])]",
        ),
    ],
    alternatives=[
        "def my_fit(x, y):\n    u, mean, std = standardise(x)\n"
        "    return my_raw_units(my_descent(add_intercept(u), y, 1, 1000, 1e-7), mean, std)",
        FITTING.replace("x.std()", "x.std(ddof=1)"),
        FITTING.replace("my_raw_units", "to_raw_units"),
        "def my_fit(x, y):\n    X = np.array([[1, (a - np.mean(x)) / np.std(x)] for a in x])\n"
        "    a, b = my_descent(X, y, 2, 500, 1e-9)\n"
        "    return [a - b * np.mean(x) / np.std(x), b / np.std(x)]",
    ],
    tolerance=1e-5,
    finale=draw_challenger,
    allowed=["standardise", "add_intercept", "to_raw_units"],
)
