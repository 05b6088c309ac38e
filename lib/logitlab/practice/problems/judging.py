"""Judges the answers to a problem. The same name, seed and text always get the same verdicts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat
from math import isclose, log
from typing import Any

from logitlab.practice.problems.items import Part, Problem
from logitlab.practice.problems.reading import Reading, Unreadable, readings
from logitlab.practice.verdict import Verdict, failed

MULTIPLIER = re.compile(
    r"(?i)hundred|thousand|[mb]illion|dozen|squared|pi\b|[a-fi-rt-z]\b|[十百千万亿π]"
)
CORRECT = Verdict("passed", "passed")
WRONG = failed("wrong", "Write out each step, and check it.")


@dataclass(frozen=True, kw_only=True)
class Marking(Verdict):
    """The verdict on a whole problem, with that on each part by name."""

    parts: Mapping[str, Verdict]

    @property
    def mark(self) -> float:
        return sum(part.passed for part in self.parts.values()) / len(self.parts)

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"parts": [part.as_json() for part in self.parts.values()]}


def judge(problem: Problem, seed: int, answer: str) -> Marking:
    """Judge an answer that has one line for each part, as the record of attempts keeps it."""
    posed = problem.pose(seed).parts
    lines = chain(answer.split("\n", len(posed) - 1), repeat(""))
    parts = {part.name: judge_part(part, next(lines)) for part in posed}
    verdicts = parts.values()
    if any(verdict.status == "failed" for verdict in verdicts):
        # The first slip counts, since later parts often build on earlier ones.
        misconception = next((one.misconception for one in verdicts if one.misconception), "")
        return Marking("failed", misconception or "wrong", "", misconception, parts=parts)
    if all(verdict.passed for verdict in verdicts):
        return Marking("passed", "passed", parts=parts)
    return Marking("undecided", "unfinished", parts=parts)


def judge_part(part: Part, typed: str) -> Verdict:
    if not typed.strip():
        return Verdict("undecided", "blank")
    try:
        meanings = readings(typed, part.units)
    except Unreadable as error:
        return Verdict("undecided", "unreadable", str(error))
    # Of the ways to read the text, take the one whose size is nearest to the answer's.
    size = abs(part.target.value) or 1
    reading = min(meanings, key=lambda one: abs(log(abs(one.value) / size or 1)))
    verdict = _verdict(part, reading)
    # An unknown word after the number may be another unit, or may multiply it.
    if reading.unit and (not verdict.passed or MULTIPLIER.match(reading.unit)):
        return Verdict("undecided", "unreadable", f"Type the number without “{reading.unit}”.")
    return verdict


def _verdict(part: Part, typed: Reading) -> Verdict:
    target = part.target
    if typed.as_odds and part.form != "odds":
        message = "That is written as odds. Give one number, or a fraction."
        return Verdict("undecided", "unclear", message)
    if part.form == "count":
        if isclose(typed.value, target.value):
            return CORRECT
        return _slip(part, typed) or WRONG
    if target.is_met_by(typed):
        if isclose(typed.value, target.value, rel_tol=5e-4, abs_tol=1e-12):
            return CORRECT
        return CORRECT.adding(f"More exactly, it is {str(target).lstrip('≈ ')}.")
    slip, rough = _slip(part, typed), typed.assuming_rounded(1)
    # Anything small rounds to 0, so a slip that gives exactly 0 is the likelier cause.
    if rough.figures == 1 and target.rounds_to(rough) and not (slip and typed.value == 0):
        message = "That is too coarse to judge. Give at least two significant figures."
        return Verdict("undecided", "coarse", message)
    out_of_range = part.form == "probability" and not 0 <= typed.value <= 1
    bare = out_of_range and not typed.as_percentage
    if bare and (target.rounds_to(rough.percent()) or target.is_met_by(typed.percent())):
        return Verdict("undecided", "unclear", "If that is a percentage, add a % sign.")
    if slip:
        return slip
    if out_of_range:
        return failed("wrong", "The answer must lie between 0 and 1, or between 0% and 100%.")
    if target.is_near(typed.value):
        message = "That is close. Check the arithmetic, and keep more digits on the way."
        return failed("near", message)
    if target.is_met_by(replace(typed, value=-typed.value)):
        return failed("wrong", "That has the right size, but the wrong sign.")
    return WRONG


def _slip(part: Part, typed: Reading) -> Verdict | None:
    """The slip that gives this number, unless another one could have given it too."""
    met = [slip for slip in part.slips if slip.target.is_met_by(typed)]
    others = [slip for slip in part.slips if slip not in met and slip.target.rounds_to(typed)]
    if len(met) == 1 and not (others and typed.value):
        return failed("slip", met[0].message, met[0].misconception)
    return None
