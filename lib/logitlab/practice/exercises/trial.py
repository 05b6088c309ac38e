"""Runs one answer on an exercise's inputs, and records all that it does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from logitlab.practice.cells.sandbox import Captured, capture, isolated
from logitlab.practice.exercises.answers import Answer
from logitlab.practice.exercises.earlier import Functions
from logitlab.practice.exercises.outcome import Outcome, call, faults, right_value
from logitlab.practice.exercises.reference import Reference, reference_for
from logitlab.practice.exercises.tracing import Trace, call_watched, wrapped

# A slow answer gets no more inputs once enough of its results are wrong, so a check stays quick.
MAX_EFFORT = 15_000
# No claim about an answer's habits rests on fewer wrong results than this.
MIN_EVIDENCE = 3


@dataclass(frozen=True)
class Trial:
    """One answer's run on an exercise's inputs. `loading` is the run of its source before that."""

    answer: Answer
    earlier: Functions
    function: Any
    loading: Captured
    outcomes: list[Outcome]

    @property
    def reference(self) -> Reference:
        return reference_for(self.answer.exercise)

    @cached_property
    def pairs(self) -> list[tuple[Outcome, Outcome]]:
        return list(zip(self.outcomes, self.reference.expected, strict=False))

    @cached_property
    def faults(self) -> list[set[str]]:
        return [faults(self.answer.exercise, *pair) for pair in self.pairs]

    @property
    def wrong(self) -> list[int]:
        return [case for case, found in enumerate(self.faults[: self.reference.judged]) if found]

    @property
    def required(self) -> list[Outcome]:
        """The solution's outcomes on the inputs that an answer must get right."""
        return self.reference.expected[: self.reference.judged]

    @property
    def complete(self) -> bool:
        return len(self.outcomes) >= self.reference.judged

    @property
    def passed(self) -> bool:
        return self.complete and not self.wrong and not self.forbidden_calls

    @property
    def forbidden_calls(self) -> set[str]:
        """The library's functions that the answer called, and may not."""
        called = {
            name for actual, expected in self.pairs for name in actual.library - expected.library
        }
        return called - set(self.answer.exercise.allowed)


@contextmanager
def learner_namespace(answer: Answer, earlier: Functions) -> Iterator[dict[str, Any]]:
    """The namespace in which a learner's code runs, isolated and watched."""
    with isolated(), wrapped(vars(np)), answer.namespace(earlier) as names, wrapped(names):
        yield names


def run_trial(answer: Answer, earlier: Functions, in_view: bool = True) -> Trial:
    """Run an answer. Its code outside any function has no time limit if it is `in_view`."""
    reference, function = reference_for(answer.exercise), None
    outcomes: list[Outcome] = []
    solved, effort = reference.expected, 0
    with learner_namespace(answer, earlier) as names:
        with capture() as loading:
            if in_view:
                function = answer.load(names)
            else:
                function = call_watched(answer.load, [names], Trace())
        if not callable(function):
            return Trial(answer, earlier, function, loading, outcomes)
        for expected in solved:
            outcome = call(function, expected.arguments)
            outcomes.append(outcome)
            if outcome.failure and outcome.failure.interruption:
                break
            effort += outcome.effort
            if effort > MAX_EFFORT and _count_wrong(answer, outcomes, solved) >= MIN_EVIDENCE:
                break
    return Trial(answer, earlier, function, loading, outcomes)


def _count_wrong(answer: Answer, outcomes: list[Outcome], solved: list[Outcome]) -> int:
    pairs = zip(outcomes, solved, strict=False)
    return sum(not right_value(answer.exercise, *pair) for pair in pairs)
