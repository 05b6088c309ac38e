"""`logitlab grade`: from a folder or zip of hand-ins to marks and a report."""

import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from zipfile import ZipFile

from logitlab.book import Book
from logitlab.grading.assignment import Assignment, read_assignment
from logitlab.grading.files import files_in
from logitlab.grading.gradebook import write_gradebook
from logitlab.grading.marking import mark_class
from logitlab.grading.report import Report
from logitlab.grading.roll import call_roll, in_order
from logitlab.grading.upload import read_sheet
from logitlab.publish.guide.homework import catalogue

REPORT, GRADEBOOK, FEEDBACK, UPLOAD = "report.html", "gradebook.csv", "feedback.zip", "upload.csv"
WRITTEN = (REPORT, GRADEBOOK, FEEDBACK, UPLOAD)


@dataclass(frozen=True)
class Request:
    """The command's arguments, which `cli/grade.py` describes."""

    path: Path
    out: Path
    book: Path
    assignment: Path | None = None
    gradebook: Path | None = None
    column: str = ""
    points: float | None = None


def grade(request: Request) -> list[str]:
    """Returns the lines that say what was done. An earlier run's files stay until all is well."""
    book = Book.read(request.book)
    items = catalogue(book)
    homework = read_assignment(request.assignment, items) if request.assignment else Assignment()
    given = {one.resolve() for one in (request.path, request.assignment, request.gradebook) if one}
    outputs = {(request.out / name).resolve() for name in WRITTEN}
    if clash := given & outputs:
        raise ValueError(f"{min(clash)} would be overwritten. Choose another folder for --out.")
    if request.out.is_file():
        raise ValueError(f"{request.out} is a file. Give --out a folder.")
    if not request.gradebook and (request.column or request.points is not None):
        raise ValueError("--column and --points say how to fill a gradebook: give --gradebook too.")
    sheet = request.gradebook and read_sheet(
        request.gradebook, homework.title, request.column, request.points
    )
    with (
        files_in(request.path, lambda path: path.resolve() in given | outputs) as files,
        warnings.catch_warnings(action="ignore", category=SyntaxWarning),  # in learners' code
        TemporaryFile("w+", encoding="utf-8", errors="replace") as parts,
    ):
        rows = call_roll(files, homework.tasks or list(items), homework)
        absent = sheet.identify(rows) if sheet else []
        rows = in_order(rows)
        learners = [row for row in rows if row.papers]
        found = {key for row in learners for paper in row.papers for key in paper.found}
        tasks = homework.tasks or [task for task in items if task in found]
        entries = [items[task] for task in tasks]
        request.out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=request.out) as folder:
            draft = Path(folder)
            with ZipFile(draft / FEEDBACK, "w") as feedback:
                report = Report(book, homework, entries, parts, feedback)
                _show_progress(0, len(learners))
                for done, (row, results) in enumerate(mark_class(learners, entries), 1):
                    report.add(row, results)
                    _show_progress(done, len(learners))
            entered = sheet.fill(rows, len(tasks)) if sheet else 0
            if sheet:
                sheet.write(draft / UPLOAD)
            write_gradebook(draft / GRADEBOOK, rows, absent, tasks)
            report.write(draft / REPORT, rows, [student.name for student in absent])
            if (request.out / FEEDBACK).exists():  # an earlier run's marks must not be uploaded
                (request.out / UPLOAD).unlink(missing_ok=True)
            written = [path.replace(request.out / path.name) for path in sorted(draft.iterdir())]
    return [
        f"Learners marked: {len(learners)}. Items: {len(tasks)}.",
        f"Files set aside: {len(rows) - len(learners)}. "
        f"Learners with a note: {sum(bool(row.notes) for row in learners)}.",
        *([f"Marks in {UPLOAD}: {entered}. With no hand-in: {len(absent)}."] if sheet else []),
        *(f"Wrote {path}" for path in written),
    ]


def _show_progress(done: int, total: int) -> None:
    """One line on a terminal, and a line for each tenth in a log."""
    if sys.stderr.isatty():
        print(
            f"\rMarked {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True
        )
    elif done == total or done % -(-total // 10) == 0:
        print(f"Marked {done} of {total}", file=sys.stderr, flush=True)
