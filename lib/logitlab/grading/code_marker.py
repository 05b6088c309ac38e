"""Marks code exercises.

The sandbox's verdict can fail an answer. A pass is decided here, from the values returned.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from logitlab.grading.marks import UNANSWERED, ItemMark
from logitlab.grading.notebook_cells import MAX_CODE_LENGTH
from logitlab.grading.notebooks import has_passed
from logitlab.grading.plain_python import plain_python
from logitlab.grading.sandbox import SECONDS, Reply, Sandbox
from logitlab.practice.cells.sandbox import shorten
from logitlab.practice.cells.syntax import names_in, normalised
from logitlab.practice.exercises import earlier_exercises
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise
from logitlab.practice.record import Work
from logitlab.practice.verdict import Verdict, failed

STOP_MESSAGES = {
    "timeout": f"Your code was still running after {SECONDS} seconds, and was stopped.",
    "forbidden": "Your code needed something that the marker does not allow, and was stopped.",
    "crash": "Your code stopped Python itself, so it could not be checked.",
}
FALSE_PASS = "Your code reported a pass, but the values that it returns are not right."
NO_MODULE = re.compile(r"^ModuleNotFoundError: .*?'([\w.]+)'", re.MULTILINE)
NOT_REPRODUCED = "It may need something that the learner's kernel had, and the marker lacks."
REPLAYED = "# It needs other cells too, so the notebook was run from the top."
TOO_LONG = f"Your code has over {MAX_CODE_LENGTH:,} characters, so it was not run."
MAX_MESSAGE_LENGTH = 2_000
REPLAY = Path(__file__).with_name("replay.py").read_text(encoding="utf-8")
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError)


class CodeMarker:
    def __init__(self, sandbox: Sandbox, exercises: Sequence[Exercise]) -> None:
        self.sandbox, self.exercises = sandbox, exercises
        self.earlier = {exercise.name: earlier_exercises(exercise) for exercise in exercises}
        needed = chain(exercises, *self.earlier.values())
        self.solutions = {exercise.name: exercise.solution for exercise in needed}
        jobs = [self._job(exercise, exercise.solution, self.solutions) for exercise in exercises]
        self.expected: dict[str, Any] = {}
        for exercise, replies in zip(exercises, sandbox.collect(sandbox.submit(jobs)), strict=True):
            if len(replies) < 2 or replies[1].ended:
                raise ValueError(f"The book's solution to {exercise.name} fails here: {replies}")
            self.expected[exercise.name] = json.loads(replies[1].text)

    def start(self, saved: Iterable[Work]) -> Callable[[], dict[str, ItemMark]]:
        """Start marking one learner's code. The function returned waits for the marks, by name."""
        written = {work.name: work for work in saved if work.kind == "exercise"}
        code = {
            name: work.code for name, work in written.items() if work.code and work.code.strip()
        }
        runnable = [e for e in self.exercises if 0 < len(code.get(e.name, "")) <= MAX_CODE_LENGTH]
        # With the book's earlier functions, so that a bug in one item costs that item alone.
        ticket = self.sandbox.submit([self._job(e, code[e.name], self.solutions) for e in runnable])

        def finish() -> dict[str, ItemMark]:
            too_long = failed("too-long", TOO_LONG)
            marks = {name: ItemMark(0, source[:200], [too_long]) for name, source in code.items()}
            for exercise, replies in zip(runnable, self.sandbox.collect(ticket), strict=True):
                mark = self._mark(exercise, code[exercise.name], replies)
                if not mark.value:
                    mark = self._retry_with_own_functions(exercise, code) or mark
                marks[exercise.name] = mark
            for exercise in (one for one in self.exercises if one.name in written):
                mark = marks.get(exercise.name, UNANSWERED)
                if not mark.value:
                    marks[exercise.name] = self._replayed(exercise, written[exercise.name], mark)
            return marks

        return finish

    def _retry_with_own_functions(self, exercise: Exercise, own: dict[str, str]) -> ItemMark | None:
        """The mark, if the code passes with the learner's earlier functions, not the book's."""
        code = own[exercise.name]
        job = self._job(exercise, code, self.solutions | own)
        if not any(name in own and len(own[name]) <= MAX_CODE_LENGTH for name in job["saved"]):
            return None
        mark = self._mark(exercise, code, self.sandbox.collect(self.sandbox.submit([job]))[0])
        return mark if mark.value else None

    def _replayed(self, exercise: Exercise, work: Work, mark: ItemMark) -> ItemMark:
        """The mark after replaying the notebook, if the code may have been badly cut out of it."""
        statements = (work.state or {}).get("statements")
        error = dict(mark.evidence).get("Error", "")
        # A function that wraps its namesake calls itself once it has been given that name.
        is_wrapper = "RecursionError" in error
        is_unchecked = bool(mark.answer) and not work.attempts
        if not statements or not (has_passed(work) or is_wrapper or is_unchecked):
            return mark
        call = f"replay(dict(globals()), {exercise.name!r}, {statements!r})"
        job = self._job(exercise, f"{REPLAY}\n{exercise.function} = {call}", self.solutions)
        shown = f"{mark.answer.strip()}\n\n{REPLAYED}".strip()
        replayed = self._mark(exercise, shown, self.sandbox.collect(self.sandbox.submit([job]))[0])
        if replayed.value or (is_wrapper and "Error" not in dict(replayed.evidence)):
            return replayed
        # A kernel keeps the names of cells that were deleted, or run out of order.
        if mark.value == 0 and (has_passed(work) or (is_unchecked and "NameError" in error)):
            return _unjudged(mark.answer, NOT_REPRODUCED)
        return mark

    def _job(self, exercise: Exercise, source: str, sources: Mapping[str, str]) -> dict[str, Any]:
        """A job for the sandbox, with only those earlier functions that the code names."""
        source = plain_python(source)
        saved, names = {}, names_in(source)
        for earlier in reversed(self.earlier[exercise.name]):
            if earlier.function in names:
                saved[earlier.name] = plain_python(sources[earlier.name][:MAX_CODE_LENGTH])
                names |= names_in(saved[earlier.name])
        return {"name": exercise.name, "source": source, "saved": saved}

    def _mark(self, exercise: Exercise, code: str, replies: Sequence[Reply]) -> ItemMark:
        try:
            if ended := replies[-1].ended:
                return _stopped(code, ended)
            verdict, evidence = _read_verdict(replies[0])
            if verdict.name == "unwritten":
                return UNANSWERED
            if verdict.status == "undecided":
                return ItemMark(None, code, [verdict], remark="It could not be judged. Read it.")
            mark = ItemMark(0, code, [verdict], evidence)
            if not verdict.passed:
                if missing := NO_MODULE.search(dict(evidence).get("Error", "")):
                    return _unjudged(code, f"It imports {missing[1]}, which the marker lacks.")
                return mark
            results, expected = json.loads(replies[1].text), self.expected[exercise.name]
            if all(_results_match(exercise, *pair) for pair in zip(results, expected, strict=True)):
                matches_book = normalised(code) == normalised(exercise.solution)
                return replace(mark, value=1, matches_book=matches_book)
        except MALFORMED:
            return _stopped(code, "crash")
        verdict = failed("wrong", FALSE_PASS)
        return ItemMark(0, code, [verdict], remark="It interfered with the checker.")


def _unjudged(code: str, cause: str) -> ItemMark:
    """It has no verdict, since the fault may be the marker's."""
    return ItemMark(None, code, remark=f"{cause} Read it.")


def _stopped(code: str, why: str) -> ItemMark:
    """Code that was stopped has not been judged. A module that it imports may be the cause."""
    verdict = failed(why, STOP_MESSAGES[why])
    return ItemMark(None, code, [verdict], remark=f"It was stopped ({why}).")


def _read_verdict(reply: Reply) -> tuple[Verdict, list[tuple[str, str]]]:
    """The verdict and its evidence, cut to length, since a learner's code can write them."""
    sent = json.loads(reply.text)
    texts = (_shortened(sent[field]) for field in ("name", "message", "misconception"))
    evidence = [(_shortened(label), _shortened(text)) for label, text in sent["evidence"][:6]]
    return Verdict(sent["status"], *texts), evidence


def _results_match(exercise: Exercise, actual: dict[str, Any], expected: dict[str, Any]) -> bool:
    return (
        actual["raised"] == expected["raised"]
        and same(actual["value"], expected["value"], exercise.tolerance, exercise.tiny)
        and {*actual["changed"]} <= {*expected["changed"]}
        and {*actual["library"]} <= {*expected["library"], *exercise.allowed}
        and (not exercise.stable or {*actual["hazards"]} <= {*expected["hazards"]})
    )


def _shortened(value: object) -> str:
    return shorten(str(value), MAX_MESSAGE_LENGTH)
