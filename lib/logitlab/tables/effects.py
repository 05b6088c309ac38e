"""Odds ratios, each for a step of a natural size, such as 10 years of age."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array
from logitlab.estimator import Summary
from logitlab.estimator.summary import Z_95
from logitlab.tables.column import are_whole
from logitlab.tables.features import Feature, Values
from logitlab.tables.fitted_model import Model


@dataclass(frozen=True)
class OddsRatio:
    """What one step in a term does to the odds of a class against the first."""

    of_class: str
    term: str
    step: str
    ratio: float
    interval: tuple[float, float] | None


def natural_unit(values: Values) -> float:
    """The power of ten at or below one standard deviation: 10 years of age, 10,000 of income."""
    unit = 10.0 ** np.floor(np.log10(values.std()))
    return float(max(unit, 1) if are_whole(values) else unit)


def odds_ratios(model: Model, summary: Summary, per: Mapping[str, float]) -> list[OddsRatio]:
    steps = list(_steps(model, per))
    found = []
    for k, name in enumerate(summary.classes[1:]):
        for term, step, moves in steps:
            change = float(model.coefficients[k] @ moves)
            error = summary.standard_error_of(moves, k)
            with np.errstate(over="ignore"):
                ratio, low, high = np.exp(change + Z_95 * (error or 0) * np.array([0, -1, 1]))
            found.append(
                OddsRatio(str(name), term, step, ratio, None if error is None else (low, high))
            )
    return found


def _steps(model: Model, per: Mapping[str, float]) -> Iterator[tuple[str, str, Array]]:
    """For each step: the term's name, the step in words, and how far it moves every term."""
    for term in model.terms:
        feature = term.feature
        if term.reference is not None:
            moves = np.array([0.0, *(other is term for other in model.terms)])
            yield term.name, f"against {feature.levels[term.reference]}", moves
        elif term is next(first for first in model.terms if first.feature is feature):
            own = [other.power if other.feature is feature else 0 for other in model.terms]
            powers, values = np.array([0, *own]), model.sample.values[feature.name]
            for step, ends in _moves(feature, values, per.get(feature.name), 2 in own):
                start, end = feature.transform(np.array(ends))
                yield feature.name, step, end**powers - start**powers


def _moves(
    feature: Feature, values: Values, unit: float | None, is_curved: bool
) -> Iterator[tuple[str, tuple[float, float]]]:
    """Each step in words, and its ends. On a curve the start matters, so two are given."""
    doubles = feature.log_shift is not None and unit is None
    if doubles and not is_curved:
        shift = feature.log_shift or 0
        yield f"doubling 1+{feature.name}" if shift else "doubling", (1 - shift, 2 - shift)
        return
    if unit is None:
        unit = feature.pair[1] - feature.pair[0] if feature.pair else natural_unit(values)
    if not is_curved and feature.log_shift is None:
        yield f"per {unit:,.10g}", (0, unit)
        return
    for start in dict.fromkeys(np.quantile(values, [0.25, 0.75], method="lower").tolist()):
        end = 2 * start if doubles and start else start + unit
        yield f"from {start:,.6g} to {end:,.6g}", (start, end)
