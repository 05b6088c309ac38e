"""Judges the answers to a problem. The same name, seed and text always get the same verdicts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat
from math import isclose, log
from typing import Literal

from logitlab.practice.problems.items import Part, Problem
from logitlab.practice.problems.reading import Reading, Unreadable, readings

Kind = Literal["passed", "slip", "near", "wrong", "coarse", "unclear", "unreadable", "unwritten"]
WRONG = ("slip", "near", "wrong")
HEADLINES = {
    "passed": "Correct.",
    "coarse": "More digits, please.",
    "unclear": "One thing first.",
    "unreadable": "That could not be read.",
    "unwritten": "Still to do.",
}


@dataclass(frozen=True)
class Verdict:
    """On one part. Only a slip has a `misconception`."""

    kind: Kind
    message: str = ""
    misconception: str = ""

    @property
    def headline(self) -> str:
        return HEADLINES.get(self.kind, "Not yet.")

    @property
    def tone(self) -> str:
        return "good" if self.kind == "passed" else "bad" if self.kind in WRONG else "neutral"


NOT_THE_NUMBER = Verdict("wrong", "Write out each step, and check it.")


@dataclass(frozen=True)
class Marking:
    """A verdict for each part, by name."""

    parts: Mapping[str, Verdict]

    @property
    def mark(self) -> float:
        return sum(verdict.kind == "passed" for verdict in self.parts.values()) / len(self.parts)

    @property
    def misconception(self) -> str:
        """That of the first slip, since later parts often build on earlier ones."""
        return next((v.misconception for v in self.parts.values() if v.misconception), "")

    @property
    def verdict(self) -> str:
        """For the record. With nothing wrong but something still to type, it is no attempt: ""."""
        if any(verdict.kind in WRONG for verdict in self.parts.values()):
            return self.misconception or "wrong"
        return "passed" if self.mark == 1 else ""


def judge(problem: Problem, seed: int, answer: str) -> Marking:
    """`answer` has one line for each part, as the record of attempts keeps it."""
    parts = problem.pose(seed).parts
    lines = chain(answer.split("\n", len(parts) - 1), repeat(""))
    return Marking({part.name: judge_part(part, next(lines)) for part in parts})


def judge_part(part: Part, typed: str) -> Verdict:
    if not typed.strip():
        return Verdict("unwritten")
    try:
        meanings = readings(typed, part.units)
    except Unreadable as error:
        return Verdict("unreadable", str(error))
    size = abs(part.target.value) or 1
    return _verdict(part, min(meanings, key=lambda one: abs(log(abs(one.value) / size or 1))))


def _verdict(part: Part, typed: Reading) -> Verdict:
    target = part.target
    if typed.as_odds and part.form != "odds":
        return Verdict("unclear", "That is written as odds. Give one number, or a fraction.")
    if part.form == "count":
        right = isclose(typed.value, target.value)
        return Verdict("passed") if right else _slip(part, typed) or NOT_THE_NUMBER
    if target.is_met_by(typed):
        exact = isclose(typed.value, target.value, rel_tol=5e-4, abs_tol=1e-12)
        return Verdict(
            "passed", "" if exact else f"More exactly, it is {str(target).lstrip('≈ ')}."
        )
    slip, rough = _slip(part, typed), typed.cut_to(1)
    # Anything small rounds to 0, so a slip that gives exactly 0 is the likelier story.
    if rough.figures == 1 and target.rounds_to(rough) and not (slip and typed.value == 0):
        return Verdict(
            "coarse", "That is too coarse to judge. Give at least two significant figures."
        )
    out_of_range = part.form == "probability" and not 0 <= typed.value <= 1
    bare = out_of_range and not typed.as_percentage
    if bare and (target.rounds_to(rough.hundredth()) or target.is_met_by(typed.hundredth())):
        return Verdict("unclear", "If that is a percentage, add a % sign.")
    if slip:
        return slip
    if out_of_range:
        return Verdict("wrong", "The answer must lie between 0 and 1, or between 0% and 100%.")
    if target.is_near(typed.value):
        return Verdict(
            "near", "That is close. Check the arithmetic, and keep more digits on the way."
        )
    if target.is_met_by(replace(typed, value=-typed.value)):
        return Verdict("wrong", "That has the right size, but the wrong sign.")
    return NOT_THE_NUMBER


def _slip(part: Part, typed: Reading) -> Verdict | None:
    """The slip that gives this number, unless another one could have given it too."""
    met = [slip for slip in part.slips if slip.target.is_met_by(typed)]
    rivals = [slip for slip in part.slips if slip not in met and slip.target.rounds_to(typed)]
    if len(met) == 1 and not (rivals and typed.value):
        return Verdict("slip", met[0].message, met[0].misconception)
    return None
