"""What the learner is told."""

from dataclasses import dataclass
from textwrap import indent
from typing import NamedTuple

from logitlab.explorers.scene import Scene


class Diagnosis(NamedTuple):
    """`name` is permanent. `misconception` is set only where the results point to one."""

    name: str
    message: str
    misconception: str = ""

    def adding(self, sentence: str) -> "Diagnosis":
        return self._replace(message=f"{self.message} {sentence}".strip())


@dataclass(frozen=True)
class Verdict:
    """`kind` is "passed", a known mistake's name, or the name of a built-in diagnosis.

    All text is plain; in `message`, `backticks` mark code. `first` names an exercise to do first.
    `misconception` is the name of the wrong idea behind the mistake, if one is known.
    """

    kind: str
    message: str
    given: str = ""
    expected: str = ""
    actual: str = ""
    traceback: str = ""
    printed: str = ""
    first: str = ""
    scene: Scene | None = None
    misconception: str = ""

    @property
    def name(self) -> str:
        """What the record of attempts calls this verdict. It is permanent."""
        return self.kind

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def headline(self) -> str:
        return {"passed": "Correct.", "unwritten": "Your turn."}.get(self.kind, "Not yet.")

    @property
    def evidence(self) -> list[tuple[str, str]]:
        rows = [
            ("Input", self.given),
            ("Expected", self.expected),
            ("You returned", self.actual),
            ("Error", self.traceback),
            ("You printed", self.printed),
        ]
        return [(label, text) for label, text in rows if text]

    def __str__(self) -> str:
        rows = (f"{label}:\n{indent(text, '    ')}" for label, text in self.evidence)
        return "\n".join([f"{self.headline} {self.message}", *rows])
