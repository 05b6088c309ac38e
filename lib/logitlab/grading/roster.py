"""Groups the files by learner. Every file gets a row: to be marked, or set aside with a reason."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from logitlab.book.blocks import Task
from logitlab.grading.answered import is_answered
from logitlab.grading.assignment import FORMAT, Assignment
from logitlab.grading.doubts import doubts
from logitlab.grading.files import SubmittedFile
from logitlab.grading.notebooks import read_saved_notebook
from logitlab.grading.senders import Sender, sender_of, upload_number
from logitlab.practice.record import Record, RecordError, Work, read_export
from logitlab.practice.record.homework import plain_id

DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".pages", ".html", ".png", ".jpg", ".jpeg", ".heic")
NOTEBOOK, EXPORT = re.compile(rb'"cells"\s*:'), re.compile(rb'"format"\s*:')
NO_WORK = "This file holds no work on the items that are being marked."


@dataclass(frozen=True)
class Submission:
    """A summary of one file. To save memory, its work is read again when it is marked."""

    file: SubmittedFile
    sender: Sender
    name: str = ""
    typed_id: str = ""
    assignment: str = ""
    found: frozenset[Task] = frozenset()
    answered: frozenset[Task] = frozenset()
    done: frozenset[Task] = frozenset()
    doubts: Mapping[Task, str] = field(default_factory=dict)
    # A hash of each item's answer, to tell whether two files disagree.
    answers: Mapping[Task, int] = field(default_factory=dict)
    last_changed: int = 0
    digest: bytes = b""
    error: str = ""


@dataclass(eq=False)
class RosterRow:
    """A learner, or a file that was set aside, which has no `submissions` and gets no marks.

    The name and ID come from `primary`. `listed_as` is the name in Canvas's or Moodle's gradebook.
    A mark that `is_held` is in doubt, and is not uploaded.
    """

    primary: Submission
    submissions: Sequence[Submission] = ()
    notes: list[str] = field(default_factory=list)
    marks: dict[Task, float | None] = field(default_factory=dict)
    listed_as: str = ""
    is_held: bool = False
    unread_files: Sequence[str] = ()
    # For each item, the newest of all the learner's files that says that it is done.
    done_in: Mapping[Task, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        sender = self.primary.sender
        # Canvas writes Jo Doe as doejo, so a typed name is better, unless marking is anonymous.
        exact = sender.name if sender.system == "Moodle" or sender.name == sender.id else ""
        names = self.listed_as, exact, self.primary.name, sender.name, self.primary.file.name
        return _one_line(next(filter(None, names), ""))

    @property
    def id(self) -> str:
        return _one_line(self.primary.sender.id or self.primary.typed_id)

    @property
    def is_marked(self) -> bool:
        return any(mark is not None for mark in self.marks.values())

    @property
    def total(self) -> float:
        return sum(mark or 0 for mark in self.marks.values())

    def submission_for(self, task: Task) -> Submission:
        """The newest file that answers an item."""
        return next((one for one in self.submissions if task in one.answered), self.primary)

    def doubt_about(self, task: Task) -> str:
        """Why an item may have an answer that was not read, or ""."""
        for submission in self.submissions:
            if task in submission.doubts:
                return submission.doubts[task]
        if self.unread_files:
            return f"Its answer may be in {self.unread_files[0]}, which could not be read."
        return ""

    def read_work(self) -> dict[Task, Work]:
        work = {}
        for submission in reversed(self.submissions):  # so that the newest answer wins
            saved = _read_record(submission.file, submission.file.read()).work
            for task in submission.found & saved.keys():
                if task in submission.answered or task not in work:
                    work[task] = saved[task]
        return work


def build_roster(
    files: Iterable[SubmittedFile],
    assignment: Assignment,
    is_listed: Callable[[Submission], bool] | None = None,
) -> list[RosterRow]:
    """`is_listed` says whether a Canvas gradebook bears out the sender in a file's name."""
    groups: dict[object, list[Submission]] = defaultdict(list)
    rows = []
    submissions = [_read_submission(file, assignment) for file in files]
    is_believed = is_listed or _agreement_among(submissions)
    unread: dict[object, list[str]] = defaultdict(list)
    for submission in submissions:
        if submission.sender.system == "Canvas" and not is_believed(submission):
            submission = replace(submission, sender=Sender())
        if submission.error:
            rows.append(_set_aside(submission, submission.error))
            if submission.sender.id and not submission.digest:
                unread[_learner_key(submission)].append(_one_line(submission.file.name))
        else:
            groups[_learner_key(submission)].append(submission)
    rows += [row for submissions in groups.values() for row in _rows_for_learner(submissions)]
    for row in (row for row in rows if row.submissions):
        row.unread_files = unread[_learner_key(row.primary)]
    _note_ids([row for row in rows if row.submissions])
    return sorted_by_name(rows)


def _agreement_among(submissions: Sequence[Submission]) -> Callable[[Submission], bool]:
    """Whether a name such as hw_1_2027_ann.json is Canvas's, going by the files alone."""
    named = [one for one in submissions if one.sender.system == "Canvas"]
    numbers = Counter(upload_number(one.file.name) for one in named)
    senders = {one.sender.name for one in named}

    def is_believed(one: Submission) -> bool:
        number = upload_number(one.file.name)
        if number and numbers[number] > 1:
            return False
        return len(senders) > 1 or not (one.name or one.typed_id) or one.sender.has_name(one.name)

    return is_believed


def sorted_by_name(rows: Iterable[RosterRow]) -> list[RosterRow]:
    return sorted(rows, key=lambda row: (row.name.casefold(), row.id, bool(row.submissions)))


def _is_notebook(content: bytes) -> bool:
    return bool(NOTEBOOK.search(content)) and not EXPORT.search(content[:100])


def _read_record(file: SubmittedFile, content: bytes) -> Record:
    if file.name.lower().endswith(DOCUMENTS) and not content.lstrip(
        b"\xef\xbb\xbf \r\n"
    ).startswith(b"{"):
        raise RecordError("This is a document or a picture, which only you can read and mark.")
    if _is_notebook(content):
        return read_saved_notebook(content)
    if f'"{FORMAT}"'.encode() in content[:100]:
        raise RecordError("This is the instructor's file. Give it to --assignment.")
    return read_export(content)


def _read_submission(file: SubmittedFile, assignment: Assignment) -> Submission:
    submission = Submission(file, sender_of(file.name))
    try:
        record = _with_signature(_read_record(file, content := file.read()), assignment)
        in_doubt = doubts(content, record, assignment.tasks) if _is_notebook(content) else {}
    except RecordError as error:
        return replace(submission, error=str(error))
    except RecursionError:
        return replace(submission, error="Its code is nested too deeply for the marker to read.")
    work = {task: record.work[task] for task in assignment.tasks if task in record.work}
    submission = replace(
        submission,
        name=record.learner.strip(),
        typed_id=record.learner_id.strip(),
        assignment=record.assignment,
        found=frozenset(work),
        answered=frozenset(task for task, one in work.items() if is_answered(one)),
        done=frozenset(task for task, one in work.items() if one.done),
        doubts=in_doubt,
        answers={task: hash((one.code, one.choice, one.answer)) for task, one in work.items()},
        last_changed=max((one.last_changed for one in work.values()), default=0),
        digest=sha256(content).digest(),
    )
    if assignment.name and record.assignment not in ("", assignment.name):
        return replace(submission, error=f"This is a hand-in for “{record.assignment}”.")
    if not work:
        return replace(submission, error=NO_WORK)
    return submission


def _with_signature(record: Record, assignment: Assignment) -> Record:
    """The record, with the learner's name and ID filled in from its entry for the homework."""
    if record.assignment:
        return record
    homework = [one for one in record.work.values() if one.kind == "assignment"]
    if assignment.name:
        homework = [one for one in homework if one.name == assignment.name]
    latest = max(homework, key=lambda work: work.last_changed, default=Work("assignment", ""))
    name, typed_id = (str((latest.state or {}).get(part, ""))[:200] for part in ("name", "id"))
    name, typed_id = record.learner or name, record.learner_id or typed_id
    # A plain export may hold much else, so only the instructor's file ties it to one homework.
    return Record(record.work, name, typed_id, assignment.name)


def _learner_key(submission: Submission) -> object:
    """What identifies a learner. Two people who type the same ID stay separate."""
    if submission.sender.id:
        return submission.sender.system, submission.sender.id
    if submission.name or submission.typed_id:
        return plain_id(submission.typed_id), plain_id(submission.name), ""
    return submission.digest


def _rows_for_learner(submissions: list[Submission]) -> Iterator[RosterRow]:
    """One row for the files that are used, and one for each that adds nothing to newer files."""
    # A notebook with no outputs holds no times, so only Canvas can say when it came.
    is_dated = all(one.last_changed for one in submissions)

    def order(one: Submission) -> tuple[int, int]:
        number = upload_number(one.file.name) if one.sender.system == "Canvas" else 0
        return one.last_changed if is_dated else 0, number

    submissions.sort(
        key=lambda one: (order(one), one.file.modified, one.last_changed), reverse=True
    )
    newest, *others = submissions
    rivals = [one for one in others if order(one) == order(newest) and _disagree(one, newest)]
    used, covered = [newest], set(newest.answered)
    for submission in others:
        if submission.answered <= covered:
            same = any(submission.digest == one.digest for one in used)
            reason = "This is a copy of {}" if same else "This learner's latest work is in {}"
            yield _set_aside(submission, f"{reason.format(newest.file.name)}, which was marked.")
        else:
            used.append(submission)
            covered |= submission.answered
    row = RosterRow(next((one for one in used if one.typed_id), newest), used)
    row.done_in = {task: one.file.name for one in reversed(submissions) for task in one.done}
    if len(used) > 1:
        names = ", ".join(submission.file.name for submission in used)
        row.notes.append(f"Each item was marked from the newest file that answers it: {names}.")
    if rivals:
        names = " and ".join(one.file.name for one in (newest, *rivals))
        row.notes.append(f"{names} have different answers, and do not say which is the latest.")
        row.is_held = True
    if any(submission.sender.late for submission in used):
        row.notes.append("Canvas says that this was late.")
    yield row


def _disagree(first: Submission, second: Submission) -> bool:
    return any(
        first.answers[task] != second.answers[task] for task in first.answered & second.answered
    )


def _set_aside(submission: Submission, reason: str) -> RosterRow:
    return RosterRow(submission, notes=[_one_line(f"Not marked: {submission.file.name}. {reason}")])


def _note_ids(rows: Sequence[RosterRow]) -> None:
    """Note an ID that is shared, or missing where other files have one."""
    counts = Counter(plain_id(row.primary.typed_id) for row in rows)
    has_ids = any(row.id for row in rows)
    for row in rows:
        if has_ids and not row.id:
            row.notes.append("This file has no ID.")
        typed_id = row.primary.typed_id
        if plain_id(typed_id) and counts[plain_id(typed_id)] > 1:
            row.notes.append(f"The ID typed here, {typed_id}, is on another hand-in too.")


def _one_line(text: str) -> str:
    shown = (" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text)
    return " ".join("".join(shown).split())
