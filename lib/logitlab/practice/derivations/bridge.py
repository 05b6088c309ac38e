"""What the page calls. Each function takes and returns JSON text.

A request has the task's `name`, the `stage`'s name, its `lines`, and `picked` if a line of a
flawed attempt has been picked.
"""

import json
from dataclasses import asdict
from typing import Any

from logitlab import lessons
from logitlab.practice.derivations import judge as judging
from logitlab.practice.derivations import lines as reading
from logitlab.practice.derivations import support
from logitlab.practice.derivations.items import Derivation, Stage


def _opened(request: str) -> tuple[Stage, dict[str, Any]]:
    asked = json.loads(request)
    stages = {stage.name: stage for stage in lessons.find(asked["name"], Derivation).stages}
    if asked["stage"] not in stages:
        raise ValueError(f"{asked['name']} has no stage called {asked['stage']!r}.")
    return stages[asked["stage"]], asked


def outline(task: Derivation) -> dict[str, Any]:
    """All that a page, a deck or a handout needs to show a task, before any line is typed."""
    stages = [
        {
            "name": stage.name,
            "goal": stage.goal,
            "mode": "solve" if stage.unknown else "rewrite",
            "start": reading.typeset(stage, (), stage.start).latex,
            "flawed": [reading.typeset(stage, (), line).latex for line in stage.flawed],
            "worked": [asdict(row) for row in support.worked(stage)],
            "buttons": [asdict(button) for button in support.buttons(stage)],
        }
        for stage in task.stages
    ]
    words = ("name", "title", "statement", "explanation", "support")
    return {key: getattr(task, key) for key in words} | {"stages": stages}


def typeset(request: str) -> str:
    """The last of `lines`, as it is understood so far. Those before it may have defined names."""
    stage, asked = _opened(request)
    *before, text = asked["lines"]
    place = judging.follow(stage, before, judging.opening(stage)[1])[1]
    return json.dumps(asdict(reading.typeset(stage, place.names, text)))


def judge(request: str) -> str:
    stage, asked = _opened(request)
    return json.dumps(asdict(judging.judge(stage, asked["lines"], asked.get("picked"))))


def hint(request: str) -> str:
    stage, asked = _opened(request)
    return json.dumps(asdict(support.hint(stage, asked["lines"])))
