"""Judges an answer again. Only exercises need a sandbox: every other kind of answer is data."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, NamedTuple

from logitlab.practice import problems
from logitlab.practice.derivations.judge import mark as judge_derivation
from logitlab.practice.record import Work
from logitlab.practice.record.homework import own_seed
from logitlab.practice.verdict import Verdict, failed
from logitlab.publish.guide.homework import Assignable

LONGEST_SHOWN = 10_000


class Signature(NamedTuple):
    """What a file is for, and the ID that is typed in it."""

    assignment: str = ""
    id: str = ""


@dataclass(frozen=True)
class Mark:
    """`value` is from 0 to 1, or None if the answer cannot be judged.

    `verdicts` are what the learner would be told, and `remark` is for the instructor.
    `posed` is a problem's statement with the learner's numbers, in Markdown.
    """

    value: float | None
    answer: str = ""
    verdicts: Sequence[Verdict] = ()
    evidence: Sequence[tuple[str, str]] = ()
    remark: str = ""
    as_the_book: bool = False
    posed: str = ""

    @property
    def messages(self) -> list[str]:
        return [verdict.message for verdict in self.verdicts if verdict.message]

    @property
    def misconceptions(self) -> list[str]:
        return [verdict.misconception for verdict in self.verdicts if verdict.misconception]

    @property
    def state(self) -> str:
        if self.value is None:
            return "unjudged"
        if not self.answer:
            return "unanswered"
        if self.value == 1:
            return "right"
        return "partly" if self.value else "wrong"


UNANSWERED = Mark(0)


def mark_quiz(entry: Assignable, work: Work, _: Signature) -> Mark:
    option = next((one for one in entry.item.options if one.name == work.choice), None)
    if not option:
        return UNANSWERED
    verdict = entry.item.judge(option)
    return Mark(0 if verdict.status == "failed" else 1, option.name, [verdict])


def mark_goal(entry: Assignable, work: Work, _: Signature) -> Mark:
    """The record holds the controls' settings at the moment when the goal was reached."""
    answer = work.answer or next((one.answer for one in work.attempts if one.answer), "")
    if not answer:
        remark = "It is self-reported as reached, but has no settings to judge, so it has no mark."
        return Mark(None, remark=remark) if work.done else UNANSWERED
    explorer: Any = entry.block.item  # type: ignore[attr-defined]
    try:
        settings = explorer.settings(json.loads(answer))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        message = "These are not settings that the explorer's controls can have."
        return Mark(0, answer, [failed("wrong", message)])
    reached, reading = entry.item.judge(**settings)
    shown = "\n".join(f"{control.label}: {settings[control.name]}" for control in explorer.controls)
    if not reached:
        return Mark(0, shown, [failed("wrong", reading)])
    return Mark(
        1, shown, [Verdict("passed", "passed", text) for text in (reading, entry.item.lesson)]
    )


def mark_problem(entry: Assignable, work: Work, signed: Signature) -> Mark:
    """On the learner's own numbers, if the file says whose it is and what for."""
    answers = {one.seed or 0: one.answer for one in work.attempts if one.answer}
    if (work.answer or "").strip():
        answers.pop(work.seed or 0, None)
        answers[work.seed or 0] = work.answer or ""
    if not answers:
        return UNANSWERED
    seed, remark = list(answers)[-1], ""
    if signed.assignment and signed.id:
        if (own := own_seed(signed.assignment, signed.id)) not in answers:
            remark = "This answer is for other numbers than those that were set for this ID."
            return Mark(0, answers[seed], [failed("wrong", remark)], remark=remark)
        seed = own
    elif signed.assignment:
        remark = "The file has no ID, so it was judged on the numbers that the learner had."
    return replace(mark_numbers(entry.item, seed, answers[seed]), remark=remark)


def mark_numbers(problem: problems.Problem, seed: int, answer: str) -> Mark:
    posed, marking = problem.pose(seed), problems.judge(problem, seed, answer)
    parts = marking.parts.values()

    def lettered(texts: Iterable[str]) -> list[str]:
        return [f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts, strict=False)]

    messages = lettered(f"{part.headline} {part.message}" for part in parts)
    return Mark(
        marking.mark,
        "\n".join(lettered(answer.split("\n", len(parts) - 1))) if answer else "",
        [replace(part, message=message) for part, message in zip(parts, messages, strict=True)],
        posed=" ".join([posed.statement, *lettered(part.question for part in posed.parts)]),
    )


def mark_derivation(entry: Assignable, work: Work, _: Signature) -> Mark:
    """Each stage is worth the same."""
    try:
        saved = json.loads(work.code or "{}")
        share, stages = judge_derivation(entry.item, saved)
    except (ValueError, AttributeError, RecursionError):
        return Mark(None, remark="Its saved lines are damaged, so it has no mark.")
    written, as_the_book = [], True
    verdicts: list[Verdict] = []
    for stage in entry.item.stages:
        own, verdict = saved.get(stage.name, {}), stages[stage.name]
        lines = [line for line in own.get("lines", []) if line.strip()]
        written.append("\n".join(lines))
        # Filling gaps leads to the book's own lines.
        as_the_book &= "gaps" not in own and lines == [step.line for step in stage.route]
        verdicts.append(verdict)
        if verdict.stopped_at is not None:
            verdicts.append(verdict.lines[verdict.stopped_at])
    if not any(written):
        return UNANSWERED
    shown = "\n\n".join(written).strip()[:LONGEST_SHOWN]
    return Mark(share, shown, verdicts, as_the_book=as_the_book)


MARKERS: dict[str, Callable[[Assignable, Work, Signature], Mark]] = {
    "quiz": mark_quiz,
    "goal": mark_goal,
    "problem": mark_problem,
    "derivation": mark_derivation,
}
