"""The picture of a fit's held-out checks, which the workbench shows."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from logitlab.checks import Array
from logitlab.decisions import calibration_bins, roc_curve
from logitlab.explorers.drawing import PROBABILITY_TICKS
from logitlab.explorers.scene import Axis, Colour, Dash, Line, Mark, Panel, Points, Scene, Segments

COLOURS: list[Colour] = ["blue", "red", "green", "purple", "gold", "ink", "grey"]
DASHES: list[Dash] = ["solid", "dashed", "dotted"]
CURVE_POINTS = 400


def held_out_scene(
    P: Array, y: NDArray[np.intp], classes: Sequence[str], threshold: float
) -> Scene:
    """ROC and calibration, from each row's held-out probability of each class."""
    if len(classes) == 2:
        p, ones = P[:, 1], y == 1
        alarms, found = np.mean(p[~ones] >= threshold), np.mean(p[ones] >= threshold)
        curves: list[Mark] = [
            Line(*_thin_roc(p, ones), colour="purple", label="model"),
            Points([alarms], [found], "diamond", 6, colour="gold", label="threshold"),
        ]
        sentence = (
            f"At a threshold of {threshold:.2f}, the model finds {found:.0%} of the rows of "
            f"class 1, and wrongly flags {alarms:.0%} of class 0."
        )
    else:
        p, ones = P.ravel(), (y[:, None] == np.arange(len(classes))).ravel()
        curves = [
            Line(*_thin_roc(P[:, k], y == k), dash=dash, colour=colour, label=name[:20])
            for (k, name), colour, dash in zip(enumerate(classes), cycle(COLOURS), cycle(DASHES))
        ]
        sentence = "Each ROC curve sets one class against the rest. Calibration pools all classes."
    roc = [_diagonal("guessing"), *curves]
    panels = [
        Panel("ROC", _share("False positive rate"), _share("True positive rate"), roc),
        _calibration(p, ones),
    ]
    return Scene(panels, sentence)


def _thin_roc(p: Array, ones: NDArray[np.bool_]) -> tuple[Array, Array]:
    across, up, _ = roc_curve(p, ones)
    # Evenly along the curve's length, not its rows, or a rare class would lose its corner.
    kept = np.unique(np.searchsorted(across + up, np.linspace(0, 2, CURVE_POINTS)))
    return across[kept], up[kept]


def _calibration(p: Array, ones: NDArray[np.bool_]) -> Panel:
    predicted, observed, counts = calibration_bins(p, ones, bins=10 if len(p) >= 1000 else 5)
    reach = 2 * np.sqrt(predicted * (1 - predicted) / counts)
    low, high = np.maximum(predicted - reach, 0), np.minimum(predicted + reach, 1)
    marks = [
        _diagonal(""),
        Segments(predicted, low, predicted, high, 4, colour="grey", opacity=0.5, label="by chance"),
        Points(predicted, observed, radius=4.5, colour="purple", label="observed"),
    ]
    return Panel("Calibration", _share("Predicted probability"), _share("Observed share"), marks)


def _share(label: str) -> Axis:
    return Axis(label, -0.04, 1.04, PROBABILITY_TICKS)


def _diagonal(label: str) -> Line:
    return Line([0, 1], [0, 1], 1, "dashed", colour="grey", label=label)
