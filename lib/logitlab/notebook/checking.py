"""Checks a code exercise in Jupyter."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from IPython.display import display

from logitlab.notebook import journal
from logitlab.notebook.prose import HtmlOutput, render
from logitlab.notebook.scene_widget import SceneWidget
from logitlab.practice import find_exercise
from logitlab.practice.exercises import CodeVerdict, FunctionAnswer, judge


def check(name: str, function: Callable[..., Any]) -> None:
    """Try your function on several inputs, and say what is right or wrong with it."""
    answer = FunctionAnswer(find_exercise(name), function)
    verdict = judge(answer)
    display(HtmlOutput(str(verdict), render("verdict.html", verdict=verdict)))
    if verdict.scene:
        display(SceneWidget.showing(verdict.scene))
    journal.attach("exercise", name)
    _record(name, answer.source, verdict)


def _record(name: str, code: str, verdict: CodeVerdict) -> None:
    """Record an attempt, except for starter code, a re-run, or a missing earlier exercise."""
    work = journal.recall("exercise", name)
    is_rerun = work.code == code and [one.verdict for one in work.attempts[-1:]] == [verdict.name]
    if not (verdict.status == "undecided" or verdict.first or is_rerun):
        work = work.with_attempt(verdict.name, verdict.misconception, code)
        journal.keep(replace(work, code=code))
