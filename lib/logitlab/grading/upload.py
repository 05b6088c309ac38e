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

from logitlab.grading.roster import RosterRow, Submission
from logitlab.practice.record.homework import plain_id

MAX_CSV_BYTES = 10**8
CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
CANVAS_OTHER_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
PARTICIPANT = re.compile(r"\D+(\d+)")
NUMBER = re.compile(r"\d+([.,]\d+)?")
# In the gradebook, and run together in the names of its files.
TEST_STUDENT = re.compile("Student,? Test|Test Student|studenttest|teststudent")
DATE = re.compile(r"^-$|\d[:.]\d\d(?!\d)")
# In Moodle's column "Grade can be changed", in its commonest languages.
NO = ("no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "否", "いいえ")
NEWER_RECORDS = (
    "Moodle skips anyone who was graded after you downloaded the worksheet, unless you tick "
    "“Allow updating records that have been modified more recently” when you upload."
)
UNKNOWN_FORMAT = "{path} is neither Canvas's gradebook export nor Moodle's grading worksheet."


class Student(NamedTuple):
    """A student's row. `cells` is part of the table, and a typed ID may be any of `other_ids`."""

    cells: list[str]
    name: str
    id: str
    other_ids: Sequence[str]
    is_locked: bool = False


class Layout(NamedTuple):
    """`column` gets the marks. Only the columns `kept`, and the rows `head`, go back with it."""

    system: str
    students: list[Student]
    column: int
    max_points: str
    kept: list[int]
    head: list[list[str]]


class LmsGradebook:
    """The CSV file from a learning management system (LMS): Canvas or Moodle.

    What goes back holds only the new marks, since an old one would undo any change made since.
    """

    def __init__(self, path: Path, title: str, column: str, points: float | None) -> None:
        """`column` names a Canvas assignment, and defaults to `title`."""
        table, self.delimiter, self.encoding = _read_csv(path)
        body = [row for row in table[1:] if any(row)]
        if not body or any(len(row) < len(table[0]) for row in body):
            raise ValueError(UNKNOWN_FORMAT.format(path=path))
        if "ID" in table[0][1:3] and "Section" in table[0]:
            self.layout = _canvas_layout(table[0], body, title, column)
        else:
            self.layout = _moodle_layout(table[0], body, path)
        self.system, self.students = self.layout.system, self.layout.students
        if points is not None and not 0 < points < math.inf:
            raise ValueError("--points must be a number above 0.")
        self.points = points or _parse_number(self.layout.max_points)
        if not self.points:
            raise ValueError(f"{path} gives this assignment no points. Give them with --points.")
        self.entered: list[tuple[Student, str]] = []
        self._index_by_id: dict[tuple[str, str], set[int]] = defaultdict(set)
        for index, student in enumerate(self.students):
            self._index_by_id[self.system, student.id].add(index)
            for other in filter(None, student.other_ids):
                self._index_by_id["typed", plain_id(other)].add(index)

    def is_listed(self, submission: Submission) -> bool:
        """Whether the sender in a file's name is a student here, by name or by the ID typed."""
        sender = submission.sender
        if TEST_STUDENT.fullmatch(sender.name):  # whose work then matches no row
            return True
        found = self._index_by_id.get((sender.system, sender.id), set())
        typed = self._index_by_id.get(("typed", plain_id(submission.typed_id)), set())
        return bool(found & typed) or any(sender.has_name(self.students[i].name) for i in found)

    def _matches(self, row: RosterRow) -> set[int]:
        sender = row.primary.sender
        if sender.system == self.system:
            return self._index_by_id.get((sender.system, sender.id), set())
        return self._index_by_id.get(("typed", plain_id(row.primary.typed_id)), set())

    def identify(self, rows: Sequence[RosterRow]) -> list[Student]:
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
        self._hold_swapped(rows)
        return [student for index, student in enumerate(self.students) if index not in seen]

    def _hold_swapped(self, rows: Sequence[RosterRow]) -> None:
        """Hold back anyone who sent a file that is signed with another student's ID."""
        marked = {row.id: row for row in rows if row.submissions and row.listed_as}
        for one in (one for row in rows for one in row.submissions or [row.primary]):
            own = self._index_by_id.get((one.sender.system, one.sender.id), set())
            typed = self._index_by_id.get(("typed", plain_id(one.typed_id)), set())
            if typed and not typed & own and (row := marked.get(one.sender.id)):
                other = self.students[min(typed)].name
                row.notes.append(f"One of these files has the ID of {other}, {one.typed_id}.")
                row.is_held = True

    def fill(self, rows: Iterable[RosterRow], items: int) -> None:
        """Enter each total that is not held back, as a share of the full mark."""
        rows_by_student: dict[int, list[RosterRow]] = defaultdict(list)
        for row in (row for row in rows if row.submissions):
            if len(found := self._matches(row)) == 1:
                rows_by_student[min(found)].append(row)
            else:
                note = f"No one row of {self.system}'s file has this ID: enter it by hand."
                row.notes.append(note)
        for index, (row, *others) in sorted(rows_by_student.items()):
            student, points = self.students[index], round(row.total / items * self.points, 2)
            if others:
                for one in (row, *others):
                    one.notes.append(f"Several hand-ins fit one row of {self.system}'s file.")
            elif obstacle := self._obstacle(student, points):
                row.notes.append(f"{self.system} {obstacle}, so this mark is not in the upload.")
            elif not row.is_held:
                text = f"{points:.2f}"
                has_comma = "," in self.layout.max_points
                self.entered.append((student, text.replace(".", ",") if has_comma else text))

    def _obstacle(self, student: Student, points: float) -> str:
        """Why the system would skip this mark, or should not get it."""
        old = student.cells[self.layout.column].strip().upper()
        if old == "EX":
            return "has this learner as excused"
        if old == "N/A":
            return "has N/A here, as this assignment is not this learner's"
        if student.is_locked:
            return "has locked this grade"
        if self.system == "Moodle" and points > _parse_number(self.layout.max_points):
            return f"takes no more than {self.layout.max_points} points"
        return ""

    def summary(self) -> Iterator[str]:
        column = self.layout.column
        pairs = [(student.cells[column].strip(), new) for student, new in self.entered]
        changed = sum(bool(old) and _parse_number(old) != _parse_number(new) for old, new in pairs)
        heading = self.layout.head[0][column]
        yield f"They go in the column “{heading}”. Existing marks that change: {changed}."
        if self.system == "Moodle":
            yield NEWER_RECORDS
            if zeros := sum(not _parse_number(new) for _, new in pairs):
                yield f"Marks of 0: {zeros}. Some versions of Moodle skip those, so check them."

    def write(self, path: Path) -> None:
        column, rows = self.layout.column, list(self.layout.head)
        rows += [[*one.cells[:column], new, *one.cells[column + 1 :]] for one, new in self.entered]
        with path.open("w", encoding=self.encoding, newline="") as file:
            table = ([row[index] for index in self.layout.kept] for row in rows)
            csv.writer(file, delimiter=self.delimiter).writerows(table)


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


def _canvas_layout(header: list[str], body: list[list[str]], title: str, wanted: str) -> Layout:
    first = header.index("Section") + 1
    maxima = next((row for row in body if "Points Possible" in row[0]), [""] * len(header))
    named = {
        index: [heading.casefold(), *(part.casefold() for part in found.groups())]
        for index, heading in enumerate(header)
        if index >= first and (found := CANVAS_ASSIGNMENT.fullmatch(heading))
        if "read only" not in maxima[index]  # Canvas computes those
    }
    matching = [index for index, names in named.items() if (wanted or title).casefold() in names]
    if len(matching) != 1:
        listed = "; ".join(header[index] for index in named) or "none"
        raise ValueError(f"Say which of Canvas's assignments to fill, with --column: {listed}.")
    id_column = header.index("ID")
    others = [index for index, heading in enumerate(header) if heading in CANVAS_OTHER_IDS]
    students = [
        Student(row, name, row[id_column], [row[index] for index in others])
        for row in body
        if row[id_column] and not TEST_STUDENT.fullmatch(name := " ".join(row[:id_column]))
    ]
    head, (column,) = [header, maxima] if any(maxima) else [header], matching
    return Layout("Canvas", students, column, maxima[column].strip(), [*range(first), column], head)


def _moodle_layout(header: list[str], body: list[list[str]], path: Path) -> Layout:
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
        Student(
            row,
            row[1] if grade > 2 else row[0],
            found[1],
            [found[1], *row[2:grade]],
            is_locked="".join(row[grade + 2 : grade + 3]).casefold() in NO,
        )
        for row, found in zip(body, participants, strict=True)
        if found
    ]
    # Moodle needs the date of the last grading. The feedback after it would be uploaded again.
    dates = [i for i in range(grade + 2, len(header)) if all(DATE.search(row[i]) for row in body)]
    kept = list(range(max(dates, default=len(header) - 1) + 1))
    return Layout("Moodle", students, grade, body[0][grade + 1], kept, [header])


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _parse_number(number: str) -> float:
    """Its value, or 0 if it is no number."""
    return float(number.replace(",", ".")) if NUMBER.fullmatch(number) else 0
