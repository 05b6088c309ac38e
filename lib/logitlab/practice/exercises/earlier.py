"""The learner's functions from earlier exercises, each checked when an answer first calls it."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from logitlab import lessons
from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import EarlierExerciseNeeded
from logitlab.practice.items import Exercise

Functions = Mapping[str, Callable[..., Any]]


def earlier_exercises(exercise: Exercise) -> list[Exercise]:
    """Those whose functions an answer may call, in the order in which to do them."""
    chapter = lessons.defined_in(exercise.name.partition("-")[0], Exercise)
    above = list(takewhile(lambda item: item.name != exercise.name, chapter.values()))
    found: dict[str, Exercise] = {}
    for name in (name for item in [*above, exercise] for name in item.uses if name not in chapter):
        used = find_exercise(name)
        found |= {item.name: item for item in [*earlier_exercises(used), used]}
    return [*found.values(), *above]


class Earlier:
    """Stand-ins for the earlier functions, which an answer can call only once they have passed.

    `ready` holds those that have, and `asked` the exercises of those that were called too soon.
    """

    def __init__(self) -> None:
        self.ready: dict[str, Callable[..., Any]] = {}
        self.asked: list[Exercise] = []

    def functions(self, exercise: Exercise) -> Functions:
        return {item.function: self._stand_in(item) for item in earlier_exercises(exercise)}

    def _stand_in(self, exercise: Exercise) -> Callable[..., Any]:
        def forward(*arguments: Any, **options: Any) -> Any:
            if exercise.name not in self.ready:
                self.asked.append(exercise)
                raise EarlierExerciseNeeded
            return self.ready[exercise.name](*arguments, **options)

        forward.__name__ = forward.__qualname__ = exercise.function
        return forward
