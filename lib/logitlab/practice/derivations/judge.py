"""Judges the lines of a stage, and of a whole task."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from logitlab.practice.derivations.items import Derivation, Stage
from logitlab.practice.derivations.lines import Place, judge_line, mode_of, typeset
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.verdicts import (
    LineVerdict,
    StageVerdict,
    line_verdict,
    stage_verdict,
)

MOST_LINES = 60


class Mark(NamedTuple):
    """`share` is the share of the stages that are finished."""

    share: float
    stages: dict[str, StageVerdict]


def follow(stage: Stage, lines: Sequence[str], place: Place) -> tuple[list[LineVerdict], Place]:
    """The verdicts as far as the first line that stops the judge, and the place reached."""
    verdicts: list[LineVerdict] = []
    for count, text in enumerate(lines):
        if count == MOST_LINES:
            verdicts.append(line_verdict("unreadable", say("too-many-lines", limit=count)))
            break
        verdict, place = judge_line(stage, place, text)
        verdicts.append(verdict)
        if verdict.stops:
            break
    return verdicts, place


def opening(stage: Stage) -> tuple[list[LineVerdict], Place]:
    """Any flawed attempt as far as its first wrong line, and where the learner starts."""
    return follow(stage, stage.flawed, Place(mode_of(stage, ()).start))


def judge(stage: Stage, lines: Sequence[str], picked: int | None = None) -> StageVerdict:
    """`picked` is the place in `stage.flawed`, from 0, of the line that the learner calls wrong."""
    given, start = opening(stage)
    flaw = given[-1] if given else None
    if given:
        if picked is None:
            return stage_verdict("pick", say("pick"))
        if picked < len(given) - 1:
            return stage_verdict("wrong-pick", say("pick-early"))
        if picked > len(given) - 1:
            return stage_verdict("wrong-pick", say("pick-late"))
    judged, place = follow(stage, lines, start)
    rest = (typeset(stage, place.names, text) for text in lines[len(judged) : MOST_LINES])
    shown = {"lines": (*judged, *rest), "flaw": flaw}
    if judged and judged[-1].stops:
        last = len(judged) - 1
        if judged[-1].name == "unreadable":
            return stage_verdict(
                "unreadable", say("unread", number=last + 1), stopped_at=last, **shown
            )
        return stage_verdict("wrong", say("stopped", number=last + 1), stopped_at=last, **shown)
    if all(verdict.name == "blank" for verdict in judged):
        return stage_verdict("empty", say("picked" if flaw else "empty"), **shown)
    if to_do := mode_of(stage, place.names).to_do(place.line):
        return stage_verdict("unfinished", to_do, **shown)
    return stage_verdict("finished", say("finished"), **shown)


def mark(task: Derivation, work: Mapping[str, Any]) -> Mark:
    """Judges saved work again: {stage's name: {"lines": [text, …], "picked": place or None}}."""
    verdicts = {}
    for stage in task.stages:
        saved = work.get(stage.name, {})
        lines, picked = (
            (saved.get("lines", []), saved.get("picked"))
            if isinstance(saved, dict)
            else (None, None)
        )
        is_lines = isinstance(lines, list) and all(isinstance(line, str) for line in lines)
        if not (is_lines and isinstance(picked, int | None)):
            raise ValueError(f"The saved work for {task.name} is not a list of lines.")
        verdicts[stage.name] = judge(stage, lines or [], picked)
    finished = sum(verdict.passed for verdict in verdicts.values())
    return Mark(finished / len(verdicts), verdicts)
