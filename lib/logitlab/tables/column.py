"""A column as it was understood."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.checks import Array
from logitlab.tables.cells import Cells, Places
from logitlab.tables.messages import Remedy, TableError, printable, quote
from logitlab.tables.spelling import NO, PLAIN_ANSWERS, YES, DecimalMark, are_yes_and_no, value_of

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


@dataclass(frozen=True)
class Answers:
    """What the user has said about one column's values. `kept_here` is what named the column."""

    missing: frozenset[str] = frozenset()
    keep: frozenset[str] = frozenset()
    kept_here: frozenset[str] = frozenset()
    ignore_case: bool = False

    def gaps(self, usual: frozenset[str]) -> frozenset[str]:
        return (usual - self.keep) | self.missing


@dataclass(frozen=True)
class Source:
    """A column as the file has it."""

    name: str
    cells: Cells
    lines: Places
    answers: Answers

    def __getitem__(self, rows: Any) -> "Source":
        return Source(self.name, self.cells[rows], self.lines[rows], self.answers)

    def remedy(self, choice: str, value: str | None = None) -> Remedy:
        """A choice about this column, or about one of its values."""
        return Remedy(choice, self.name if value is None else f"{self.name}={printable(value)}")


@dataclass(frozen=True)
class Coding:
    """How a column's cells became values, which new rows must follow.

    It has `levels`, with the `spellings` that stand for each, or else it holds numbers.
    """

    levels: Sequence[str] = ()
    spellings: Mapping[str, int] = field(default_factory=dict)
    mark: DecimalMark | None = None
    unit: str = ""
    answers: Answers = Answers()

    @cached_property
    def _words(self) -> list[tuple[str, int]]:
        return [(loose(spelling), level) for spelling, level in self.spellings.items()]

    def find(self, text: str) -> int | None:
        """The level that a piece of text stands for, if there is just one."""
        text, known = printable(text), self.spellings
        if text in known:
            return known[text]
        key = loose(text)
        if alike := {level for word, level in self._words if word == key}:
            return alike.pop() if len(alike) == 1 else None
        if (number := value_of(text)) is not None and (key := level_name(number)) in known:
            return known[key]
        answers = {word: level for word, level in self._words if word in YES | NO}
        if key in YES | NO and len(set(answers.values())) == 2:
            # T may be a stranger among Y and N, but a whole word means what it says.
            fits = len(key) > 1 or key in PLAIN_ANSWERS or are_yes_and_no({*answers, key})
            same = [k for word, k in answers.items() if (word in YES) == (key in YES)]
            return same[0] if fits and same else None
        return None


def loose(text: str) -> str:
    """What two spellings of one word share: not case, letter width or a closing full stop."""
    return printable(text).translate(FULL_WIDTH).casefold().removesuffix(".")


def level_name(number: float) -> str:
    return f"{number:z.15g}"


@dataclass(frozen=True)
class Column:
    """`values` holds numbers, or positions in `levels` if there are any. NaN is a missing value.

    A column with a `doubt` is left out unless it is asked for. One with a `fault` can't be used as
    it stands, and one with a `question` has a value that could mean two things: either stops the
    fit, unless the column is left out. Categories that look like numbers also keep their `numbers`.
    """

    source: Source
    values: Array
    coding: Coding = Coding()
    notes: Sequence[str] = ()
    doubt: str = ""
    fault: TableError | None = None
    question: TableError | None = None
    numbers: "Column | None" = None

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def levels(self) -> Sequence[str]:
        return self.coding.levels

    @property
    def present(self) -> Array:
        gaps = np.isnan(self.values)
        return self.values[~gaps] if gaps.any() else self.values

    @property
    def left_out_note(self) -> str:
        return f"Left out {quote(self.name)}: it {self.doubt}."

    def check(self) -> None:
        if error := self.fault or self.question:
            raise error

    def contents(self) -> NDArray[Any]:
        """Its numbers, or its words with "" for a missing one. A fault or a question is raised."""
        column = self.numbers if self.numbers and self.coding.mark else self
        column.check()
        if not column.levels:
            return column.values.copy()
        return np.asarray(
            np.take([*self.levels, ""], np.nan_to_num(self.values, nan=-1).astype(int))
        )


def are_whole(numbers: Array) -> bool:
    return all(np.array_equal(part, np.floor(part)) for part in (numbers[:100], numbers))
