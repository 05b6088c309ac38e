"""Marks questions, goals, problems and derivations, which hold no code and need no sandbox."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from logitlab.grading.answered import answers_by_seed
from logitlab.grading.roster import Submission
from logitlab.grading.sandbox import SECONDS
from logitlab.practice import problems
from logitlab.practice.derivations.judge import mark as judge_derivation
from logitlab.practice.record import Work
from logitlab.practice.record.homework import own_seed
from logitlab.practice.verdict import Verdict, failed
from logitlab.publish.guide.homework import Assignable

MAX_SHOWN_LENGTH = 10_000
UNCLEAR = ("unreadable", "unclear", "coarse")


@dataclass(frozen=True)
class ItemMark:
    """The mark for one item. `value` is from 0 to 1, or None if the answer cannot be judged.

    `verdicts` are what the learner would be told, and `remark` is for the instructor.
    `posed` is a problem's statement with the learner's numbers, in Markdown.
    """

    value: float | None
    answer: str = ""
    verdicts: Sequence[Verdict] = ()
    evidence: Sequence[tuple[str, str]] = ()
    remark: str = ""
    matches_book: bool = False
    posed: str = ""

    @property
    def messages(self) -> list[str]:
        return [verdict.message for verdict in self.verdicts if verdict.message]

    @property
    def state(self) -> str:
        if self.value is None:
            return "unjudged"
        if not self.answer:
            return "unanswered"
        if self.value == 1:
            return "right"
        return "partly" if self.value else "wrong"


UNANSWERED = ItemMark(0)


def mark_quiz(entry: Assignable, work: Work, _: Submission) -> ItemMark:
    option = next((one for one in entry.item.options if one.name == work.choice), None)
    if not option:
        return UNANSWERED
    verdict = entry.item.judge(option)
    return ItemMark(0 if verdict.status == "failed" else 1, option.name, [verdict])


def mark_goal(entry: Assignable, work: Work, _: Submission) -> ItemMark:
    """Judge the settings of the controls that were saved when the goal was reached."""
    answer = work.answer or next((one.answer for one in work.attempts if one.answer), "")
    if not answer:
        remark = "It is self-reported as reached, but has no settings to judge, so it has no mark."
        return ItemMark(None, remark=remark) if work.done else UNANSWERED
    explorer: Any = entry.block.item  # type: ignore[attr-defined]
    try:
        settings = explorer.settings(json.loads(answer))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        message = "These are not settings that the explorer's controls can have."
        return ItemMark(0, answer, [failed("wrong", message)])
    reached, reading = entry.item.judge(**settings)
    shown = "\n".join(f"{control.label}: {settings[control.name]}" for control in explorer.controls)
    if not reached:
        return ItemMark(0, shown, [failed("wrong", reading)])
    verdicts = [Verdict("passed", "passed", text) for text in (reading, entry.item.lesson)]
    return ItemMark(1, shown, verdicts)


def mark_problem(entry: Assignable, work: Work, source: Submission) -> ItemMark:
    """Judge a problem, on the learner's own numbers if the file has an assignment and an ID."""
    if not (answers := answers_by_seed(work)):
        return UNANSWERED
    seed, remark = list(answers)[-1], ""
    if source.assignment and source.typed_id:
        if (own := own_seed(source.assignment, source.typed_id)) not in answers:
            remark = "This answer is for other numbers than those that were set for this ID."
            # It may be borrowed, or from before the learner corrected their ID.
            mark = mark_numbers(entry.item, seed, answers[seed])
            return _in_doubt(mark, remark[:-1]) if mark.value else replace(mark, remark=remark)
        seed = own
    elif source.assignment:
        remark = "The file has no ID, so it was judged on the numbers that the learner had."
    mark = mark_numbers(entry.item, seed, answers[seed])
    if not seed and mark.value:
        remark = "It is for the book's own numbers, whose answer is printed there."
        if source.assignment:
            return replace(mark, value=None, remark=f"The file has no ID. {remark} It has no mark.")
    if any(verdict.name in UNCLEAR for verdict in mark.verdicts):
        return _in_doubt(mark, "A number in it could not be judged as it was typed")
    return replace(mark, remark=remark)


def _in_doubt(mark: ItemMark, cause: str) -> ItemMark:
    remark = f"{cause}, so it has no mark. As it stands it earns {mark.value:.2g}. Read it."
    return replace(mark, value=None, remark=remark)


def mark_numbers(problem: problems.Problem, seed: int, answer: str) -> ItemMark:
    posed, marking = problem.pose(seed), problems.judge(problem, seed, answer)
    parts = marking.parts.values()

    def lettered(texts: Iterable[str]) -> list[str]:
        return [f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts, strict=False)]

    messages = lettered(f"{part.headline} {part.message}" for part in parts)
    return ItemMark(
        marking.mark,
        "\n".join(lettered(answer.split("\n", len(parts) - 1))) if answer else "",
        [replace(part, message=message) for part, message in zip(parts, messages, strict=True)],
        posed=" ".join([posed.statement, *lettered(part.question for part in posed.parts)]),
    )


def mark_derivation(entry: Assignable, work: Work, _: Submission) -> ItemMark:
    """Judge the saved lines. Each stage is worth the same."""
    try:
        saved = json.loads(work.code or "{}")
        share, stages = judge_derivation(entry.item, saved, time.monotonic() + SECONDS)
    except TimeoutError:
        return ItemMark(None, remark=f"It took over {SECONDS} seconds to judge, so it has no mark.")
    except (ValueError, AttributeError, RecursionError):
        return ItemMark(None, remark="Its saved lines are damaged, so it has no mark.")
    written, matches_book = [], True
    verdicts: list[Verdict] = []
    for stage in entry.item.stages:
        own, verdict = saved.get(stage.name, {}), stages[stage.name]
        lines = [line for line in own.get("lines", []) if line.strip()]
        written.append("\n".join(lines))
        # Filling gaps always gives the book's lines, so it is no sign of copying.
        if "gaps" in own or lines != [step.line for step in stage.route]:
            matches_book = False
        verdicts.append(verdict)
        if verdict.stopped_at is not None:
            verdicts.append(verdict.lines[verdict.stopped_at])
    if not any(written):
        return UNANSWERED
    shown = "\n\n".join(written).strip()[:MAX_SHOWN_LENGTH]
    mark = ItemMark(share, shown, verdicts, matches_book=matches_book)
    if any(verdict.name == "unreadable" for verdict in stages.values()):
        return _in_doubt(mark, "A line may have been misread")
    return mark


MARKERS: dict[str, Callable[[Assignable, Work, Submission], ItemMark]] = {
    "quiz": mark_quiz,
    "goal": mark_goal,
    "problem": mark_problem,
    "derivation": mark_derivation,
}
