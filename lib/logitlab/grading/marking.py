"""Marks a class one learner at a time, so that memory does not grow with its size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from logitlab.book.blocks import Task
from logitlab.grading.code_marker import CodeMarker
from logitlab.grading.marks import MARKERS, UNANSWERED, ItemMark
from logitlab.grading.notebooks import has_passed
from logitlab.grading.roster import RosterRow
from logitlab.grading.sandbox import sandbox
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.practice.record import Work
from logitlab.publish.guide.homework import Assignable

# Enough learners are in progress at once that one slow answer leaves no worker idle for long.
MAX_PENDING = 12


@dataclass(frozen=True)
class Result:
    """One learner's result on one item. `mark` was judged again; `work` is self-reported."""

    entry: Assignable
    work: Work
    mark: ItemMark

    @property
    def first_try(self) -> str:
        """How the first attempt went: "right", "wrong", or "" if none is recorded."""
        if not (first := self.work.first_attempt):
            return ""
        return "right" if first.verdict == "passed" else "wrong"

    @property
    def hints(self) -> int:
        return len(self.work.help.keys() - {"solution"})

    @cached_property
    def final_misconceptions(self) -> set[str]:
        """Those that the final answer shows or, if it was not judged, that the last attempt did."""
        if self.mark.value is None and not self.mark.verdicts:
            return MISCONCEPTIONS.keys() & (one.misconception for one in self.work.attempts[-1:])
        return MISCONCEPTIONS.keys() & (verdict.misconception for verdict in self.mark.verdicts)

    @cached_property
    def misconceptions(self) -> set[str]:
        """The misconceptions that the final answer shows, or that an attempt did."""
        reported = (one.misconception or "" for one in self.work.attempts)
        return self.final_misconceptions | (MISCONCEPTIONS.keys() & reported)


def mark_class(
    rows: Sequence[RosterRow], entries: Sequence[Assignable]
) -> Iterator[tuple[RosterRow, list[Result]]]:
    """Fill in each row's marks and notes, and yield it with its results."""
    answered = {task for row in rows for one in row.submissions for task in one.answered}
    exercises = [e.item for e in entries if e.task.kind == "exercise" and e.task in answered]
    if not exercises:
        yield from ((row, _results(row, row.read_work(), entries, {})) for row in rows)
        return
    with sandbox([exercise.name for exercise in exercises], len(rows)) as running:
        marker = CodeMarker(running, exercises)
        pending = []
        for row in rows:
            work = row.read_work()
            pending.append((row, work, marker.start(work.values())))
            if len(pending) > MAX_PENDING:
                oldest, work, wait_for_marks = pending.pop(0)
                yield oldest, _results(oldest, work, entries, wait_for_marks())
        for row, work, wait_for_marks in pending:
            yield row, _results(row, work, entries, wait_for_marks())


def _results(
    row: RosterRow, saved: dict[Task, Work], items: Sequence[Assignable], code: dict[str, ItemMark]
) -> list[Result]:
    results = []
    for entry in items:
        kind, name = entry.task
        work = saved.get(entry.task, Work(kind, name))
        if kind == "exercise":
            mark = code.get(name, UNANSWERED)
        else:
            try:
                mark = MARKERS[kind](entry, work, row.submission_for(entry.task))
            except Exception as error:  # one learner's answer must not cost the class its marks
                mark = ItemMark(None, remark=f"The marker failed on it ({type(error).__name__}).")
        is_unchecked_loss = kind == "exercise" and mark.value == 0 and not work.attempts
        doubt = row.doubt_about(entry.task)
        if doubt and (mark.state == "unanswered" or is_unchecked_loss):
            mark = ItemMark(None, mark.answer, remark=doubt)
        results.append(Result(entry, work, mark))
        row.marks[entry.task] = mark.value
        is_disputed = entry.task in row.done_in and mark.value is not None and mark.value < 1
        if mark.value is None and work.attempts:
            outcome = "passed" if has_passed(work) else "did not pass"
            row.notes.append(f"{name}: {mark.remark} Its last check {outcome}, as self-reported.")
        elif mark.remark:
            row.notes.append(f"{name}: {mark.remark}")
        if is_disputed:
            found = "has no answer" if mark.state == "unanswered" else "does not earn the full mark"
            where = "" if work.done else f" in {row.done_in[entry.task]}"
            row.notes.append(
                f"{name}: It is self-reported as done{where}, but the marked file {found}."
            )
        row.is_held = row.is_held or is_disputed or mark.value is None
    if all(result.mark.state == "unanswered" for result in results):
        row.notes.append("No item is answered.")
    if row.is_held:
        row.notes.insert(0, "Held back: look at this work, and enter its mark by hand.")
    return results
