"""Fills the marks into Canvas's gradebook export, or Moodle's grading worksheet."""

import codecs
import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from logitlab.grading.roll import Row
from logitlab.practice.record.homework import plain_id

MOST_BYTES = 10**8
CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
CANVAS_OTHER_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
PARTICIPANT = re.compile(r"\D+(\d+)")
NUMBER = re.compile(r"\d+([.,]\d+)?")
NEITHER = "{path} is neither Canvas's gradebook export nor Moodle's grading worksheet."


class Student(NamedTuple):
    """`cells` is a row of the table itself. A typed ID may be any of `other_ids`."""

    cells: list[str]
    name: str
    id: str
    other_ids: Sequence[str]


class Layout(NamedTuple):
    """`most` is the full mark, as the file spells it."""

    system: str
    students: Sequence[Student]
    column: int
    most: str


@dataclass(frozen=True)
class Sheet:
    table: list[list[str]]
    layout: Layout
    delimiter: str
    encoding: str

    @cached_property
    def _places(self) -> dict[tuple[str, str], set[int]]:
        places: dict[tuple[str, str], set[int]] = defaultdict(set)
        for place, student in enumerate(self.layout.students):
            places[self.layout.system, student.id].add(place)
            for other in filter(None, student.other_ids):
                places["typed", plain_id(other)].add(place)
        return places

    def _fitting(self, row: Row) -> set[int]:
        sender, typed = row.about.sender, ("typed", plain_id(row.about.typed_id))
        return self._places.get(sender[:2] if sender.system == self.layout.system else typed, set())

    def identify(self, rows: Iterable[Row]) -> list[Student]:
        """Name each sender as the system does. Returns those who have no hand-in."""
        system, students = self.layout[:2]
        seen: set[int] = set()
        for row in rows:
            seen |= (found := self._fitting(row))
            if found and row.about.sender.system == system:
                row.listed_as = students[min(found)].name
        if not seen:
            raise ValueError(
                f"No hand-in has the ID of anyone in {system}'s file. "
                "Check that both are from the same class, or leave out --gradebook."
            )
        return [student for place, student in enumerate(students) if place not in seen]

    def fill(self, rows: Iterable[Row], items: int) -> int:
        """Enter each total as a share of the full mark. Returns how many were entered."""
        system, students, column, most = self.layout
        claims: dict[int, list[Row]] = defaultdict(list)
        entered = 0
        for row in rows:
            found = self._fitting(row)
            if row.is_marked and len(found) == 1:
                claims[min(found)].append(row)
            elif row.is_marked:
                row.notes.append(f"No one row of {system}'s file has this ID: enter it by hand.")
        for place, (row, *rivals) in claims.items():
            cells = students[place].cells
            if rivals:
                for one in (row, *rivals):
                    one.notes.append(
                        f"Several hand-ins fit one row of {system}'s file: it is left."
                    )
            elif cells[column].strip().upper() == "EX":
                row.notes.append(f"{system} has this learner as excused, and that was kept.")
            else:
                points = f"{row.total / items * _value(most):.2f}"
                cells[column] = points.replace(".", ",") if "," in most else points
                entered += 1
        return entered

    def write(self, path: Path) -> None:
        with path.open("w", encoding=self.encoding, newline="") as file:
            csv.writer(file, delimiter=self.delimiter).writerows(self.table)


def read_sheet(path: Path, title: str, column: str, points: float | None) -> Sheet:
    """`column` names a Canvas assignment. Without it, `title` is tried."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is over {MOST_BYTES // 10**6} MB, more than any gradebook.")
    content = path.read_bytes()
    csv.field_size_limit(MOST_BYTES)
    try:
        text = content.decode("utf-8-sig")
        delimiter = max(",;", key=lambda mark: len(next(_rows(text, mark), [])))
        table = list(_rows(text, delimiter))
    except (UnicodeError, csv.Error):
        raise ValueError(f"{path} is not a CSV file in UTF-8. Export it again.") from None
    body = [row for row in table[1:] if any(row)]
    if not body or any(len(row) < len(table[0]) for row in body):
        raise ValueError(NEITHER.format(path=path))
    is_canvas = "ID" in table[0][1:3] and "Section" in table[0]
    layout = _canvas(table[0], body, title, column) if is_canvas else _moodle(body, path)
    if points is not None:
        if not 0 < points < math.inf:
            raise ValueError("--points must be a number above 0.")
        layout = layout._replace(most=str(points))
    if not (NUMBER.fullmatch(layout.most) and _value(layout.most)):
        raise ValueError(f"{path} gives this assignment no points. Give them with --points.")
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    return Sheet(table, layout, delimiter, encoding)


def _canvas(header: list[str], body: list[list[str]], title: str, wanted: str) -> Layout:
    first = header.index("Section") + 1
    named = {
        place: [heading.casefold(), *(part.casefold() for part in found.groups())]
        for place, heading in enumerate(header)
        if place >= first and (found := CANVAS_ASSIGNMENT.fullmatch(heading))
    }
    fitting = [place for place, names in named.items() if (wanted or title).casefold() in names]
    if not (fitting or wanted):
        fitting = list(named)
    if len(fitting) != 1:
        listed = "; ".join(header[place] for place in named) or "none"
        raise ValueError(f"Say which of Canvas's assignments to fill, with --column: {listed}.")
    own = header.index("ID")
    others = [place for place, heading in enumerate(header) if heading in CANVAS_OTHER_IDS]
    students = [
        Student(row, " ".join(row[:own]), row[own], [row[place] for place in others])
        for row in body
        if row[own]
    ]
    most = next((row[fitting[0]] for row in body if "Points Possible" in row[0]), "")
    return Layout("Canvas", students, fitting[0], most.strip())


def _moodle(body: list[list[str]], path: Path) -> Layout:
    """Its headings are in the teacher's language, so the columns are known by what they hold."""
    participants = [PARTICIPANT.fullmatch(row[0]) for row in body]
    if not all(participants):
        raise ValueError(NEITHER.format(path=path))
    maxima = [
        place
        for place in range(3, len(body[0]))
        if NUMBER.fullmatch(body[0][place])
        and all(row[place] == body[0][place] for row in body)
        and all(NUMBER.fullmatch(row[place - 1] or "0") for row in body)
    ]
    if not maxima:
        raise ValueError(
            f"{path} has no maximum grade. In Moodle, grade by points, not by a scale."
        )
    grade = maxima[-1] - 1
    students = [
        Student(row, row[1] if grade > 2 else row[0], found[1], [found[1], *row[2:grade]])
        for row, found in zip(body, participants, strict=True)
        if found
    ]
    return Layout("Moodle", students, grade, body[0][grade + 1])


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _value(number: str) -> float:
    return float(number.replace(",", "."))
