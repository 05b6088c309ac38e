"""Marks a class one learner at a time, so that memory does not grow with its size."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property

from logitlab.grading.exercises import CodeMarker
from logitlab.grading.marks import MARKERS, Mark, Signature
from logitlab.grading.roll import Row
from logitlab.grading.sandbox import sandbox
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.practice.record import Work
from logitlab.publish.guide.homework import Assignable

# Enough learners under way that one slow answer leaves no worker idle for long.
UNDER_WAY = 12
Handed = dict[tuple[str, str], Work]


@dataclass(frozen=True)
class Result:
    """One learner on one item. `mark` was judged again, and all that is in `work` is their word."""

    entry: Assignable
    work: Work
    mark: Mark

    @property
    def first_try(self) -> str:
        """Empty if no first try is on record."""
        first = self.work.first_attempt
        return "" if not first else "right" if first.verdict == "passed" else "wrong"

    @property
    def hints(self) -> int:
        return len(self.work.help.keys() - {"solution"})

    @cached_property
    def still_holds(self) -> set[str]:
        return MISCONCEPTIONS.keys() & self.mark.misconceptions

    @cached_property
    def held(self) -> set[str]:
        """The misconceptions that the final answer shows, or that an attempt did."""
        reported = (one.misconception or "" for one in self.work.attempts)
        return self.still_holds | (MISCONCEPTIONS.keys() & reported)


def mark_class(
    rows: Sequence[Row], entries: Sequence[Assignable]
) -> Iterator[tuple[Row, list[Result]]]:
    """Fills in each row's marks and notes, and gives its results."""
    coded = {key for row in rows for paper in row.papers for key in paper.answered}
    exercises = [one.item for one in entries if one.task.kind == "exercise" and one.task in coded]
    with ExitStack() as stack:
        marker = None
        if exercises:
            box = stack.enter_context(sandbox([one.name for one in exercises], len(rows)))
            marker = CodeMarker(box, exercises)
        begun: deque[tuple[Row, Handed, Callable[[], dict[str, Mark]]]] = deque()
        for place, row in enumerate(rows, 1):
            handed = row.read()
            begun.append((row, handed, marker.start(handed) if marker else dict))
            while len(begun) > (UNDER_WAY if place < len(rows) else 0):
                row, handed, code_marks = begun.popleft()
                yield row, _results(row, handed, entries, code_marks())


def _results(
    row: Row, handed: Handed, entries: Sequence[Assignable], code: dict[str, Mark]
) -> list[Result]:
    results = []
    for entry in entries:
        kind, name = entry.task
        work, paper = handed.get(entry.task, Work(kind, name)), row.paper_for(entry.task)
        signed = Signature(paper.assignment, paper.typed_id)
        mark = code.get(name, Mark(0)) if kind == "exercise" else MARKERS[kind](entry, work, signed)
        results.append(Result(entry, work, mark))
        row.marks[entry.task] = mark.value
        if mark.remark:
            row.notes.append(f"{name}: {mark.remark}")
        elif work.done and mark.state == "unanswered":
            row.notes.append(f"{name}: It is self-reported as done, but the file has no answer.")
    if all(result.mark.state == "unanswered" for result in results):
        row.notes.append("No item is answered.")
    return results
