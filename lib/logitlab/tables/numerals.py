"""Reads columns as numbers, and settles whether 1,234 is about one or about a thousand."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array
from logitlab.tables import formats
from logitlab.tables.formats import DecimalMark
from logitlab.tables.raw_cells import CellGroups, Cells

EXACT_DIGITS = 15  # a whole number of this length is exact as a float, and so is its power of ten
FEW_CELLS = 10


@dataclass(frozen=True)
class Numerals:
    """Those of a column's shapes that are numbers, each with an example stripped to its digits."""

    shapes: CellGroups
    digits: dict[int, str]

    @classmethod
    def of(cls, shapes: CellGroups) -> "Numerals":
        numbers = (k for k, text in enumerate(shapes.texts) if formats.is_number(text))
        return cls(shapes, {k: formats.undecorated(shapes.texts[k]) for k in numbers})

    @property
    def marks(self) -> list[DecimalMark]:
        """The decimal marks that fit them all."""
        return formats.marks_that_fit(list(self.digits.values()))

    def fitted_by(self, mark: DecimalMark) -> list[int]:
        return [k for k, cell in self.digits.items() if formats.NUMBER[mark].fullmatch(cell)]

    def ambiguous(self) -> list[int]:
        """The shapes that one decimal mark makes a thousand times larger than the other does."""
        if len(self.marks) < 2:
            return []
        return [k for k, cell in self.digits.items() if "." in cell or "," in cell]

    def unit(self, shape: int) -> str:
        return formats.unit_of(self.shapes.texts[shape])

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
    """The values of cells of one shape, which have their digits at the same offsets."""
    plain = formats.in_python_form(example, mark)
    offsets = [k for k, byte in enumerate(cells.bytes_of(0)) if byte in b"0123456789"]
    slots = [k for k, letter in enumerate(plain) if letter.isdigit()]
    if len(cells) < FEW_CELLS or len(offsets) != len(slots):
        bare = (formats.undecorated(text.strip()) for text in cells.texts())
        return np.array([float(formats.in_python_form(cell, mark)) for cell in bare])
    matrix = cells.as_matrix()
    if len(offsets) > EXACT_DIGITS or "e" in plain.lower():
        written = np.tile(np.frombuffer(plain.encode(), np.uint8), (len(cells), 1))
        written[:, slots] = matrix[:, offsets]
        with np.errstate(over="ignore"):
            return written.view(f"S{len(plain)}")[:, 0].astype(float)
    whole = np.zeros(len(cells))
    for offset in offsets:
        whole *= 10
        whole += matrix[:, offset] - ord("0")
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
    ambiguous = column.ambiguous()
    marks = {mark for mark in column.marks for shape in ambiguous if mark in column.digits[shape]}
    in_every_cell = len(ambiguous) == len(column.digits)
    if marks == {"."} and (separator == "," or in_every_cell):
        return "."
    return "," if marks == {","} and separator == ";" and in_every_cell else None
