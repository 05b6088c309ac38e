"""Which typed numbers stand for a value, given that people round, at the end and on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor, isclose, log10

from logitlab.practice.problems.reading import Reading

Round = Callable[[float], float]
# A value, or its working, with `r(...)` round each step that a learner might write down.
Working = float | Callable[[Round], float]

# Tolerances, relative to the value. SLACK allows for working by another route than ours.
SLACK = 0.003
NEAR = 0.03
FAR = 0.06
EXACT = 1e-9


def to_figures(value: float, figures: int) -> float:
    return round(value, figures - 1 - floor(log10(abs(value)))) if value else 0.0


ROUNDINGS: list[Round] = [
    lambda value: to_figures(value, 2),
    lambda value: to_figures(value, 3),
    lambda value: round(value, 2) or value,
    lambda value: round(value, 3) or value,
]


@dataclass(frozen=True)
class TargetValue:
    """A value, and the range in which its working ends when the steps are rounded."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, work: Working) -> "TargetValue":
        if not callable(work):
            return cls(float(work), float(work), float(work))
        value = work(lambda step: step)
        ends = [end for end in map(work, ROUNDINGS) if abs(end - value) <= NEAR * abs(value)]
        slack = SLACK * abs(value)
        return cls(value, min([value - slack, *ends]), max([value + slack, *ends]))

    def __str__(self) -> str:
        """The value to four significant figures, after ≈ if any were dropped."""
        shown = round(to_figures(self.value, 4), 12) + 0
        text = f"{shown:g}".replace("-", "−")
        return text if isclose(shown, self.value, abs_tol=1e-12) else f"≈ {text}"

    def is_met_by(self, typed: Reading) -> bool:
        """Whether it is exact, rounded to two figures or more, or truncated to three or more."""
        if isclose(typed.value, self.value, rel_tol=EXACT, abs_tol=EXACT**2):
            return True
        if not typed.last_place:
            # Arithmetic, such as 0.333/2, may have rounded numbers inside it.
            terminates = isclose(self.value, round(self.value, 6), rel_tol=EXACT)
            return self._gap(typed.value) <= (0 if terminates else SLACK * abs(self.value))
        if typed.figures >= 2 and self.rounds_to(typed.assuming_rounded(2)):
            return True
        dropped = self.value - typed.value if self.value > 0 else typed.value - self.value
        return typed.figures >= 3 and 0 < dropped < typed.last_place * 0.99

    def rounds_to(self, typed: Reading) -> bool:
        return self._gap(typed.value) <= typed.last_place / 2 * (1 + EXACT)

    def is_near(self, value: float) -> bool:
        return abs(value - self.value) <= NEAR * abs(self.value)

    def is_far_from(self, other: "TargetValue") -> bool:
        """Whether the other value differs from this one, even when rounded to two figures."""
        rounded = Reading.of(f"{other.value:.1e}")
        apart = abs(other.value - self.value) > FAR * abs(self.value) + EXACT
        return apart and not self.is_met_by(rounded)

    def _gap(self, value: float) -> float:
        return max(self.low - value, value - self.high, 0)
