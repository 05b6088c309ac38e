"""The code exercises of chapter 5's second half: from one step to a fit of real data."""

import numpy as np

from logitlab.lessons.descent.exercises.deriving import models
from logitlab.lessons.descent.exercises.finale import draw_challenger
from logitlab.practice.items import Exercise, Mistake

CLIMBING = """def my_step(w, X, y, rate):
    w += rate * my_gradient(w, X, y)
    return w"""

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
    solution="def my_step(w, X, y, rate):\n    return w - rate * my_gradient(w, X, y)",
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
    mistakes=[
        Mistake(
            "uphill",
            "This step raises the loss. The gradient points uphill, so subtract it.",
            "def my_step(w, X, y, rate):\n    return w + rate * my_gradient(w, X, y)",
            misconception="gradient-downhill",
        ),
        Mistake(
            "mutates",
            "The answer is right, but `-=` has overwritten the caller's array, so the starting "
            "weights are lost. Build a new array with `w - ...`.",
            CLIMBING.replace("+=", "-="),
            misconception="changed-argument",
        ),
        Mistake(
            "no-rate",
            "The direction is right, but the step ignores `rate`. Multiply the gradient by it.",
            "def my_step(w, X, y, rate):\n    return w - my_gradient(w, X, y)",
            misconception="learning-rate",
        ),
    ],
    alternatives=[
        CLIMBING.replace("    w +=", "    w = w.copy()\n    w -="),
        "def my_step(w, X, y, rate):\n"
        "    return w + rate * (y - my_probabilities(w, X)) @ X / len(y)",
    ],
    uses=["descent-model", "descent-gradient"],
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
        (X, np.array([0, 1, 0, 1]), 1.0, 2, 0.001),
        (X, np.array([1, 0, 1, 1]), 0.5, 100, 0.05),
        (wider, np.array([1, 0, 1, 0]), 2.0, 10, 0.001),
    ]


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
    mistakes=[
        Mistake(
            "uphill",
            "The weights are climbing the loss. Subtract the gradient.",
            WALKING.replace("w - rate", "w + rate"),
            misconception="gradient-downhill",
        ),
        Mistake(
            "never-stops",
            "The steps are right, but they carry on after the ground is flat. Leave the loop "
            "once every slope is smaller in size than `tolerance`.",
            WALKING.replace("break", "pass"),
            misconception="when-to-stop",
        ),
        Mistake(
            "signed-slope",
            "The loop stops too early: a steep negative slope is also less than the tolerance. "
            "Compare the sizes of the slopes, with `np.abs`.",
            WALKING.replace("np.abs(slope)", "slope"),
            misconception="when-to-stop",
        ),
        Mistake(
            "stale-gradient",
            "Every step uses the gradient from the start. Work it out again inside the loop.",
            WALKING.replace("my_gradient(w,", "my_gradient(0 * w,"),
            misconception="descent-recipe",
        ),
        Mistake(
            "one-too-many",
            "You take one more step after the ground is flat. Test the slopes before stepping.",
            WALKING.replace("break", "return w - rate * slope"),
            misconception="when-to-stop",
        ),
        Mistake(
            "integer-buffer",
            "The weights live in an array of integers, so each small step is cut down to "
            "nothing. Start from `np.zeros`, which holds floats.",
            WALKING.replace("np.zeros(X.shape[1])", "np.array([0] * X.shape[1])").replace(
                "w = w -", "w[:] = w -"
            ),
            misconception="integer-array",
        ),
    ],
    alternatives=[
        WALKING.replace("w = w - rate * slope", "w -= rate * slope"),
        "def my_descent(X, y, rate, max_steps, tolerance):\n    w, steps = 0.0 * X[0], 0\n"
        "    while steps < max_steps and any(abs(my_gradient(w, X, y)) >= tolerance):\n"
        "        w, steps = my_step(w, X, y, rate), steps + 1\n    return w",
    ],
    uses=["descent-model", "descent-gradient", "descent-step"],
)

CONVERTING = "def my_raw_units(v, mean, std):\n    return "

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
    solution=(
        "def my_raw_units(v, mean, std):\n    w1 = v[1] / std\n    w0 = v[0] - w1 * mean\n"
        "    return np.array([w0, w1])"
    ),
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
    mistakes=[
        Mistake(
            "same-intercept",
            "The slope is right, but the intercept changes too. `v[0]` is the score at the mean, "
            "and w₀ is the score at a raw value of 0.",
            CONVERTING + "np.array([v[0], v[1] / std])",
            misconception="same-units",
        ),
        Mistake(
            "multiplied",
            "`v[1]` is the change in score over `std` raw units. For one unit, divide by `std`.",
            CONVERTING + "np.array([v[0] - v[1] * std * mean, v[1] * std])",
            variants=[CONVERTING + "v * std + mean"],
            misconception="same-units",
        ),
        Mistake(
            "unscaled-shift",
            "The mean is in raw units, so the intercept needs it times the raw slope, "
            "`v[1] / std`.",
            CONVERTING + "np.array([v[0] - v[1] * mean, v[1] / std])",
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

FIT = Exercise(
    name="descent-fit",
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
    mistakes=[
        Mistake(
            "still-standardised",
            "These weights belong to the standardised feature. Take them back to raw units.",
            FITTING.replace("my_raw_units(v, mean, std)", "v"),
            misconception="same-units",
        ),
        Mistake(
            "no-intercept",
            "The table has no column of ones, so the model has no intercept and descent returns "
            "only one weight. Put the ones before the standardised feature.",
            FITTING.replace("np.ones(len(u)), u", "u"),
            variants=[FITTING.replace("np.ones", "np.zeros")],
            misconception="no-intercept",
        ),
        Mistake(
            "ones-last",
            "The column of ones must come first, because `my_raw_units` takes the first weight "
            "for the intercept.",
            FITTING.replace("np.ones(len(u)), u", "u, np.ones(len(u))"),
            misconception="no-intercept",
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
    uses=[
        "descent-model",
        "descent-gradient",
        "descent-step",
        "descent-loop",
        "descent-raw-units",
    ],
    tolerance=1e-5,
    finale=draw_challenger,
    allowed=["standardise", "add_intercept"],
)
