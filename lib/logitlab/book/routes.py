"""Ways through the course for a class, as `chapters/teaching/routes.yml` describes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

ROUTES = "chapters/teaching/routes.yml"


@dataclass(frozen=True)
class Activity:
    """One step of a meeting. `teach` or `show` names a chapter's topic, if it uses slides."""

    teach: str = ""
    show: str = ""
    only: Sequence[str] = ()
    minutes: int = 0
    say: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.minutes, int) or self.minutes < 0:
            raise ValueError(f"{self.minutes!r} is not a number of minutes.")
        if self.show and not (self.minutes and self.only):
            raise ValueError(f"`show: {self.show}` needs `minutes` and `only`.")


@dataclass(frozen=True)
class Meeting:
    """One class. `start` is the time of day in minutes, or 0 to count from its start."""

    minutes: int
    steps: Sequence[Activity]
    title: str = ""
    afterwards: str = ""
    start: int = 0
    homework: Mapping[str, Sequence[str]] = field(default_factory=dict)


def read_routes(path: Path) -> dict[str, list[Meeting]]:
    try:
        routes = yaml.safe_load(path.read_text(encoding="utf-8"))
        return {name: [_meeting(**meeting) for meeting in route] for name, route in routes.items()}
    except (yaml.YAMLError, TypeError, ValueError, AttributeError) as error:
        raise ValueError(f"{path} is not laid out as its first lines describe: {error}") from None


def _meeting(steps: list[dict[str, Any]], start: int | str = 0, **rest: Any) -> Meeting:
    # YAML reads a bare 13:30 as 810, which is that time in minutes, and leaves 09:00 as text.
    if isinstance(start, str):
        hours, minutes = map(int, start.split(":"))
        start = 60 * hours + minutes
    return Meeting(steps=[Activity(**step) for step in steps], start=start, **rest)
