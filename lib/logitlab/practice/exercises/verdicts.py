"""The verdict on code, with the input that shows what is wrong."""

from dataclasses import dataclass
from textwrap import indent
from typing import Any

from logitlab.explorers.scene import Scene
from logitlab.explorers.wire import encode_scene
from logitlab.practice.verdict import Verdict


@dataclass(frozen=True)
class CodeVerdict(Verdict):
    """`name` is "passed", a known mistake's name, or the name of a built-in diagnosis.

    `first` names an exercise to do first, and `scene` is the picture that follows a pass.
    """

    given: str = ""
    expected: str = ""
    actual: str = ""
    afterwards: str = ""
    traceback: str = ""
    printed: str = ""
    first: str = ""
    scene: Scene | None = None

    @classmethod
    def of(cls, verdict: Verdict, **fields: Any) -> "CodeVerdict":
        return cls(**vars(verdict) | fields)

    @property
    def evidence(self) -> list[tuple[str, str]]:
        rows = [
            ("Input", self.given),
            ("Expected", self.expected),
            ("You returned", self.actual),
            ("Input afterwards", self.afterwards),
            ("Error", self.traceback),
            ("You printed", self.printed),
        ]
        return [(label, text) for label, text in rows if text]

    def as_json(self) -> dict[str, Any]:
        scene = encode_scene(self.scene) if self.scene else None
        return super().as_json() | {"evidence": self.evidence, "first": self.first, "scene": scene}

    def __str__(self) -> str:
        rows = (f"{label}:\n{indent(text, '    ')}" for label, text in self.evidence)
        return "\n".join([f"{self.headline} {self.message}", *rows])
