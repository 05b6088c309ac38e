"""Runs one answer on an exercise's inputs, and records all that it does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from logitlab.practice.cells.sandbox import Attempt, attempt, isolated
from logitlab.practice.exercises.answers import Answer
from logitlab.practice.exercises.earlier import Functions
from logitlab.practice.exercises.outcome import Outcome, call, faults, right_value
from logitlab.practice.exercises.reference import Reference, reference
from logitlab.practice.exercises.watch import Sightings, call_watched, wrapped

# A slow answer gets no more inputs once enough of its results are wrong, so a check stays quick.
PATIENCE = 15_000
# No claim about an answer's habits rests on fewer wrong results than this.
ENOUGH = 3


@dataclass(frozen=True)
class Trial:
    """`loading` is what came of running the source, before any input."""

    answer: Answer
    earlier: Functions
    function: Any
    loading: Attempt
    outcomes: list[Outcome]

    @property
    def book(self) -> Reference:
        return reference(self.answer.exercise)

    @cached_property
    def pairs(self) -> list[tuple[Outcome, Outcome]]:
        return list(zip(self.outcomes, self.book.wanted, strict=False))

    @cached_property
    def faults(self) -> list[set[str]]:
        return [faults(self.answer.exercise, *pair) for pair in self.pairs]

    @property
    def wrong(self) -> list[int]:
        return [case for case, found in enumerate(self.faults[: self.book.judged]) if found]

    @property
    def complete(self) -> bool:
        return len(self.outcomes) >= self.book.judged

    @property
    def passed(self) -> bool:
        return self.complete and not self.wrong and not self.borrowed

    @property
    def borrowed(self) -> set[str]:
        """The library's functions that the answer called, and may not."""
        called = {name for ours, wanted in self.pairs for name in ours.library - wanted.library}
        return called - set(self.answer.exercise.allowed)


@contextmanager
def contained(answer: Answer, earlier: Functions) -> Iterator[dict[str, Any]]:
    """The place in which a learner's code runs."""
    with isolated(), wrapped(vars(np)), answer.namespace(earlier) as names, wrapped(names):
        yield names


def run_trial(answer: Answer, earlier: Functions, in_view: bool = True) -> Trial:
    """Code outside any function may run as long as it likes, if the learner has it `in_view`."""
    book, function = reference(answer.exercise), None
    outcomes: list[Outcome] = []
    solved, effort = book.wanted, 0
    with contained(answer, earlier) as names:
        with attempt() as loading:
            function = (
                answer.load(names) if in_view else call_watched(answer.load, [names], Sightings())
            )
        for wanted in solved if callable(function) else ():
            outcomes.append(outcome := call(function, wanted.arguments))  # type: ignore[arg-type]
            if outcome.failure and outcome.failure.accident:
                break
            effort += outcome.effort
            if effort > PATIENCE and _count_wrong(answer, outcomes, solved) >= ENOUGH:
                break
    return Trial(answer, earlier, function, loading, outcomes)


def _count_wrong(answer: Answer, outcomes: list[Outcome], solved: list[Outcome]) -> int:
    pairs = zip(outcomes, solved, strict=False)
    return sum(not right_value(answer.exercise, *pair) for pair in pairs)
