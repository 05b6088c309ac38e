"""Reads columns as numbers, and settles whether 1,234 is about one or about a thousand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array
from logitlab.tables import spelling
from logitlab.tables.cells import Cells, Tally
from logitlab.tables.spelling import DecimalMark

EXACT_DIGITS = 15  # a whole number of this length is exact as a float, and so is its power of ten
FEW_CELLS = 10


@dataclass(frozen=True)
class Numerals:
    """Those of a column's shapes that are numbers, each with an example stripped to its digits."""

    shapes: Tally
    digits: dict[int, str]

    @classmethod
    def among(cls, shapes: Tally, groups: Sequence[int]) -> "Numerals":
        numbers = (k for k in groups if spelling.is_number(shapes.texts[k]))
        return cls(shapes, {k: spelling.undecorated(shapes.texts[k]) for k in numbers})

    @property
    def marks(self) -> list[DecimalMark]:
        """The decimal marks that fit them all."""
        return spelling.marks_that_fit(list(self.digits.values()))

    def fitted_by(self, mark: DecimalMark) -> list[int]:
        return [k for k, cell in self.digits.items() if spelling.NUMBER[mark].fullmatch(cell)]

    def doubtful(self) -> list[int]:
        """The shapes that one decimal mark makes a thousand times larger than the other does."""
        if len(self.marks) < 2:
            return []
        return [k for k, cell in self.digits.items() if "." in cell or "," in cell]

    def unit(self, shape: int) -> str:
        return spelling.unit_of(self.shapes.texts[shape])

    def values(self, mark: DecimalMark) -> Array:
        """One for each row, or NaN where the cell is not a number with this mark."""
        shapes = self.shapes
        values = np.full(len(shapes.cells), np.nan)
        members = shapes.members()
        for k in self.fitted_by(mark):
            numbers = _convert(shapes.cells[members[k]], self.digits[k], mark)
            values[members[k]] = numbers / 100 if self.unit(k) == "%" else numbers
        return values


def _convert(cells: Cells, example: str, mark: DecimalMark) -> Array:
    """The values of cells of one shape, which have their digits in the same places."""
    plain = spelling.in_python_form(example, mark)
    places = [k for k, byte in enumerate(cells.raw(0)) if byte in b"0123456789"]
    slots = [k for k, letter in enumerate(plain) if letter.isdigit()]
    if len(cells) < FEW_CELLS or len(places) != len(slots):
        bare = (spelling.undecorated(text.strip()) for text in cells.texts())
        return np.array([float(spelling.in_python_form(cell, mark)) for cell in bare])
    matrix = cells.as_matrix()
    if len(places) > EXACT_DIGITS or "e" in plain.lower():
        written = np.tile(np.frombuffer(plain.encode(), np.uint8), (len(cells), 1))
        written[:, slots] = matrix[:, places]
        with np.errstate(over="ignore"):
            return written.view(f"S{len(plain)}")[:, 0].astype(float)
    whole = np.zeros(len(cells))
    for place in places:
        whole *= 10
        whole += matrix[:, place] - ord("0")
    whole /= float(10 ** len(plain.partition(".")[2]))
    return -whole if plain[0] == "-" else whole


def table_mark(columns: Iterable[Numerals], separator: str) -> DecimalMark | None:
    """The decimal mark of the table's unmistakable numbers. If they differ, the likelier one."""
    votes = [marks[0] for column in columns if len(marks := column.marks) == 1]
    if len(set(votes)) < 2:
        return votes[0] if votes else None
    return "," if separator != "," and votes.count(",") > votes.count(".") else "."


def usual_mark(column: Numerals, separator: str) -> DecimalMark | None:
    """The mark to assume when the table gives no sign, or None if a guess could change the fit.

    When every cell has the mark, a wrong guess changes only the column's unit.
    """
    doubtful = column.doubtful()
    marks = {mark for mark in column.marks for shape in doubtful if mark in column.digits[shape]}
    in_every_cell = len(doubtful) == len(column.digits)
    if marks == {"."} and (separator == "," or in_every_cell):
        return "."
    return "," if marks == {","} and separator == ";" and in_every_cell else None
