"""Everything that can be chosen about a fit, under the names that all three interfaces use."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from logitlab.tables.messages import DECIMAL_MARKS, Remedy


@dataclass(frozen=True)
class Choices:
    """The options of `logitlab fit`, with `_` for `-`. docs/tables.md explains each."""

    target: str = ""
    positive: str | None = None
    columns: Sequence[str] | None = None
    drop: Sequence[str] = ()
    categorical: Sequence[str] = ()
    numeric: Sequence[str] = ()
    log: Sequence[str] = ()
    square: Sequence[str] = ()
    reference: Mapping[str, str] = field(default_factory=dict)
    weights: str | None = None
    missing: Sequence[str] = ()
    keep: Sequence[str] = ()
    ignore_case: Sequence[str] = ()
    decimal: str | None = None
    encoding: str | None = None
    l2: float = 0.0
    per: Mapping[str, float] = field(default_factory=dict)
    costs: Sequence[float] = ()
    threshold: float | None = None

    @property
    def read_options(self) -> dict[str, Any]:
        """The arguments of `read_table`."""
        return self._named("decimal encoding missing keep ignore_case")

    @property
    def prepare_options(self) -> dict[str, Any]:
        """The arguments of `prepare`."""
        return self._named(
            "target positive columns drop categorical numeric log square reference weights"
        )

    @property
    def decision_options(self) -> dict[str, Any]:
        """The arguments of `analyse` that leave the fit as it is."""
        return self._named("costs threshold per")

    def _named(self, names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names.split()}

    def with_remedy(self, remedy: Remedy) -> "Choices":
        choice, value = remedy
        if choice == "l2":
            return replace(self, l2=float(value))
        if choice == "decimal":
            return replace(self, decimal=DECIMAL_MARKS[value])
        old = getattr(self, choice)
        new: Any = value if choice in ("positive", "weights") else [*old, value]
        return replace(self, **{choice: new})

    def command(self, file: str) -> str:
        """The command that repeats this fit."""
        words = ["logitlab fit", shell_word(f"./{file}" if file.startswith("-") else file)]
        for choice in fields(self):
            value = getattr(self, choice.name)
            if choice.name == "decimal" and value:
                value = "point" if value == "." else "comma"
            if isinstance(value, Mapping):
                value = [f"{column}={_text(setting)}" for column, setting in value.items()]
            if value or (choice.name == "threshold" and value is not None):
                values = [value] if isinstance(value, str | float | int) else value
                words.append(option(choice.name, *map(_text, values)))
        return " ".join(words)


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def option(choice: str, *values: str) -> str:
    """A choice as it is typed in a terminal."""
    flag = f"--{choice.replace('_', '-')}"
    if any(value.startswith("-") for value in values):  # or it would pass for another option
        return " ".join(f"{flag}={shell_word(value)}" for value in values)
    return " ".join([flag, *map(shell_word, values)])


def shell_word(text: str) -> str:
    """Text as one word of a command. Double quotes also work on Windows, so they come first."""
    if re.fullmatch(r"[\w./:+-][\w./:+=-]*", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!%]', text) else f'"{text}"'


def in_a_terminal(remedy: Remedy) -> str:
    return remedy.worded(f"add {option(*remedy)}")
