"""Chapter 4's questions."""

from logitlab.practice.items import Option, Quiz

WORSE = Quiz(
    "loss-more-wrong",
    "A case is a 1. One model gave that a chance of 1 in 100, and another 1 in a million. How "
    "does the second model's squared error compare with the first's?",
    [
        Option(
            "ten-thousand",
            "About 10,000 times as large",
            "That is the ratio of the two probabilities. But the errors are 0.99 and 0.999999, "
            "and their squares are 0.98 and 1.00.",
            misconception="squared-error-punishes",
        ),
        Option(
            "three",
            "About 3 times as large",
            "The log cost does say 3. The squared errors are 0.98 and 1.00.",
            misconception="squared-error-punishes",
        ),
        Option(
            "same",
            "Almost exactly the same size",
            "They are 0.98 and 1.00. However wrong a probability is, its squared error cannot "
            "pass 1.",
            right=True,
        ),
    ],
    misconception="squared-error-punishes",
    prediction=True,
)

PLATEAU = Quiz(
    "loss-plateau",
    "A model is almost sure that a case is a 1, and the case is a 0. Which cost still has "
    "a useful slope along the score?",
    [
        Option(
            "squared",
            "Only the squared error",
            "It is near its ceiling of 1, where it is almost flat. The cost is high, but its "
            "slope is nearly 0.",
            misconception="squared-error-punishes",
        ),
        Option(
            "both",
            "Both, as both are high",
            "A walker feels the slope, and not the height. The squared error is high and flat.",
            misconception="squared-error-punishes",
        ),
        Option(
            "log",
            "Only the log cost",
            "It has no ceiling, so it keeps a steady slope however wrong the score is.",
            right=True,
        ),
        Option(
            "neither",
            "Neither, as the sigmoid is flat",
            "The sigmoid is flat there, but the logarithm is very steep. Together they leave "
            "the log cost with a steady slope.",
            misconception="why-not-convex",
        ),
    ],
    misconception="squared-error-punishes",
)

CAUSE = Quiz(
    "loss-why-not-convex",
    "Why is squared error through a sigmoid not convex in the weights?",
    [
        Option(
            "exponential",
            "The sigmoid has an exponential in it.",
            "$e^z$ is itself convex, and so is the log loss, which uses the same "
            "sigmoid. The trouble is the ceiling.",
            misconception="why-not-convex",
        ),
        Option(
            "bounded",
            "It rises, and then has to level off.",
            "It can never pass 1. To level off after rising, a curve must bend downwards.",
            right=True,
        ),
        Option(
            "many",
            "It has several minima on any data set.",
            "Often it has only one. Several minima are a possible result of the bad bend, and "
            "not its cause.",
            misconception="why-not-convex",
        ),
        Option(
            "labels",
            "The labels jump from 0 to 1.",
            "The labels stay fixed while the weights move. With the same labels and no sigmoid, "
            "squared error is a convex bowl.",
            misconception="why-not-convex",
        ),
    ],
    misconception="why-not-convex",
)

COST_OF_A_ZERO = Quiz(
    "loss-cost-of-a-zero",
    "A model says $p = 0.9$, and the label turns out to be 0. What is the log cost?",
    [
        Option(
            "truth",
            "$-\\ln 0.1$, about 2.30",
            "The model left a probability of 0.1 for what really happened.",
            right=True,
        ),
        Option(
            "class-one",
            "$-\\ln 0.9$, about 0.11",
            "That would be the cost of a 1. The probability given to a 0 is $1 - p$.",
            misconception="ones-only",
        ),
        Option(
            "base-ten",
            "$-\\log_{10} 0.1$, exactly 1",
            "The probability is the right one, but the logarithm should be the natural one.",
            misconception="log-base-ten",
        ),
        Option(
            "nothing",
            "$0 \\times \\ln 0.9$, so 0",
            "A label of 0 switches off the first term, and switches on the second.",
            misconception="ones-only",
        ),
    ],
    misconception="ones-only",
)

TWICE = Quiz(
    "loss-twice-the-data",
    "Every row of a data set is entered twice. What happens to the mean loss $J$, and to the "
    "weights that minimise it?",
    [
        Option(
            "doubles",
            "The loss doubles; the weights stay.",
            "The *summed* cost doubles. So does $n$, and $J$ is one divided by the other.",
            misconception="lost-mean",
        ),
        Option(
            "halves",
            "The loss halves, as $n$ has doubled.",
            "There are also twice as many costs in the sum, so their mean is unchanged.",
            misconception="lost-mean",
        ),
        Option(
            "surer",
            "The loss stays; the weights double.",
            "$J$ is the same as before at every choice of weights, so its lowest point cannot "
            "have moved.",
            misconception="lost-mean",
        ),
        Option(
            "neither",
            "Neither of them changes at all.",
            "Each cost appears twice and we divide by twice as much. That is why mean losses "
            "can be compared between data sets of different sizes.",
            right=True,
        ),
    ],
    misconception="lost-mean",
)

BASELINE = Quiz(
    "loss-baseline",
    "A model's log loss is 0.9. What can you conclude?",
    [
        Option(
            "accuracy",
            "It labels about 90% of the cases correctly.",
            "The loss is a mean cost, not a share of cases. Lower is better, and it can pass 1.",
            misconception="loss-as-accuracy",
        ),
        Option(
            "worse",
            "Always saying ½ would have a lower loss.",
            "That costs $\\ln 2$, about 0.693, on any data. This model's confidence does more "
            "harm than good.",
            right=True,
        ),
        Option(
            "mostly-wrong",
            "It labels most of the cases wrongly.",
            "Not necessarily. One case that costs 90 lifts the mean of 100 cases to 0.9, even "
            "if the other 99 are right.",
            misconception="loss-as-accuracy",
        ),
    ],
    misconception="loss-as-accuracy",
)

CONVEX = Quiz(
    "loss-convex-promise",
    "The log loss is convex. What does that promise?",
    [
        Option(
            "lowest",
            "Any local minimum is a global minimum.",
            "A lower place elsewhere would need a hump in between, and there are no humps.",
            right=True,
        ),
        Option(
            "zero",
            "Some weights bring the loss to 0.",
            "Convexity is about the surface's shape, and says nothing of its height. When the "
            "classes overlap, even the best weights pay something.",
            misconception="exact-fit",
        ),
        Option(
            "exists",
            "There is always a lowest point to be found.",
            "$e^{-z}$ is convex and falls for ever. The log loss does the same when a boundary "
            "separates the classes perfectly, as chapter 5 will show.",
            misconception="convex-guarantee",
        ),
        Option(
            "true",
            "The best weights give true probabilities.",
            "They are the best that this model can do on these cases. The model may still be "
            "the wrong shape, or the cases too few.",
            misconception="convex-guarantee",
        ),
    ],
    misconception="convex-guarantee",
)

INFINITE = Quiz(
    "loss-infinite",
    "A case has the label 0 and a very large score, and your code says that its cost is "
    "infinite. Which change gives the true cost?",
    [
        Option(
            "none",
            "None: the true cost is infinite.",
            "On paper $p$ is always below 1, so the cost is finite. It is close to the score.",
            misconception="underflow",
        ),
        Option(
            "clip",
            "Keep $p$ a little below 1, with `np.clip`.",
            "That makes the cost finite, but wrong. Every very bad prediction then costs the "
            "same, however bad it is.",
            misconception="underflow",
        ),
        Option(
            "score",
            "Work from the score, not from $p$.",
            "The cost is lost when $p$ rounds to 1. The score still holds it.",
            right=True,
        ),
    ],
    misconception="underflow",
)
