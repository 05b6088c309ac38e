"""All that can be set as homework, and the homework that each route sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from logitlab.book import Book, Chapter
from logitlab.book.blocks import Block, ExplorerCall, ItemCall, Task
from logitlab.publish.guide.timetable import homework_of, routes_of
from logitlab.publish.typeset.rendering import render


@dataclass(frozen=True)
class Assignable:
    """An exercise, question, goal, problem or derivation, and where it is in the book."""

    task: Task
    item: Any
    block: Block
    chapter: Chapter
    page: str

    @property
    def key(self) -> str:
        return "/".join(self.task)

    @property
    def address(self) -> str:
        return f"{self.page}.html#cell-{self.block.id}"

    @property
    def kind_label(self) -> str:
        if self.task.kind == "quiz":
            return "Prediction" if self.item.prediction else "Question"
        return self.task.kind.capitalize()

    @property
    def title(self) -> str:
        """Its title, as Markdown."""
        field = {"quiz": "question", "goal": "task"}.get(self.task.kind, "title")
        return str(getattr(self.item, field))


class ReadyMade(NamedTuple):
    name: str
    route: str
    title: str
    keys: list[str]


def catalogue(book: Book) -> dict[Task, Assignable]:
    return {
        task: Assignable(task, _item(block, task), block, page.chapter, page.name)
        for page in book.pages
        if page.chapter
        for block in page.chapter.blocks
        if isinstance(block, ItemCall)
        for task in block.tasks
    }


def ready_made(book: Book) -> Iterator[ReadyMade]:
    for route, meetings in routes_of(book).items():
        for number, meeting in enumerate(meetings, 1):
            if keys := ["/".join(task) for task in homework_of(meeting, book)]:
                yield ReadyMade(f"{route}-{number}", route, meeting.title, keys)


def setter(book: Book) -> str:
    """The instructor's form for setting homework."""
    return render("guide/setter.html", book=book, items=catalogue(book), sets=ready_made(book))


def checklist(book: Book) -> str:
    """The learner's panel, which a page fetches only if homework has been set."""
    return render("guide/checklist.html", items=catalogue(book))


def _item(block: ItemCall[Any], task: Task) -> Any:
    if isinstance(block, ExplorerCall):
        return next(goal for goal in block.item.goals if goal.name == task.name)
    return block.item
