"""Judges the lines of a stage, and of a whole task."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from logitlab.practice.derivations.items import Derivation, Stage
from logitlab.practice.derivations.lines import (
    MAX_LINES,
    StageState,
    follow,
    mode_of,
    to_do,
    typeset,
)
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.verdicts import LineVerdict, StageVerdict, stage_verdict


class DerivationMark(NamedTuple):
    """The fraction of a task's stages that are finished, and the verdict on each."""

    share: float
    stages: dict[str, StageVerdict]


def opening(stage: Stage) -> tuple[list[LineVerdict], StageState]:
    """The verdicts on any flawed attempt up to its first wrong line, and the learner's start."""
    return follow(stage, stage.flawed, StageState(mode_of(stage, ()).start))


def judge(
    stage: Stage, lines: Sequence[str], picked: int | None = None, deadline: float = math.inf
) -> StageVerdict:
    """The verdict on a stage. `picked` is the index of the flawed line that the learner chose."""
    given, start = opening(stage)
    flaw = given[-1] if given else None
    if given:
        if picked is None:
            return stage_verdict("pick", say("pick"))
        if picked < len(given) - 1:
            return stage_verdict("wrong-pick", say("pick-early"))
        if picked > len(given) - 1:
            return stage_verdict("wrong-pick", say("pick-late"))
    judged, state = follow(stage, lines, start, deadline)
    rest = (typeset(stage, state.names, text) for text in lines[len(judged) : MAX_LINES])
    shown = {"lines": (*judged, *rest), "flaw": flaw}
    if judged and judged[-1].stops:
        last = len(judged) - 1
        name, reason = "wrong", "stopped"
        if judged[-1].name == "unreadable":
            name, reason = "unreadable", "unread"
        return stage_verdict(name, say(reason, number=last + 1), stopped_at=last, **shown)
    if all(verdict.name == "blank" for verdict in judged):
        return stage_verdict("empty", say("picked" if flaw else "empty"), **shown)
    if remark := to_do(stage, state):
        return stage_verdict("unfinished", remark, **shown)
    return stage_verdict("finished", say("finished"), **shown)


def mark(task: Derivation, work: Mapping[str, Any], deadline: float = math.inf) -> DerivationMark:
    """Judges saved work again: {stage's name: {"lines": [text, …], "picked": index or None}}.

    It raises `TimeoutError` once `time.monotonic` has passed `deadline`.
    """
    verdicts = {}
    for stage in task.stages:
        saved = work.get(stage.name, {})
        lines = saved.get("lines", []) if isinstance(saved, dict) else None
        is_lines = isinstance(lines, list) and all(isinstance(line, str) for line in lines)
        if not is_lines or not isinstance(saved.get("picked"), int | None):
            raise ValueError(f"The saved work for {task.name} is not a list of lines.")
        verdicts[stage.name] = judge(stage, saved.get("lines", []), saved.get("picked"), deadline)
    finished = sum(verdict.passed for verdict in verdicts.values())
    return DerivationMark(finished / len(verdicts), verdicts)
