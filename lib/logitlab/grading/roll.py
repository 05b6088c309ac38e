"""Sorts files into learners. Every file ends up in a row, with its work or with a reason."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from logitlab.book.blocks import Task
from logitlab.grading import assignment as assignment_file
from logitlab.grading.assignment import Assignment
from logitlab.grading.files import File
from logitlab.grading.notebooks import read_saved_notebook
from logitlab.grading.senders import Sender, sender_of
from logitlab.practice.record import Record, RecordError, Work, read_export
from logitlab.practice.record.homework import plain_id

Key = tuple[str, str]
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".pages", ".html", ".png", ".jpg", ".jpeg", ".heic")


@dataclass(frozen=True)
class Paper:
    """What a first reading learns of a file. Its work is read again when its turn comes."""

    file: File
    sender: Sender
    name: str = ""
    typed_id: str = ""
    assignment: str = ""
    found: frozenset[Key] = frozenset()
    answered: frozenset[Key] = frozenset()
    latest: int = 0
    digest: bytes = b""
    fault: str = ""


@dataclass
class Row:
    """A learner, or a file that was set aside, which has no `papers` and gets no marks.

    `listed_as` is the sender's name in the learning system's gradebook.
    """

    about: Paper
    papers: Sequence[Paper] = ()
    notes: list[str] = field(default_factory=list)
    marks: dict[Task, float | None] = field(default_factory=dict)
    listed_as: str = ""

    @property
    def name(self) -> str:
        sender = self.about.sender
        known = sender.name if sender.system == "Moodle" or sender.name == sender.id else ""
        names = self.listed_as, known, self.about.name, sender.name, self.about.file.name
        return _one_line(next(filter(None, names), ""))

    @property
    def id(self) -> str:
        return _one_line(self.about.sender.id or self.about.typed_id)

    @property
    def is_marked(self) -> bool:
        return any(mark is not None for mark in self.marks.values())

    @property
    def total(self) -> float:
        return sum(mark or 0 for mark in self.marks.values())

    def paper_for(self, key: Key) -> Paper:
        """The newest file that answers an item."""
        return next((paper for paper in self.papers if key in paper.answered), self.about)

    def read(self) -> dict[Key, Work]:
        return {
            key: work
            for paper in self.papers
            for key, work in read_record(paper.file, paper.file.read()).work.items()
            if key in paper.answered and self.paper_for(key) is paper
        }


def call_roll(files: Iterable[File], tasks: Sequence[Task], set_work: Assignment) -> list[Row]:
    groups: dict[object, list[Paper]] = defaultdict(list)
    rows, keys = [], {task: task for task in tasks}
    for file in files:
        paper = _paper(file, keys, set_work)
        if paper.fault:
            rows.append(_set_aside(paper, paper.fault))
        else:
            groups[_person(paper)].append(paper)
    rows += [row for papers in groups.values() for row in _rows(papers)]
    _note_shared_ids([row for row in rows if row.papers])
    return in_order(rows)


def in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.name.casefold(), row.id, bool(row.papers)))


def read_record(file: File, content: bytes) -> Record:
    if file.name.lower().endswith(DOCUMENTS) and b'"logitlab-' not in content[:100]:
        raise RecordError("This is a document or a picture, which only you can read and mark.")
    if file.name.lower().endswith(".ipynb"):
        return read_saved_notebook(content)
    if f'"{assignment_file.FORMAT}"'.encode() in content[:100]:
        raise RecordError("This is the instructor's file. Give it to --assignment.")
    return read_export(content)


def _paper(file: File, keys: dict[Task, Task], set_work: Assignment) -> Paper:
    paper = Paper(file, sender_of(file.name))
    try:
        record = _signed(read_record(file, content := file.read()), set_work)
    except RecordError as error:
        return replace(paper, fault=str(error))
    work = {keys[task]: one for key, one in record.work.items() if (task := Task(*key)) in keys}
    paper = replace(
        paper,
        name=record.learner.strip(),
        typed_id=record.learner_id.strip(),
        assignment=record.assignment,
        found=frozenset(work),
        answered=frozenset(key for key, one in work.items() if one != Work(*key)),
        latest=max(map(_last_change, work.values()), default=0),
        digest=sha256(content).digest(),
    )
    if set_work.name and record.assignment not in ("", set_work.name):
        return replace(paper, fault=f"This is a hand-in for “{record.assignment}”.")
    if not work:
        return replace(paper, fault="This file holds no work on the items that are being marked.")
    return paper


def _signed(record: Record, set_work: Assignment) -> Record:
    """A notebook or a plain export may name its learner in its record of the homework."""
    homework = [
        one
        for (kind, name), one in record.work.items()
        if kind == "assignment" and set_work.name in ("", name)
    ]
    if record.assignment:
        return record
    latest = max(homework, key=_last_change, default=Work("assignment", ""))
    name, typed_id = (str((latest.state or {}).get(part, ""))[:200] for part in ("name", "id"))
    # A plain export may hold much else, so only the instructor's file ties it to one homework.
    return Record(record.work, record.learner or name, record.learner_id or typed_id, set_work.name)


def _last_change(work: Work) -> int:
    return max([work.changed or 0, *work.help.values(), *(one.at for one in work.attempts)])


def _person(paper: Paper) -> object:
    """Two people who type one ID stay two people."""
    if paper.sender.id:
        return paper.sender[:2]
    if paper.name or paper.typed_id:
        return plain_id(paper.typed_id), plain_id(paper.name), ""
    return paper.digest


def _rows(papers: list[Paper]) -> Iterator[Row]:
    """Homework may span several notebooks. A file that adds nothing to newer ones is a double."""
    newest, *others = sorted(papers, key=lambda one: (one.latest, one.file.size), reverse=True)
    used, covered = [newest], set(newest.answered)
    for paper in others:
        if paper.answered <= covered:
            same = any(paper.digest == one.digest for one in used)
            reason = "This is a copy of {}" if same else "This learner's latest work is in {}"
            yield _set_aside(paper, f"{reason.format(newest.file.name)}, which was marked.")
        else:
            used.append(paper)
            covered |= paper.answered
    row = Row(next((paper for paper in used if paper.typed_id), newest), used)
    if len(used) > 1:
        names = ", ".join(paper.file.name for paper in used)
        row.notes.append(f"Each item was marked from the newest file that answers it: {names}.")
    if any(paper.sender.late for paper in used):
        row.notes.append("Canvas says that this was late.")
    if not row.id:
        row.notes.append("This file has no ID.")
    yield row


def _set_aside(paper: Paper, reason: str) -> Row:
    return Row(paper, notes=[_one_line(f"Not marked: {paper.file.name}. {reason}")])


def _note_shared_ids(rows: Iterable[Row]) -> None:
    sharing = defaultdict(list)
    for row in rows:
        sharing[plain_id(row.about.typed_id)].append(row)
    for typed_id, same in sharing.items():
        for row in same if typed_id and len(same) > 1 else ():
            row.notes.append(f"The ID typed here, {row.about.typed_id}, is on another hand-in too.")


def _one_line(text: str) -> str:
    shown = (" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text)
    return " ".join("".join(shown).split())
