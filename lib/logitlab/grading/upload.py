"""Fills the marks into Canvas's gradebook export, or Moodle's grading worksheet."""

import codecs
import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from logitlab.grading.roster import RosterRow
from logitlab.practice.record.homework import plain_id

MAX_CSV_BYTES = 10**8
CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
CANVAS_OTHER_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
PARTICIPANT = re.compile(r"\D+(\d+)")
NUMBER = re.compile(r"\d+([.,]\d+)?")
UNKNOWN_FORMAT = "{path} is neither Canvas's gradebook export nor Moodle's grading worksheet."


class Student(NamedTuple):
    """A student's row. `cells` is part of the table, and a typed ID may be any of `other_ids`."""

    cells: list[str]
    name: str
    id: str
    other_ids: Sequence[str]


# The system's name, its students, the column to fill, and the full mark as the file spells it.
Columns = tuple[str, list[Student], int, str]


class LmsGradebook:
    """The CSV file from a learning management system (LMS): Canvas or Moodle."""

    def __init__(self, path: Path, title: str, column: str, points: float | None) -> None:
        """`column` names a Canvas assignment, and defaults to `title`."""
        self.table, self.delimiter, self.encoding = _read_csv(path)
        body = [row for row in self.table[1:] if any(row)]
        if not body or any(len(row) < len(self.table[0]) for row in body):
            raise ValueError(UNKNOWN_FORMAT.format(path=path))
        if "ID" in self.table[0][1:3] and "Section" in self.table[0]:
            columns = _canvas_columns(self.table[0], body, title, column)
        else:
            columns = _moodle_columns(body, path)
        self.system, self.students, self.column, self.max_points = columns
        if points is not None:
            if not 0 < points < math.inf:
                raise ValueError("--points must be a number above 0.")
            self.max_points = str(points)
        if not (NUMBER.fullmatch(self.max_points) and _parse_number(self.max_points)):
            raise ValueError(f"{path} gives this assignment no points. Give them with --points.")
        self._index_by_id: dict[tuple[str, str], set[int]] = defaultdict(set)
        for index, student in enumerate(self.students):
            self._index_by_id[self.system, student.id].add(index)
            for other in filter(None, student.other_ids):
                self._index_by_id["typed", plain_id(other)].add(index)

    def _matches(self, row: RosterRow) -> set[int]:
        sender = row.primary.sender
        if sender.system == self.system:
            return self._index_by_id.get((sender.system, sender.id), set())
        return self._index_by_id.get(("typed", plain_id(row.primary.typed_id)), set())

    def identify(self, rows: Iterable[RosterRow]) -> list[Student]:
        """Give each row its name in the gradebook, and return those who submitted nothing."""
        seen: set[int] = set()
        for row in rows:
            found = self._matches(row)
            seen |= found
            if found and row.primary.sender.system == self.system:
                row.listed_as = self.students[min(found)].name
        if not seen:
            raise ValueError(
                f"No hand-in has the ID of anyone in {self.system}'s file. "
                "Check that both are from the same class, or leave out --gradebook."
            )
        return [student for index, student in enumerate(self.students) if index not in seen]

    def fill(self, rows: Iterable[RosterRow], items: int) -> int:
        """Enter each total as a share of the full mark. Returns how many were entered."""
        system, column, max_points = self.system, self.column, self.max_points
        rows_by_student: dict[int, list[RosterRow]] = defaultdict(list)
        entered = 0
        for row in rows:
            found = self._matches(row)
            if row.is_marked and len(found) == 1:
                rows_by_student[min(found)].append(row)
            elif row.is_marked:
                row.notes.append(f"No one row of {system}'s file has this ID: enter it by hand.")
        for index, (row, *others) in rows_by_student.items():
            cells = self.students[index].cells
            if others:
                note = f"Several hand-ins fit one row of {system}'s file: it is left."
                for one in (row, *others):
                    one.notes.append(note)
            elif cells[column].strip().upper() == "EX":
                row.notes.append(f"{system} has this learner as excused, and that was kept.")
            else:
                points = f"{row.total / items * _parse_number(max_points):.2f}"
                cells[column] = points.replace(".", ",") if "," in max_points else points
                entered += 1
        return entered

    def write(self, path: Path) -> None:
        with path.open("w", encoding=self.encoding, newline="") as file:
            csv.writer(file, delimiter=self.delimiter).writerows(self.table)


def _read_csv(path: Path) -> tuple[list[list[str]], str, str]:
    """The table, its delimiter and its encoding."""
    if path.stat().st_size > MAX_CSV_BYTES:
        raise ValueError(f"{path} is over {MAX_CSV_BYTES // 10**6} MB, more than any gradebook.")
    content = path.read_bytes()
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    csv.field_size_limit(MAX_CSV_BYTES)
    try:
        text = content.decode(encoding)
        delimiter = max(",;", key=lambda sign: len(next(_rows(text, sign), [])))
        return list(_rows(text, delimiter)), delimiter, encoding
    except (UnicodeError, csv.Error):
        raise ValueError(f"{path} is not a CSV file in UTF-8. Export it again.") from None


def _canvas_columns(header: list[str], body: list[list[str]], title: str, wanted: str) -> Columns:
    first = header.index("Section") + 1
    named = {
        index: [heading.casefold(), *(part.casefold() for part in found.groups())]
        for index, heading in enumerate(header)
        if index >= first and (found := CANVAS_ASSIGNMENT.fullmatch(heading))
    }
    matching = [index for index, names in named.items() if (wanted or title).casefold() in names]
    if not (matching or wanted):
        matching = list(named)
    if len(matching) != 1:
        listed = "; ".join(header[index] for index in named) or "none"
        raise ValueError(f"Say which of Canvas's assignments to fill, with --column: {listed}.")
    id_column = header.index("ID")
    others = [index for index, heading in enumerate(header) if heading in CANVAS_OTHER_IDS]
    students = [
        Student(row, " ".join(row[:id_column]), row[id_column], [row[index] for index in others])
        for row in body
        if row[id_column]
    ]
    max_points = next((row[matching[0]] for row in body if "Points Possible" in row[0]), "")
    return "Canvas", students, matching[0], max_points.strip()


def _moodle_columns(body: list[list[str]], path: Path) -> Columns:
    """Find the columns by their contents, since the headings are in the teacher's language."""
    participants = [PARTICIPANT.fullmatch(row[0]) for row in body]
    if not all(participants):
        raise ValueError(UNKNOWN_FORMAT.format(path=path))
    maxima = [
        index
        for index in range(3, len(body[0]))
        if NUMBER.fullmatch(body[0][index])
        and all(row[index] == body[0][index] for row in body)
        and all(NUMBER.fullmatch(row[index - 1] or "0") for row in body)
    ]
    if not maxima:
        advice = "In Moodle, grade by points, not by a scale."
        raise ValueError(f"{path} has no maximum grade. {advice}")
    grade = maxima[-1] - 1
    students = [
        Student(row, row[1] if grade > 2 else row[0], found[1], [found[1], *row[2:grade]])
        for row, found in zip(body, participants, strict=True)
        if found
    ]
    return "Moodle", students, grade, body[0][grade + 1]


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _parse_number(number: str) -> float:
    return float(number.replace(",", "."))
