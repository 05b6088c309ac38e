"""Judges the lines of a stage, and of a whole task."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from logitlab.practice.derivations.items import Derivation, Stage
from logitlab.practice.derivations.lines import Place, judge_line, mode_of, typeset
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.verdicts import STOPS, LineVerdict, StageVerdict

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
            return [
                *verdicts,
                LineVerdict("unreadable", *say("too-many-lines", limit=count)),
            ], place
        verdict, place = judge_line(stage, place, text)
        verdicts.append(verdict)
        if verdict.verdict in STOPS:
            break
    return verdicts, place


def opening(stage: Stage) -> tuple[list[LineVerdict], Place]:
    """Any flawed attempt as far as its first wrong line, and where the learner starts."""
    return follow(stage, stage.flawed, Place(mode_of(stage, ()).start))


def judge(stage: Stage, lines: Sequence[str], picked: int | None = None) -> StageVerdict:
    """`picked` is the place in `stage.flawed`, from 0, of the line that the learner calls wrong."""
    given, start = opening(stage)
    flaw = given[-1] if given else None
    if given and picked is None:
        return StageVerdict("pick", *say("pick"))
    if given and picked is not None and picked != len(given) - 1:
        return StageVerdict(
            "wrong-pick", *say("pick-early" if picked < len(given) else "pick-late")
        )
    judged, place = follow(stage, lines, start)
    rest = (typeset(stage, place.names, text) for text in lines[len(judged) : MOST_LINES])
    verdicts = (*judged, *rest)
    if judged and judged[-1].verdict in STOPS:
        last = len(judged) - 1
        if judged[-1].verdict == "unreadable":
            return StageVerdict("unreadable", *say("unread", number=last + 1), verdicts, last, flaw)
        return StageVerdict("wrong", *say("stopped", number=last + 1), verdicts, last, flaw)
    if all(verdict.verdict == "blank" for verdict in judged):
        return StageVerdict("empty", *say("picked" if flaw else "empty"), verdicts, flaw=flaw)
    if to_do := mode_of(stage, place.names).to_do(place.line):
        return StageVerdict("unfinished", *to_do, verdicts, flaw=flaw)
    return StageVerdict("finished", *say("finished"), verdicts, flaw=flaw)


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
    finished = sum(verdict.verdict == "finished" for verdict in verdicts.values())
    return Mark(finished / len(verdicts), verdicts)
