"""Marks code. The sandbox's word is enough to fail an answer, but never to pass one.

A pass is decided here, from the values that the function returned.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from logitlab.grading.marks import UNANSWERED, Mark
from logitlab.grading.notebooks import LONGEST_CODE
from logitlab.grading.sandbox import SECONDS, Reply, Sandbox
from logitlab.practice.cells.sandbox import shorten
from logitlab.practice.cells.syntax import names_in, normalised
from logitlab.practice.exercises import earlier_exercises
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise
from logitlab.practice.record import Work
from logitlab.practice.verdict import Verdict, failed

ENDED = {
    "timeout": f"Your code was still running after {SECONDS} seconds, and was stopped.",
    "forbidden": "Your code reached for something outside Python, and was stopped.",
    "crash": "Your code stopped Python itself, so it could not be checked.",
}
FALSE_PASS = failed(
    "wrong", "Your code reported a pass, but the values that it returns are not right."
)
NO_PACKAGE = "Its code imports a package that the marker lacks, so it has no mark. Read it."
TOO_LONG = failed("too-long", f"Your code has over {LONGEST_CODE:,} characters, so it was not run.")
LONGEST_SAID = 2_000
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError)


class CodeMarker:
    def __init__(self, box: Sandbox, exercises: Sequence[Exercise]) -> None:
        self.box, self.exercises = box, exercises
        self.earlier = {one.name: earlier_exercises(one) for one in exercises}
        self.solutions = {
            one.name: one.solution for top in exercises for one in [top, *self.earlier[top.name]]
        }
        jobs = [self._job(one, one.solution, self.solutions) for one in exercises]
        self.wanted: dict[str, Any] = {}
        for exercise, replies in zip(exercises, box.collect(box.submit(jobs)), strict=True):
            if len(replies) < 2 or replies[1].ended:
                raise ValueError(f"The book's solution to {exercise.name} fails here: {replies}")
            self.wanted[exercise.name] = json.loads(replies[1].text)

    def start(self, handed: Mapping[tuple[str, str], Work]) -> Callable[[], dict[str, Mark]]:
        """Begin on one learner's code. The function returned waits for its marks, by name."""
        own = {
            name: work.code
            for (kind, name), work in handed.items()
            if kind == "exercise" and work.code and work.code.strip()
        }
        run = [e for e in self.exercises if 0 < len(own.get(e.name, "")) <= LONGEST_CODE]
        # On the book's earlier functions, so that a fault in one item costs that item alone.
        ticket = self.box.submit([self._job(one, own[one.name], self.solutions) for one in run])

        def finish() -> dict[str, Mark]:
            marks = {name: Mark(0, code[:200], [TOO_LONG]) for name, code in own.items()}
            for exercise, replies in zip(run, self.box.collect(ticket), strict=True):
                mark = self._mark(exercise, own[exercise.name], replies)
                marks[exercise.name] = mark if mark.value else self._on_own(exercise, own) or mark
            return {one.name: marks.get(one.name, UNANSWERED) for one in self.exercises}

        return finish

    def _on_own(self, exercise: Exercise, own: Mapping[str, str]) -> Mark | None:
        """Right code may lean on something that only the learner's earlier function has."""
        code = own[exercise.name]
        job = self._job(exercise, code, {**self.solutions, **own})
        if not any(name in own and len(own[name]) <= LONGEST_CODE for name in job["saved"]):
            return None
        mark = self._mark(exercise, code, self.box.collect(self.box.submit([job]))[0])
        return mark if mark.value else None

    def _job(self, exercise: Exercise, source: str, sources: Mapping[str, str]) -> dict[str, Any]:
        """A job for the sandbox, with only those earlier functions that the code names."""
        saved, names = {}, names_in(source)
        for one in reversed(self.earlier[exercise.name]):
            if one.function in names:
                saved[one.name] = sources[one.name][:LONGEST_CODE]
                names |= names_in(saved[one.name])
        return {"name": exercise.name, "source": source, "saved": saved}

    def _mark(self, exercise: Exercise, code: str, replies: Sequence[Reply]) -> Mark:
        try:
            if ended := replies[-1].ended:
                return _stopped(code, ended)
            verdict, evidence = _read_verdict(replies[0])
            if verdict.status == "undecided":
                return UNANSWERED
            mark = Mark(0, code, [verdict], evidence)
            if not verdict.passed:
                error = dict(evidence).get("Error", "")
                if re.search("^ModuleNotFoundError", error, re.MULTILINE):
                    return replace(mark, value=None, remark=NO_PACKAGE)
                return mark
            results, wanted = json.loads(replies[1].text), self.wanted[exercise.name]
            if all(_agrees(exercise, *pair) for pair in zip(results, wanted, strict=True)):
                as_the_book = normalised(code) == normalised(exercise.solution)
                return replace(mark, value=1, as_the_book=as_the_book)
        except MALFORMED:
            return _stopped(code, "crash")
        return Mark(0, code, [FALSE_PASS], remark="It interfered with the checker.")


def _stopped(code: str, why: str) -> Mark:
    return Mark(0, code, [failed(why, ENDED[why])], remark=f"It was stopped ({why}).")


def _read_verdict(reply: Reply) -> tuple[Verdict, list[tuple[str, str]]]:
    """The verdict and its evidence, cut to length, since a learner's code can write them."""
    sent = json.loads(reply.text)
    texts = (_text(sent[field]) for field in ("name", "message", "misconception"))
    evidence = [(_text(label), _text(text)) for label, text in sent["evidence"][:6]]
    return Verdict(sent["status"], *texts), evidence


def _agrees(exercise: Exercise, ours: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    return (
        ours["raised"] == wanted["raised"]
        and same(ours["value"], wanted["value"], exercise.tolerance, exercise.tiny)
        and {*ours["changed"]} <= {*wanted["changed"]}
        and {*ours["library"]} <= {*wanted["library"], *exercise.allowed}
        and (not exercise.stable or {*ours["hazards"]} <= {*wanted["hazards"]})
    )


def _text(value: object) -> str:
    return shorten(str(value), LONGEST_SAID)
