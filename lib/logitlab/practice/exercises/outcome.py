"""One call of a function, all that it did, and how that compares with the solution's."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from logitlab.practice.cells.sandbox import Failure, capture
from logitlab.practice.exercises.tracing import Trace, call_watched
from logitlab.practice.exercises.values import Numbers, numbers_in, same
from logitlab.practice.items import Exercise

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Outcome:
    """The result and effects of one call. `used` are the copies of the arguments that it got."""

    arguments: Arguments
    used: list[Any]
    value: Any
    failure: Failure | None
    printed: str
    hazards: set[str]
    library: set[str]
    effort: int

    # These wait until they are asked for: only after the run is NumPy sure to be itself again.
    @cached_property
    def changed(self) -> set[int]:
        """The positions of the arguments that it altered."""
        return {at for at, old in enumerate(self.arguments) if not same(self.used[at], old, 1e-14)}

    @cached_property
    def numbers(self) -> Numbers:
        return numbers_in(self.value)

    @cached_property
    def finite(self) -> bool:
        return not (self.failure or self.empty) and bool(np.isfinite(self.numbers).all())

    @property
    def empty(self) -> bool:
        """Whether it gave no answer at all, as a starter does."""
        if self.failure:
            return self.failure.type is NotImplementedError
        return self.value is None or self.value is Ellipsis


def call(function: Callable[..., Any], arguments: Arguments, max_effort: float = inf) -> Outcome:
    used = [a.copy() if type(a) is np.ndarray else deepcopy(a) for a in arguments]
    value, seen = None, Trace()
    with capture() as run:
        value = call_watched(function, used, seen, max_effort)
        if type(value) is np.ndarray:
            value = value.copy()  # the next call may reuse the same buffer
    return Outcome(arguments, used, value, run.failure, run.printed, **vars(seen))


def right_value(exercise: Exercise, outcome: Outcome, expected: Outcome) -> bool:
    """Whether two outcomes are the same value, or the same kind of error."""
    if outcome.failure and expected.failure:
        return outcome.failure.type is expected.failure.type
    if outcome.failure or expected.failure:
        return False
    return same(outcome.value, expected.value, exercise.tolerance, exercise.tiny)


def faults(exercise: Exercise, outcome: Outcome, expected: Outcome) -> set[str]:
    """Everything that is wrong with one outcome, beside the solution's."""
    found = set() if right_value(exercise, outcome, expected) else {"value"}
    if outcome.changed - expected.changed:
        found.add("mutates")
    if exercise.stable and outcome.hazards - expected.hazards - {"where"}:
        found |= outcome.hazards
    return found
