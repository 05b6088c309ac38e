"""Chapter 3's code exercises."""

import numpy as np

from logitlab.practice.items import Exercise, Mistake

ONE_BARREL = "def my_likelihood(p, draws):\n    k, n = draws.sum(), len(draws)\n    return "

WRITE = Exercise(
    name="likelihood-write",
    title="Write the likelihood",
    function="my_likelihood",
    statement="Write `my_likelihood(p, draws)`. `p` is one number, and `draws` is an array with "
    "1 for each red ball and 0 for each blue. Return the probability of exactly that sequence.",
    starter="def my_likelihood(p, draws):\n    return ...",
    solution=ONE_BARREL + "p**k * (1 - p) ** (n - k)",
    explanation="Each red gives a factor of $p$ and each blue a factor of $1 - p$. The order of "
    "a product does not matter, so the two counts are all that you need.",
    hints=["`draws.sum()` counts the reds. How many are blue?", "In Python, $p^k$ is `p**k`."],
    cases=lambda: [
        (0.7, np.array([1, 1, 0])),
        (0.2, np.array([0, 1, 0, 0])),
        (0.6, np.array([1] * 70 + [0] * 30)),
    ],
    mistakes=[
        Mistake(
            "reds-only",
            "The blue draws are evidence too. Each gives a factor of `1 - p`.",
            ONE_BARREL + "p**k",
            misconception="ones-only",
        ),
        Mistake(
            "swapped",
            "The colours are swapped. `p` is the chance of red, which is a 1.",
            ONE_BARREL + "(1 - p) ** k * p ** (n - k)",
            misconception="swapped-classes",
        ),
        Mistake(
            "added",
            "The chance that independent events all happen is a product, not a sum.",
            ONE_BARREL + "k * p + (n - k) * (1 - p)",
            [ONE_BARREL + "p**k + (1 - p) ** (n - k)"],
            misconception="added-probabilities",
        ),
    ],
    alternatives=[
        "def my_likelihood(p, draws):\n    return np.prod(np.where(draws == 1, p, 1 - p))",
        "def my_likelihood(p, draws):\n    total = 1\n    for red in draws:\n"
        "        total *= p if red else 1 - p\n    return total",
    ],
    tiny=True,
)

LOGGED = "def my_log_likelihood(p, k, n):\n    return "
LOG_TOO_LATE = LOGGED + "np.log(p**k * (1 - p) ** (n - k))"

LOG = Exercise(
    name="likelihood-log",
    title="Find the mistake: a logarithm that comes too late",
    function="my_log_likelihood",
    statement="This should return $\\ell(p)$ for `k` reds in `n` draws, where `p` is one number "
    "strictly between 0 and 1. It works for 100 draws and fails for 10,000. Mend it.",
    starter=LOG_TOO_LATE,
    solution=LOGGED + "k * np.log(p) + (n - k) * np.log(1 - p)",
    explanation="The two forms are equal on paper. But this one never builds the tiny product, "
    "so there is nothing to underflow.",
    hints=[
        "What is inside the `np.log` when `n` is 10,000?",
        "Use the last line of the derivation, not the first.",
    ],
    cases=lambda: [(0.7, 2, 3), (0.6, 70, 100), (0.7, 7000, 10000)],
    mistakes=[
        Mistake(
            "log-zero",
            "The product underflows to 0 before its logarithm is taken, and the "
            "log of 0 is minus infinity. Even a power such as `p**k` underflows, so bring the "
            "powers down in front.",
            LOG_TOO_LATE,
            misconception="underflow",
        ),
        Mistake(
            "log10",
            "This is base 10. It peaks at the same p, but the log-likelihood and "
            "its slope use the natural logarithm, `np.log`.",
            LOGGED + "k * np.log10(p) + (n - k) * np.log10(1 - p)",
            misconception="log-base-ten",
        ),
        Mistake(
            "still-a-product",
            "A logarithm turns the product into a sum. Add the two terms.",
            LOGGED + "k * np.log(p) * (n - k) * np.log(1 - p)",
            misconception="log-of-product",
        ),
    ],
    alternatives=[
        LOGGED + "k * np.log(p / (1 - p)) + n * np.log(1 - p)",
        LOGGED + "np.log([p] * k + [1 - p] * (n - k)).sum()",
    ],
    stable=True,
)

SCORED = (
    "def my_best(candidates, k, n):\n"
    "    heights = np.array([my_log_likelihood(p, k, n) for p in candidates])\n    return "
)

SEARCH = Exercise(
    name="likelihood-search",
    title="Let the computer find the peak",
    function="my_best",
    statement="Write `my_best(candidates, k, n)`. From an array of candidate values of $p$, return "
    "the one that makes `k` reds in `n` draws likeliest. Call your `my_log_likelihood`, and "
    "remember that its values are negative.",
    starter="def my_best(candidates, k, n):\n    return ...",
    solution=SCORED + "candidates[np.argmax(heights)]",
    explanation="The draws stay fixed while $p$ varies. Trying every candidate works for one "
    "unknown, but 100 candidates for each of ten weights would be $100^{10}$ trials.",
    hints=[
        "Work out the log-likelihood of each candidate.",
        "`np.argmax` gives the position of the largest entry. Return the candidate there.",
    ],
    cases=lambda: [
        (np.array([0.2, 0.5, 0.8]), 7, 10),
        (np.array([0.01, 0.25, 0.9]), 1, 10),
        (np.array([0.5, 0.69, 0.9]), 7000, 10000),
    ],
    mistakes=[
        Mistake(
            "height",
            "This is the height of the peak. Return the p at which it stands.",
            SCORED + "heights.max()",
            misconception="likelihood-height",
        ),
        Mistake(
            "position",
            "This is the winner's position. Look it up in `candidates`.",
            SCORED + "np.argmax(heights)",
            misconception="likelihood-height",
        ),
        Mistake(
            "lowest",
            "This is the worst candidate. The best log-likelihood is the highest, "
            "which is the least negative.",
            SCORED + "candidates[np.argmin(heights)]",
            misconception="loss-for-likelihood",
        ),
    ],
    alternatives=[
        SCORED + "candidates[np.argsort(heights)[-1]]",
        "def my_best(candidates, k, n):\n"
        "    return max(candidates, key=lambda p: my_log_likelihood(p, k, n))",
    ],
    uses=["likelihood-log"],
)

IN_A_ROW = "def my_row(w, x, k, n):\n    p = sigmoid(w[0] + w[1] * x)\n    return "

ROW = Exercise(
    name="likelihood-row",
    title="Score a whole row of barrels",
    function="my_row",
    statement="Write `my_row(w, x, k, n)`. The arrays `x`, `k` and `n` hold each barrel's feature, "
    "reds and draws, and `w` holds $w_0$ and $w_1$. Return the total log-likelihood, one number. "
    "You may call `sigmoid` and your `my_log_likelihood`.",
    starter="def my_row(w, x, k, n):\n    return ...",
    solution=IN_A_ROW + "np.sum(k * np.log(p) + (n - k) * np.log(1 - p))",
    explanation="The curve gives each barrel its own $p$. The barrels are independent, so their "
    "likelihoods multiply and their log-likelihoods add.",
    hints=[
        "First find every barrel's `p`, from its score `w[0] + w[1] * x`.",
        "Use the one-barrel formula on the arrays, then `np.sum`.",
    ],
    cases=lambda: [
        (np.array([0.5, 1.0]), np.array([-1.0, 1.0]), np.array([1, 3]), np.array([4, 4])),
        (np.array([-1.0, 0.5]), np.arange(3.0), np.array([0, 2, 5]), np.array([3, 6, 5])),
        (np.array([2.0, -1.0]), np.arange(4.0), np.array([1, 1, 0, 0]), np.ones(4, dtype=int)),
    ],
    mistakes=[
        Mistake(
            "not-added",
            "These are the barrels' separate log-likelihoods. Add them up.",
            IN_A_ROW + "k * np.log(p) + (n - k) * np.log(1 - p)",
            misconception="log-of-product",
        ),
        Mistake(
            "multiplied",
            "Likelihoods multiply, but their logarithms add.",
            IN_A_ROW + "np.prod(k * np.log(p) + (n - k) * np.log(1 - p))",
            misconception="log-of-product",
        ),
        Mistake(
            "reds-only",
            "The blue draws are missing. Each adds `np.log(1 - p)`.",
            IN_A_ROW + "np.sum(k * np.log(p))",
            misconception="ones-only",
        ),
    ],
    alternatives=[
        IN_A_ROW + "sum(map(my_log_likelihood, p, k, n))",
        IN_A_ROW + "k @ np.log(p) + (n - k) @ np.log(1 - p)",
        IN_A_ROW + "np.sum(k * (w[0] + w[1] * x) + n * np.log(1 - p))",
    ],
    allowed=["sigmoid", "log_likelihood"],
    uses=["likelihood-log"],
)
