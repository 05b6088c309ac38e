"""What the page calls to check an exercise; `web/src/practice/exercise.ts` is the other end."""

from collections.abc import Mapping
from typing import Any

from logitlab.practice import find_exercise
from logitlab.practice.cells.syntax import sets_attributes
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.exercises.recognise import warm_up


def prepare(name: str) -> None:
    """Do the work that needs no answer, while the learner is still typing."""
    warm_up(find_exercise(name))


def check(name: str, source: str, saved: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Judge code. Without `saved` answers to the earlier exercises, it builds on the book's."""
    exercise = find_exercise(name)
    if saved is None:
        saved = SourceAnswer.with_book_solutions(exercise, source).saved
    needs_restart = any(map(sets_attributes, [source, *saved.values()]))
    return judge(SourceAnswer(exercise, source, saved)).as_json() | {"needs_restart": needs_restart}
