"""Ticks and margins, worked out once so that a static image and its live figure agree."""

import math
from functools import lru_cache

from logitlab.explorers.scene import Axis, Panel

TOP, RIGHT, BOTTOM = 8, 14, 40
DIGIT_WIDTH = 6.6
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def ticks(axis: Axis) -> list[tuple[float, str]]:
    if axis.ticks is not None:
        return [(float(position), text) for position, text in axis.ticks.items()]
    return _decades(axis.low, axis.high) if axis.log else _round_numbers(axis.low, axis.high)


def margins(panel: Panel) -> tuple[float, float, float, float]:
    """Pixels around the plotting area: top, right, bottom, left."""
    longest = max((len(text) for _, text in ticks(panel.y)), default=0)
    label = 20 if panel.y.label else 0
    return TOP, RIGHT, BOTTOM, max(RIGHT, label + 8 + DIGIT_WIDTH * longest)


@lru_cache(maxsize=256)
def _round_numbers(low: float, high: float) -> list[tuple[float, str]]:
    rough = (high - low) / 6.5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [(count * step, f"{count * step:,.10g}".replace("-", "−")) for count in counts]


@lru_cache(maxsize=256)
def _decades(low: float, high: float) -> list[tuple[float, str]]:
    exponents = range(math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1)
    shown = exponents[:: max(1, math.ceil(len(exponents) / 7))]
    if all(-3 <= exponent <= 4 for exponent in exponents):
        return [(10.0**exponent, f"{10.0**exponent:,g}") for exponent in shown]
    return [(10.0**exponent, "10" + str(exponent).translate(SUPERSCRIPTS)) for exponent in shown]
