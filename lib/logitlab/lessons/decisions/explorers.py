"""Chapter 6's explorers."""

from functools import cache

import numpy as np

from logitlab import (
    add_intercept,
    auc,
    calibration_bins,
    classify,
    confusion,
    cost_threshold,
    newtons_method,
    probabilities,
    sigmoid,
    standardise,
)
from logitlab.checks import Array
from logitlab.datasets import load_german_credit
from logitlab.explorers.controls import Slider
from logitlab.explorers.drawing import beside, level, probability_axis, term
from logitlab.explorers.explorer import Goal, explorer
from logitlab.explorers.scene import (
    Axis,
    Bars,
    Handle,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
)

THRESHOLDS = np.arange(101) / 100
DIAGONAL = Segments(0, 0, 1, 1, dash="dashed", colour="grey")


@cache
def _loans() -> tuple[Array, Array]:
    """Each loan's fitted probability of going bad, and whether it did."""
    loans = load_german_credit()
    columns = [loans[name] for name in ("duration_months", "amount_dm", "age_years")]
    columns += [loans["checking_status"] == code for code in ("A12", "A13", "A14")]
    X = add_intercept(standardise(np.column_stack(columns))[0])
    return probabilities(newtons_method(X, loans["bad"]).weights, X), loans["bad"]


@cache
def _counts() -> Array:
    """The rows TP, FP, FN and TN, with a column for each of the thresholds."""
    p, y = _loans()
    return np.array([confusion(classify(p, t), y) for t in THRESHOLDS], dtype=float).T


def _matrix(tp: int, fp: int, fn: int, tn: int) -> Panel:
    marks: list[Mark] = [
        Bars([0, 1], [0, 1], [1, 2], [1, 2], colour="gold", opacity=0.2),
        Text(0.5, 1.5, f"TP {tp}", "center", size=15),
        Text(1.5, 1.5, f"FN {fn}", "center", size=15),
        Text(0.5, 0.5, f"FP {fp}", "center", size=15),
        Text(1.5, 0.5, f"TN {tn}", "center", size=15),
    ]
    decision = Axis("", 0, 2, {0.5: "refused", 1.5: "granted"})
    truth = Axis("", 0, 2, {1.5: "bad", 0.5: "good"})
    return Panel("Confusion matrix, errors shaded", decision, truth, marks, wide=True, short=True)


def _cheap(threshold: float, miss_cost: int) -> tuple[bool, str]:
    if miss_cost != 5:
        return False, "Put the cost of a miss back to 5."
    _, fp, fn, _ = _counts()[:, round(100 * threshold)]
    cost = fp + 5 * fn
    return bool(cost < 580), f"With a miss at 5, the cost is {cost:,.0f}."


@explorer(
    "decisions-threshold",
    "What does a threshold cost?",
    [
        Slider("threshold", "Threshold", 0, 1, 0.01, 0.5),
        Slider("miss_cost", "Cost of a miss", 1, 10, 1, 5),
    ],
    goals=[
        Goal(
            "decisions-threshold-cheap",
            "With a miss costing 5, bring the total cost under 580.",
            _cheap,
            {"threshold": 0.17},
            "The cheap thresholds lie around 1/6. Look at the accuracy: it fell while the "
            "decisions got better.",
        )
    ],
)
def threshold_costs(threshold: float, miss_cost: int) -> Scene:
    counts, here = _counts(), round(100 * threshold)
    tp, fp, fn, tn = (int(count) for count in counts[:, here])
    costs, good, bad = counts[1] + miss_cost * counts[2], fp + tn, tp + fn
    baseline = min(good, miss_cost * bad)
    across, best = Axis("Threshold", -0.03, 1.03), cost_threshold(1, miss_cost)
    cost_marks = [
        level(across, baseline, "no model"),
        Segments(best, 0, best, 3100, dash="dotted", label="formula"),
        Line(THRESHOLDS, costs, 2.5, colour="purple"),
        Handle(threshold, float(costs[here]), sets_x="threshold", colour="gold"),
    ]
    roc_marks = [
        DIAGONAL,
        Line(counts[1] / good, counts[0] / bad, 2.5, colour="purple"),
        Points(fp / good, tp / bad, "diamond", 6, colour="gold", label="your threshold"),
    ]
    return Scene(
        [
            Panel("Cost of 1,000 decisions", across, Axis("Total cost", 0, 3100), cost_marks),
            Panel(
                "ROC curve",
                probability_axis("False positive rate"),
                probability_axis("Recall"),
                roc_marks,
            ),
            _matrix(tp, fp, fn, tn),
        ],
        f"The cost is {costs[here]:,.0f}, against {baseline:,} with no model. The accuracy is "
        f"{(tp + tn) / (good + bad):.3f}, against {good / (good + bad):.3f} for granting all.",
        f"cost = 1 × {fp} + {miss_cost} × {fn} = {costs[here]:,.0f}",
    )


@cache
def _boastful_model() -> tuple[Array, Array, float]:
    """Made-up scores that exaggerate the true log-odds, their labels, and their AUC."""
    rng = np.random.default_rng(0)
    log_odds = rng.normal(-0.3, 1.5, 4000)
    y = (rng.random(len(log_odds)) < sigmoid(log_odds)).astype(float)
    return 2.5 * log_odds + 1, y, auc(log_odds, y)


def _bins(stretch: float, shift: float) -> tuple[Array, Array, Array, float]:
    """Each bin's mean prediction, share of 1s and share of all cases; then the mean gap."""
    z, y, _ = _boastful_model()
    said, seen, count = calibration_bins(sigmoid(stretch * z + shift), y)
    share = count / len(y)
    return said, seen, share, float(share @ np.abs(said - seen))


def _calibrated(stretch: float, shift: float) -> tuple[bool, str]:
    gap = _bins(stretch, shift)[3]
    return gap < 0.03, f"The average gap is {beside(gap, 0.03, 3)}."


@explorer(
    "decisions-calibration",
    "Too sure, or not sure enough?",
    [
        Slider("stretch", "Multiply every score by", 0.1, 2, 0.05, 1.0),
        Slider("shift", "Then add", -2, 2, 0.1, 0.0),
    ],
    goals=[
        Goal(
            "decisions-calibration-mend",
            "Bring the average gap under 0.03.",
            _calibrated,
            {"stretch": 0.4, "shift": -0.4},
            "You have recalibrated the model, and its AUC never moved. Choosing these two "
            "numbers is itself a logistic regression, with the old score as its one feature.",
        )
    ],
)
def calibration(stretch: float, shift: float) -> Scene:
    said, seen, share, gap = _bins(stretch, shift)
    predicted, left = probability_axis("Predicted probability"), np.floor(said * 10) / 10
    curve = [
        DIAGONAL,
        Segments(said, said, said, seen, 2, colour="gold", label="gap"),
        Line(said, seen, colour="purple"),
        Points(said, seen, "diamond", 5, colour="purple", label="one bin"),
    ]
    bars = [Bars(left + 0.005, 0, left + 0.095, share, colour="purple", opacity=0.6)]
    return Scene(
        [
            Panel("Calibration curve", predicted, probability_axis("Share that are 1"), curve),
            Panel("Where the predictions fall", predicted, Axis("Share of cases", 0, 1), bars),
        ],
        f"On average, a bin's prediction is {gap:.3f} away from its share of 1s. The order of "
        f"the cases is unchanged, so the AUC stays at {_boastful_model()[2]:.2f}.",
        f"p = σ({stretch:.2f} z {term(shift, 1)})",
    )
