"""Turns a route through the course into a timetable, for whichever chapters the book has."""

from collections.abc import Sequence
from typing import NamedTuple

from logitlab import lessons
from logitlab.book import Book, Chapter
from logitlab.book.blocks import Task
from logitlab.book.chapter import Segment
from logitlab.book.routes import ROUTES, Activity, Meeting, read_routes
from logitlab.publish.paths import BOOK
from logitlab.publish.slides.plan import FIRST_NUMBER, Slide, slides
from logitlab.publish.typeset.rendering import render


class TimetableRow(NamedTuple):
    minutes: int
    say: str
    chapter: Chapter | None = None
    segments: Sequence[Segment] = ()
    shown: Sequence[tuple[int, Slide]] = ()
    is_free: bool = False


def routes_of(book: Book) -> dict[str, list[Meeting]]:
    """The book's own routes, or the course's if it has none."""
    return read_routes((book.folder if (book.folder / ROUTES).exists() else BOOK) / ROUTES)


def route_timetable(book: Book, name: str) -> str:
    routes = routes_of(book)
    if name not in routes:
        raise ValueError(f"{ROUTES} has no route called {name!r}. It has: {', '.join(routes)}.")
    meetings = [(one, rows(one, book), homework_of(one, book)) for one in routes[name]]
    setter = next((page.name for page in book.pages if page.topic == "homework"), "")
    return render("guide/route.md", name=name, meetings=meetings, setter=setter, slides=slides)


def homework_of(meeting: Meeting, book: Book) -> list[Task]:
    """The written work of the segments that it names, or else of those that it teaches."""
    named = [Activity(teach=topic, only=only or ()) for topic, only in meeting.homework.items()]
    taught = filter(None, (_row(step, book) for step in named or meeting.steps))
    blocks = (block for row in taught for segment in row.segments for block in segment.blocks)
    return list(dict.fromkeys(task for one in blocks if one.is_homework for task in one.tasks))


def rows(meeting: Meeting, book: Book) -> list[TimetableRow]:
    """A meeting's rows. A dropped chapter leaves free time, and an untimed step gets the rest."""
    kept = [row for step in meeting.steps if (row := _row(step, book) or _free_time(step, book))]
    spare = meeting.minutes - sum(row.minutes for row in kept)
    if spare < 0 or (spare == 0 and not all(row.minutes for row in kept)):
        kept = [row for row in kept if not row.is_free]  # the author has used that time
        spare = meeting.minutes - sum(row.minutes for row in kept)
    if sum(not row.minutes for row in kept) > 1:
        _report_error(book, "Only one step of a meeting may leave out its minutes.")
    if spare < 0:
        _report_error(book, f"{meeting.title or 'A meeting'} is {-spare} minutes over.")
    return [row._replace(minutes=row.minutes or spare) for row in kept if row.minutes or spare > 0]


def _free_time(step: Activity, book: Book) -> TimetableRow | None:
    """The time that a dropped chapter would have taken."""
    for path in book.folder.glob(f"chapters/*-{step.teach or step.show}.ipynb"):
        if book.has_dropped(path.resolve()):
            parts = Chapter.read(path).segments
            usual = sum(part.minutes for part in parts if part.id in step.only or not step.only)
            minutes = step.minutes or usual
            return TimetableRow(minutes, "", is_free=True) if minutes else None
    return None


def _report_error(book: Book, message: str) -> None:
    """Raise for the book's own routes. Of the course's, whatever fits its chapters is used."""
    if (book.folder / ROUTES).exists():
        raise ValueError(f"In {ROUTES}: {message}")


def _row(step: Activity, book: Book) -> TimetableRow | None:
    if not (topic := step.teach or step.show):
        return TimetableRow(step.minutes, step.say)
    if not (chapter := next((c for c in book.chapters if c.topic == topic), None)):
        if topic not in lessons.topics() and not any(book.folder.glob(f"chapters/*-{topic}.ipynb")):
            _report_error(book, f"{topic!r} is no chapter's topic.")
        return None
    known = [part.id for part in (slides(chapter) if step.show else chapter.segments)]
    if unknown := [name for name in step.only if name not in known]:
        _report_error(book, f"{topic} has no {unknown[0]!r}. It has: {', '.join(known)}.")
    if step.show:
        numbered = enumerate(slides(chapter), FIRST_NUMBER)
        shown = [(number, slide) for number, slide in numbered if slide.block.id in step.only]
        return TimetableRow(step.minutes, step.say, chapter, shown=shown) if shown else None
    taught = [part for part in chapter.segments if part.id in step.only or not step.only]
    minutes = step.minutes or sum(part.minutes for part in taught)
    return TimetableRow(minutes, step.say, chapter, taught) if minutes else None
