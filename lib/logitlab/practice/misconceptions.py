"""The one list of wrong ideas. Quiz options, code mistakes and wrong formulas point into it.

Names are permanent, because the record of attempts stores them.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Misconception:
    """`sentence` is false: it is the idea as someone who holds it might put it, in plain text.

    `cure` is where the book puts it right: "<topic>/<cell id>", or "refresher/<heading's slug>".
    """

    name: str
    sentence: str
    cure: str


_ALL = [
    # Algebra and calculus
    Misconception(
        "lost-sign",
        "A minus sign can be dropped, or applied to the first term only.",
        "refresher/three-moves-with-sums",
    ),
    Misconception(
        "misplaced-bracket",
        "Brackets can be moved or left out without changing the value.",
        "sigmoid/invert",
    ),
    Misconception(
        "lost-term",
        "A term can be left out without changing the value.",
        "refresher/three-moves-with-sums",
    ),
    Misconception(
        "lost-factor", "A constant factor can be dropped along the way.", "refresher/derivatives"
    ),
    Misconception("upside-down", "A ratio is the same either way up.", "sigmoid/odds"),
    Misconception(
        "log-of-sum",
        "The logarithm of a sum is the sum of the logarithms.",
        "refresher/exponentials-and-logarithms",
    ),
    Misconception(
        "log-of-product",
        "The logarithm of a product is the product of the logarithms.",
        "likelihood/take-the-log",
    ),
    Misconception(
        "exp-of-sum",
        "The exponential of a sum is the sum of the exponentials.",
        "refresher/exponentials-and-logarithms",
    ),
    Misconception("log-base-ten", "The logarithm is to base 10, or to base 2.", "sigmoid/log-odds"),
    Misconception("square-of-sum", "The square of a sum is the sum of the squares.", "linear/mse"),
    Misconception(
        "lost-inner-minus", "The derivative of 1 − p, or of −z, is 1.", "refresher/the-chain-rule"
    ),
    Misconception(
        "lost-chain-link",
        "The derivative of a function of a function is the outer derivative alone.",
        "refresher/the-chain-rule",
    ),
    Misconception(
        "wrong-derivative",
        "A power, a logarithm and an exponential are all differentiated alike.",
        "refresher/derivatives",
    ),
    Misconception(
        "product-of-slopes",
        "The derivative of a product is the product of the derivatives.",
        "refresher/derivatives",
    ),
    Misconception(
        "lost-mean",
        "A sum over the examples can replace their mean: the 1/n makes no difference.",
        "loss/sum-or-mean",
    ),
    Misconception(
        "lost-transpose",
        "A matrix and its transpose can stand in for each other.",
        "refresher/the-transpose",
    ),
    Misconception(
        "matrix-order",
        "Matrices can be multiplied in either order.",
        "refresher/a-matrix-times-a-matrix",
    ),
    Misconception(
        "entrywise-inverse", "A matrix is inverted one entry at a time.", "newton/errors-why"
    ),
    # Arrays and arithmetic on a computer
    Misconception(
        "entrywise-product",
        "Multiplying entry by entry is the matrix product.",
        "linear/table-read",
    ),
    Misconception(
        "broadcasting",
        "A column and a flat array line up entry by entry.",
        "refresher/broadcasting",
    ),
    Misconception(
        "wrong-axis",
        "A sum or a mean comes out the same along rows, down columns or over the whole matrix.",
        "refresher/numpy-shapes-and-broadcasting",
    ),
    Misconception("integer-array", "An array of integers can hold fractions.", "linear/arrays"),
    Misconception(
        "changed-argument",
        "Changing an array inside a function leaves the caller's array alone.",
        "descent/first-steps-read",
    ),
    Misconception(
        "print-for-return", "Printing a value hands it back to the caller.", "linear/arrays"
    ),
    Misconception(
        "overflow", "A formula that is right on paper cannot overflow.", "sigmoid/overflow-read"
    ),
    Misconception(
        "underflow",
        "A tiny probability can be worked out first, and its logarithm taken afterwards.",
        "likelihood/take-the-log",
    ),
    Misconception(
        "epsilon-patch",
        "Keeping p a little away from 0 and 1 does no harm to the loss.",
        "loss/log-zero-read",
    ),
    Misconception(
        "ties",
        "Examples that tie, or sit exactly on a threshold, need no thought.",
        "sigmoid/threshold",
    ),
    # Lines and scores
    Misconception(
        "absolute-for-squared",
        "The mean squared error is the mean size of the errors.",
        "linear/mse",
    ),
    Misconception(
        "linear-means-straight", "A linear model always draws a straight line.", "linear/linear-in"
    ),
    Misconception(
        "no-intercept",
        "A model without an intercept can put its boundary anywhere.",
        "linear/matrix",
    ),
    Misconception(
        "exact-fit", "The best fit has a loss of 0, or splits the examples evenly.", "linear/normal"
    ),
    Misconception(
        "line-for-labels",
        "A correctly labelled point cannot harm a straight line's fit.",
        "linear/far-read",
    ),
    # Probabilities, odds and boundaries
    Misconception(
        "swapped-conditional", "P(y | x) and P(x | y) are the same thing.", "sigmoid/conditional"
    ),
    Misconception(
        "probability-as-degree",
        "A probability says how severe an illness is.",
        "sigmoid/conditional",
    ),
    Misconception(
        "odds-for-probability", "Odds and probability are the same number.", "sigmoid/odds"
    ),
    Misconception(
        "boundary-side",
        "An example at the boundary, or just short of it, is already on the other side.",
        "sigmoid/weight-meaning",
    ),
    Misconception(
        "odds-for-log-odds",
        "Odds and log-odds are the same thing, so the intercept is the odds.",
        "sigmoid/log-odds",
    ),
    Misconception(
        "score-for-probability",
        "A score can be used where a probability is needed.",
        "sigmoid/model",
    ),
    Misconception(
        "swapped-classes",
        "It makes no difference which class p is the probability of.",
        "sigmoid/symmetry",
    ),
    Misconception(
        "fixed-step",
        "A weight adds a fixed amount to the probability.",
        "sigmoid/odds-multiply-read",
    ),
    Misconception(
        "curved-boundary",
        "The boundary is the S-curve, or curves and turns with the threshold.",
        "sigmoid/two-features",
    ),
    Misconception("fixed-threshold", "The threshold is always one half.", "sigmoid/threshold"),
    # Likelihood and loss
    Misconception(
        "draws-even-out", "Independent draws even themselves out.", "likelihood/three-draws"
    ),
    Misconception(
        "added-probabilities",
        "The probabilities of independent events are added.",
        "likelihood/product",
    ),
    Misconception(
        "likeliest-sequence",
        "Maximum likelihood makes our sequence more likely than every other sequence.",
        "likelihood/sequences-read",
    ),
    Misconception(
        "likelihood-as-probability",
        "Likelihood is a probability distribution over the parameter.",
        "likelihood/area-read",
    ),
    Misconception(
        "likelihood-height",
        "The likelihood's height is what matters, so a small one means a poor estimate.",
        "likelihood/candidates-read",
    ),
    Misconception(
        "flat-maximum", "A maximum is always where the derivative is 0.", "likelihood/edges"
    ),
    Misconception(
        "ones-only", "Only the 1s count, so the loss is −ln p whatever the label.", "loss/piecewise"
    ),
    Misconception(
        "loss-for-likelihood",
        "The loss and the log-likelihood are best in the same direction.",
        "loss/log-loss",
    ),
    Misconception(
        "squared-error-punishes",
        "Squared error always punishes a large mistake heavily.",
        "loss/squared-slope",
    ),
    Misconception(
        "why-not-convex",
        "The exponential makes squared loss non-convex, and it always has many minima.",
        "loss/convex",
    ),
    Misconception(
        "convex-guarantee",
        "A convex loss always has a minimum, and guarantees a good model.",
        "loss/bend-everywhere",
    ),
    Misconception("loss-as-accuracy", "The loss is a kind of accuracy.", "loss/baseline"),
    Misconception(
        "any-labels", "The 0/1 formula works for labels coded in any way.", "loss/imported-intro"
    ),
    # Gradient descent
    Misconception(
        "gradient-downhill", "The gradient points towards a lower loss.", "descent/update"
    ),
    Misconception(
        "gradient-formula",
        "The gradient has something other than the plain error p − y in it.",
        "descent/multiply",
    ),
    Misconception(
        "partial-derivative",
        "A partial derivative lets the other weights move too.",
        "descent/partial",
    ),
    Misconception(
        "difference-quotient",
        "A finite difference is the change in the output, whatever the change in the input.",
        "descent/central",
    ),
    Misconception(
        "descent-rivals-likelihood",
        "Gradient descent and maximum likelihood are rival methods.",
        "descent/no-closed-form",
    ),
    Misconception(
        "learning-rate",
        "The learning rate only sets the speed: any value converges, unless the loss explodes.",
        "descent/steps-read",
    ),
    Misconception(
        "descent-recipe",
        "Where gradient descent starts, how often it steps, and where it takes each gradient "
        "make no difference.",
        "descent/update",
    ),
    Misconception(
        "when-to-stop",
        "One test for stopping gradient descent is as good as another, even small steps or a "
        "steady accuracy.",
        "descent/stopping",
    ),
    Misconception(
        "same-units",
        "Weights fitted to a standardised feature carry over to its raw units.",
        "descent/way-back",
    ),
    Misconception(
        "false-precision",
        "A precisely computed probability is a precisely known one.",
        "descent/caution",
    ),
    # Decisions
    Misconception(
        "training-score",
        "The score on the training rows is the score on new examples.",
        "decisions/held-out",
    ),
    Misconception("test-leak", "Only fitting the weights can use up a test set.", "decisions/leak"),
    Misconception(
        "own-preparation",
        "New rows can be prepared from their own values, not from the training rows'.",
        "decisions/leak",
    ),
    Misconception(
        "accuracy-suffices", "A high accuracy means a useful model.", "decisions/baseline-intro"
    ),
    Misconception(
        "precision-for-recall",
        "Precision, recall and accuracy measure the same thing.",
        "decisions/precision-recall",
    ),
    Misconception(
        "threshold-trade",
        "Raising the threshold always raises precision.",
        "decisions/thresholds-read",
    ),
    Misconception(
        "auc-meaning",
        "The AUC is something other than the fraction of pairs in the right order.",
        "decisions/area-read",
    ),
    Misconception(
        "swapped-costs",
        "A more costly false negative calls for a higher threshold.",
        "decisions/best-threshold",
    ),
    Misconception(
        "always-calibrated",
        "An output of 0.8 guarantees that 80% of such examples are positive.",
        "decisions/calibration-intro",
    ),
    Misconception(
        "must-rebalance",
        "Unequal classes must be rebalanced before training.",
        "decisions/rebalance",
    ),
    # Newton's method and the coefficients
    Misconception(
        "curvature-weights",
        "An example's contribution to the curvature is something other than p(1 − p).",
        "newton/entries",
    ),
    Misconception(
        "newton-step",
        "Newton's method is gradient descent by another name, or is finished in one step.",
        "newton/update",
    ),
    Misconception(
        "error-as-variance",
        "A standard error is the variance itself, and does not depend on the number of examples.",
        "newton/errors",
    ),
    Misconception(
        "interval-meaning",
        "A 95% interval says that the model, or its predictions, are 95% right.",
        "newton/intervals",
    ),
    Misconception(
        "rows-independent",
        "Standard errors are valid whatever the rows are.",
        "newton/residuals-intro",
    ),
    Misconception(
        "odds-ratio-scale",
        "Changes and errors can be applied to an odds ratio as they are to a weight.",
        "newton/duration-read",
    ),
    Misconception("odds-ratio-as-risk", "An odds ratio is a risk ratio.", "newton/risks-read"),
    Misconception(
        "coefficient-as-cause", "A coefficient settles what causes what.", "newton/cause"
    ),
    Misconception(
        "every-level",
        "Every level of a category needs a column, and any level can be the reference.",
        "newton/categories",
    ),
    # Separation and penalties
    Misconception(
        "separable-is-easy",
        "Perfectly separable data are the easiest to fit.",
        "separation/two-points-loss",
    ),
    Misconception(
        "separation-is-rare",
        "Separation happens only in tiny data sets, or when every example is classified correctly.",
        "separation/general",
    ),
    Misconception(
        "penalised-intercept",
        "The penalty shrinks the intercept, or the probabilities, to zero.",
        "separation/penalty",
    ),
    Misconception(
        "penalty-strength",
        "A penalty is as strong however it is scaled, and scikit-learn's C is its strength.",
        "separation/convert",
    ),
    Misconception(
        "training-chooses-penalty",
        "The training loss, or the penalised loss, can choose the penalty.",
        "separation/folds",
    ),
    # More classes, and whole projects
    Misconception("classes-as-numbers", "Class numbers are quantities.", "softmax/species-read"),
    Misconception(
        "score-alone",
        "A high score means a high probability, whatever the other scores.",
        "softmax/shift",
    ),
    Misconception(
        "true-class-only",
        "Only the true class's weights learn from an example.",
        "softmax/score-slope",
    ),
    Misconception(
        "always-downhill",
        "Correct gradient descent lowers the loss at every iteration.",
        "softmax/batches-read",
    ),
    Misconception(
        "giveaway-column",
        "A held-out score protects against every column that gives the answer away.",
        "project/own-table",
    ),
    Misconception(
        "harmless-gaps",
        "Leaving out incomplete rows only makes the sample smaller.",
        "project/messy-read",
    ),
    Misconception(
        "mixed-groups",
        "A feature that works within every group works as well on the groups mixed.",
        "project/birds-read",
    ),
    Misconception(
        "winner-stays-fair",
        "A cross-validated score stays fair after it has been used to choose.",
        "separation/split-intro",
    ),
    Misconception(
        "plan-cost",
        "A plan's cost can be found without asking what really happens to each example.",
        "project/call-cost",
    ),
    Misconception(
        "resampled-interval",
        "An interval for a mean can be read from any spread of the costs.",
        "project/resample-intro",
    ),
    # Text and networks
    Misconception(
        "word-features", "Any way of matching words gives the same features.", "text/bag-intro"
    ),
    Misconception(
        "bag-knows-meaning",
        "A bag of words keeps the order of the words, or their meaning.",
        "text/pairs-intro",
    ),
    Misconception("epoch-as-update", "An epoch is one update, or one batch.", "text/sgd-intro"),
    Misconception(
        "order-is-harmless",
        "The order of the examples makes no difference to stochastic gradient descent.",
        "text/sorted-read",
    ),
    Misconception("l1-like-l2", "L1 and L2 shrink a weight in the same way.", "text/shrink"),
    Misconception(
        "zero-means-useless",
        "A feature that L1 removes is unrelated to the label.",
        "text/penalties-read",
    ),
    Misconception(
        "layers-suffice",
        "More layers make a curved boundary, even with no activation function.",
        "network/forward",
    ),
    Misconception(
        "backward-pass",
        "Backpropagation is something other than the chain rule, taken from the output back.",
        "network/backprop-intro",
    ),
    Misconception(
        "any-start",
        "A network, like logistic regression, can start from any weights.",
        "network/training-read",
    ),
]
MISCONCEPTIONS = {idea.name: idea for idea in _ALL}
