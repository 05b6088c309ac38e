"""What can be asked again away from its chapter, and the objective that each such item tests."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml
from nbformat.v4 import new_code_cell

from logitlab.book.blocks import DerivationCall, ExerciseCall, ItemCall, ProblemCall, QuizCall
from logitlab.book.chapter import Chapter, Section
from logitlab.book.contents import Book, Page

TIES = "chapters/practice/objectives.yml"
LONGEST_REVIEW_MINUTES = 6
EXTRAS: dict[str, type[ItemCall[Any]]] = {"exercise": ExerciseCall, "quiz": QuizCall}


@dataclass(frozen=True)
class Prompt:
    """`objective` counts from 1, and is 0 in a chapter whose items are not tied to objectives.

    One that `is_extra` is in no chapter, and in every self-test of its chapter's Part.
    """

    block: ItemCall[Any]
    chapter: Chapter
    section: Section
    objective: int
    is_extra: bool = False

    @property
    def key(self) -> str:
        return "/".join(self.block.tasks[0])

    @property
    def minutes(self) -> float:
        """A rough guess, for someone who has done it before."""
        match self.block:
            case DerivationCall(item=task):
                return 1 + sum(len(stage.route) for stage in task.stages) / 2
            case ExerciseCall(item=exercise):
                return 1 + len(exercise.solution.strip().splitlines()) / 2 + 5 * self.is_extra
            case ProblemCall():
                return 2.5
        return 1

    @property
    def is_short(self) -> bool:
        return not self.is_extra and self.minutes <= LONGEST_REVIEW_MINUTES

    @property
    def is_from_blank(self) -> bool:
        """Finding a planted mistake is not, since it goes by trial and feedback."""
        match self.block:
            case DerivationCall(item=task):
                return not any(stage.flawed for stage in task.stages)
            case ExerciseCall(item=exercise):
                return "..." in exercise.starter or not exercise.starter
        return True


@dataclass(frozen=True)
class Objective:
    """A self-test asks one prompt of its `pool`, and all its `extras`."""

    text: str
    pool: list[Prompt]
    extras: list[Prompt]


def self_test_after(chapter: Chapter, book: Book) -> Page | None:
    """The test that comes next in the contents, if the chapter ends its Part."""
    for page, after in pairwise(book.pages):
        if page.path.stem == chapter.stem and after.part == page.part:
            return after if after.name.startswith("chapters/practice/test") else None
    return None


def read_ties(book: Book) -> dict[str, Any]:
    path = book.folder / TIES
    return (yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else None) or {}


def prompts(book: Book) -> list[Prompt]:
    ties = read_ties(book)
    return [one for c in book.chapters for one in _prompts(c, ties.get(c.topic, {}))]


def objectives(chapter: Chapter, every: list[Prompt]) -> list[Objective]:
    """A chapter with no ties is tested as a whole."""
    own = [prompt for prompt in every if prompt.chapter is chapter]
    texts = dict(enumerate(chapter.objectives, 1)) if any(p.objective for p in own) else {}
    found = []
    for number, text in (texts or {0: chapter.name}).items():
        tied = [prompt for prompt in own if prompt.objective == number]
        short = [prompt for prompt in tied if prompt.is_short]
        mending = [prompt for prompt in short if isinstance(prompt.block, ExerciseCall)]
        pool = [prompt for prompt in short if prompt.is_from_blank] or mending
        found.append(Objective(text, pool, [prompt for prompt in tied if prompt.is_extra]))
    return found


def _prompts(chapter: Chapter, ties: dict[str, Any]) -> Iterator[Prompt]:
    starts, exceptions = ties.get("from", {}), ties.get("but", {})
    for number in [*starts.values(), *exceptions.values()]:
        if number not in range(1, len(chapter.objectives) + 1):
            raise ValueError(f"{TIES}: {chapter.topic} has no objective {number!r}.")
    objective = 0
    for section in chapter.sections:
        for block in section.blocks:
            objective = starts.get(block.id, objective)
            if isinstance(block, ExerciseCall | DerivationCall | ProblemCall) or (
                isinstance(block, QuizCall) and not block.item.prediction
            ):
                yield Prompt(block, chapter, section, exceptions.get(block.name, objective))
            if key := ties.get("extra", {}).get(block.id):
                kind, name = key.split("/")
                yield Prompt(EXTRAS[kind](new_code_cell(), name), chapter, section, objective, True)
