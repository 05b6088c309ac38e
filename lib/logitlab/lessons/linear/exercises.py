"""Chapter 1's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake

ERROR_OF = "def my_mse(y, z):\n    return "

ERROR = Exercise(
    name="linear-error",
    title="Write the mean squared error",
    function="my_mse",
    statement="Write `my_mse(y, z)`. The arrays `y` and `z` hold the true values and the scores. "
    "Return the mean squared error, one number. NumPy is ready as `np`.",
    starter=ERROR_OF + "...",
    solution=ERROR_OF + "np.mean((y - z) ** 2)",
    explanation="Read the name backwards: error, squared, mean. Arithmetic on arrays acts on each "
    "entry, so there is no need for a loop.",
    hints=["`y - z` holds all the residuals.", "Square them with `** 2`, then use `np.mean`."],
    cases=lambda: [
        (np.array([3.0, 5.0]), np.array([4.0, 2.0])),
        (np.array([1.0, 2.0, 6.0]), np.array([1.5, 2.0, 4.0])),
        (np.array([0.5]), np.array([3.0])),
    ],
    mistakes=[
        Mistake(
            "summed",
            "This is the sum, which grows with the number of cases. Take the mean.",
            ERROR_OF + "np.sum((y - z) ** 2)",
            misconception="lost-mean",
        ),
        Mistake(
            "absolute",
            "This is the mean absolute error, a different loss. Square each residual.",
            ERROR_OF + "np.mean(np.abs(y - z))",
            misconception="absolute-for-squared",
        ),
        Mistake(
            "squared-last",
            "You averaged first, so misses above and below the line cancel. Square first.",
            ERROR_OF + "np.mean(y - z) ** 2",
            misconception="square-of-sum",
        ),
        Mistake(
            "prints",
            "The answer is printed, so the code that called your function never "
            "gets it. Use `return`.",
            "def my_mse(y, z):\n    print(np.mean((y - z) ** 2))",
            misconception="print-for-return",
        ),
    ],
    alternatives=[
        ERROR_OF + "(y - z) @ (y - z) / len(y)",
        ERROR_OF + "sum((a - b) ** 2 for a, b in zip(y, z)) / len(y)",
    ],
)

SCORES_OF = "def my_scores(w, features):\n    return "

SCORES = Exercise(
    name="linear-scores",
    title="Score every case",
    function="my_scores",
    statement="Write `my_scores(w, features)`. `features` has one row per case and *no* column of "
    "ones. `w` holds the intercept, then one weight per feature. Return one score per case. "
    "`add_intercept` is ready to call.",
    starter=SCORES_OF + "...",
    solution="def my_scores(w, features):\n    X = add_intercept(features)\n    return X @ w",
    explanation="With the column of ones in place, the intercept is a weight like any other.",
    hints=["Build `X` first.", "In NumPy, the product $X\\mathbf{w}$ is `X @ w`."],
    cases=lambda: [
        (np.array([1.0, 2.0]), np.array([[0.0], [1.0], [3.0]])),
        (np.array([4.0, 1.0, -2.0]), np.array([[1.0, 2.0], [3.0, 0.5]])),
        (np.array([-1.0, 0.5, 3.0]), np.array([[2.0, 1.0]])),
    ],
    mistakes=[
        Mistake(
            "star-for-at",
            "`*` multiplies entry by entry and never adds up, so you get a "
            "table. `@` multiplies and adds along each row.",
            SCORES_OF + "add_intercept(features) * w",
            [SCORES_OF + "w[0] + features * w[1:]"],
            misconception="entrywise-product",
        ),
        Mistake(
            "no-intercept",
            "The intercept `w[0]` is missing, so a case whose features are all 0 always scores 0.",
            SCORES_OF + "features @ w[1:]",
            misconception="no-intercept",
        ),
        Mistake(
            "no-ones",
            "There is one more weight than there are features. Add the column of "
            "ones, for the intercept to multiply.",
            SCORES_OF + "features @ w",
            misconception="no-intercept",
        ),
    ],
    alternatives=[
        SCORES_OF + "w[0] + features @ w[1:]",
        SCORES_OF + "[w[0] + sum(row * w[1:]) for row in features]",
    ],
    allowed=["add_intercept"],
)

FROM_COLUMN = "def my_residuals(column, z):\n    return "

SHAPES = Exercise(
    name="linear-shapes",
    title="Find the mistake: too many residuals",
    function="my_residuals",
    statement="The true values arrive as `column`, a table of shape `(n, 1)`. The scores `z` have "
    "shape `(n,)`. This function should return the `n` residuals, with shape `(n,)`. It runs with "
    "no error, and it is wrong. Check it to see how, then mend it.",
    starter=FROM_COLUMN + "column - z",
    solution=FROM_COLUMN + "column[:, 0] - z",
    explanation="Given a column and a flat array, NumPy pairs every entry of one with every entry "
    "of the other. This is called *broadcasting*. The mean of that table looks like a plausible "
    "error, which is why the library checks shapes.",
    hints=["How many numbers come back for two cases?", "`column[:, 0]` is a flat array."],
    cases=lambda: [
        (np.array([[3.0], [5.0]]), np.array([4.0, 2.0])),
        (np.array([[1.0], [2.0], [6.0]]), np.array([1.5, 2.0, 4.0])),
        (np.array([[0.0], [-2.0]]), np.array([1.0, 1.0])),
    ],
    mistakes=[
        Mistake(
            "broadcast",
            "Shapes (n, 1) and (n,) broadcast to (n, n): every value minus every "
            "score. Flatten the column first.",
            FROM_COLUMN + "column - z",
            misconception="broadcasting",
        ),
        Mistake(
            "negated",
            "A residual is the true value minus the score.",
            FROM_COLUMN + "z - column[:, 0]",
            misconception="lost-sign",
        ),
        Mistake(
            "still-a-column",
            "The numbers are right, but they form a column. Return a flat array.",
            FROM_COLUMN + "column - z[:, None]",
            misconception="broadcasting",
        ),
    ],
    alternatives=[
        FROM_COLUMN + "column.ravel() - z",
        FROM_COLUMN + "[row[0] - score for row, score in zip(column, z)]",
    ],
)

FIT_OF = "def my_fit(X, y):\n    return "

FIT = Exercise(
    name="linear-fit",
    title="Solve the normal equations",
    function="my_fit",
    statement="Write `my_fit(X, y)`, which returns the best weights. `X` already has its column "
    "of ones. `np.linalg.solve(A, b)` finds the `w` for which `A @ w` equals `b`, and the "
    "transpose of `X` is `X.T`.",
    starter=FIT_OF + "...",
    solution=FIT_OF + "np.linalg.solve(X.T @ X, X.T @ y)",
    explanation="$X^\\top X$ has one row and one column per weight, however many cases there are. "
    "So a million penguins would still leave only two equations to solve.",
    hints=[
        "Match $X^\\top X \\mathbf{w} = X^\\top \\mathbf{y}$ to `A @ w = b`.",
        "`A` is `X.T @ X`. What is `b`?",
    ],
    cases=lambda: [
        (np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]), np.array([1.0, 2.0, 6.0])),
        (np.array([[1.0, 2.0], [1.0, 5.0]]), np.array([3.0, 1.0])),
        (np.vander([-1.0, 0.0, 2.0, 3.0], 3, increasing=True), np.array([2.0, 1.0, 4.0, 9.0])),
    ],
    mistakes=[
        Mistake(
            "no-transpose",
            "A transpose is missing. Both sides start with `X.T`, which has "
            "one row per weight and one column per case.",
            FIT_OF + "np.linalg.solve(X @ X, X @ y)",
            [FIT_OF + "np.linalg.solve(X.T @ X, X @ y)"],
            misconception="lost-transpose",
        ),
        Mistake(
            "star-for-at",
            "`*` multiplies entry by entry. Both products need `@`.",
            FIT_OF + "np.linalg.solve(X.T * X, X.T * y)",
            misconception="entrywise-product",
        ),
        Mistake(
            "exact",
            "This asks for a line through every case, and there usually is none. "
            "Multiply both sides by `X.T` first.",
            FIT_OF + "np.linalg.solve(X, y)",
            misconception="exact-fit",
        ),
    ],
    alternatives=[FIT_OF + "np.linalg.lstsq(X, y)[0]", FIT_OF + "np.linalg.pinv(X) @ y"],
)
