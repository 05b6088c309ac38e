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
from logitlab.practice.exercises import earlier_exercises
from logitlab.practice.exercises.answers import spelt
from logitlab.practice.exercises.values import same, shorten
from logitlab.practice.items import Exercise
from logitlab.practice.record import Work

ENDED = {
    "timeout": f"Your code was still running after {SECONDS} seconds, and was stopped.",
    "forbidden": "Your code reached for something outside Python, and was stopped.",
    "crash": "Your code stopped Python itself, so it could not be checked.",
}
NOT_BORNE_OUT = "Your code reported a pass, but the values that it returns are not right."
NO_PACKAGE = "Its code imports a package that the marker lacks, so it has no mark. Read it."
TOO_LONG = f"Your code has over {LONGEST_CODE:,} characters, so it was not run."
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
        """With only those earlier functions that the code names."""
        saved, text = {}, source
        for one in reversed(self.earlier[exercise.name]):
            if re.search(rf"\b{one.function}\b", text):
                saved[one.name] = sources[one.name][:LONGEST_CODE]
                text += f"\n{saved[one.name]}"
        return {"name": exercise.name, "source": source, "saved": saved}

    def _mark(self, exercise: Exercise, code: str, replies: Sequence[Reply]) -> Mark:
        try:
            if ended := replies[-1].ended:
                return Mark(0, code, [ENDED[ended]], remark=f"It was stopped ({ended}).")
            told = json.loads(replies[0].text)
            mark = Mark(
                0,
                code,
                [_text(told["message"])],
                [(_text(label), _text(text)) for label, text in told["evidence"][:6]],
                [_text(told["misconception"])],
            )
            if told["verdict"] == "unwritten":
                return UNANSWERED
            if told["verdict"] != "passed":
                lacking = re.search(
                    "^ModuleNotFoundError", dict(mark.evidence).get("Error", ""), re.M
                )
                return replace(mark, value=None, remark=NO_PACKAGE) if lacking else mark
            results, wanted = json.loads(replies[1].text), self.wanted[exercise.name]
            if all(_agrees(exercise, *pair) for pair in zip(results, wanted, strict=True)):
                return replace(mark, value=1, as_the_book=spelt(code) == spelt(exercise.solution))
        except MALFORMED:
            return Mark(0, code, [ENDED["crash"]], remark="It was stopped (crash).")
        return Mark(0, code, [NOT_BORNE_OUT], remark="It interfered with the checker.")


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
