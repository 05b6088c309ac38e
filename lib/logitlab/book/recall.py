"""The items that review and self-tests can ask again, and the objective that each one tests."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml
from nbformat.v4 import new_code_cell

from logitlab.book.blocks import DerivationCall, ExerciseCall, ItemCall, ProblemCall, QuizCall
from logitlab.book.chapter import Chapter, Section
from logitlab.book.contents import Book, Page
from logitlab.practice.cells.syntax import parse

OBJECTIVES_FILE = "chapters/practice/objectives.yml"
MAX_REVIEW_MINUTES = 6
EXTRAS: dict[str, type[ItemCall[Any]]] = {"exercise": ExerciseCall, "quiz": QuizCall}


@dataclass(frozen=True)
class Prompt:
    """An item to ask again. One that `is_extra` is in no chapter, but in its Part's self-tests.

    `objective` counts from 1, and is 0 if the chapter's items are not mapped to objectives.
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
                return (6 if self.is_extra else 1) + len(exercise.solution.strip().splitlines()) / 2
            case ProblemCall():
                return 2.5
        return 1

    @property
    def is_short(self) -> bool:
        return not self.is_extra and self.minutes <= MAX_REVIEW_MINUTES

    @property
    def is_from_scratch(self) -> bool:
        """Whether the learner writes the answer, and does not just repair a planted mistake."""
        match self.block:
            case DerivationCall(item=task):
                return not any(stage.flawed for stage in task.stages)
            case ExerciseCall(item=exercise):
                nodes = ast.walk(parse(exercise.starter))
                has_gap = any(isinstance(n, ast.Constant) and n.value is ... for n in nodes)
                return has_gap or not exercise.starter
        return True


@dataclass(frozen=True)
class LearningObjective:
    """One objective of a chapter. A self-test asks one prompt of its `pool`, and all `extras`."""

    text: str
    pool: list[Prompt]
    extras: list[Prompt]


def self_test_after(chapter: Chapter, book: Book) -> Page | None:
    """The test that comes next in the contents, if the chapter ends its Part."""
    for page, after in pairwise(book.pages):
        if page.path.stem == chapter.stem and after.part == page.part:
            return after if after.name.startswith("chapters/practice/test") else None
    return None


def read_objective_map(book: Book) -> dict[str, Any]:
    path = book.folder / OBJECTIVES_FILE
    if not path.exists():
        return {}
    return yaml.safe_load(path.read_text(encoding="utf-8")) or {}


def prompts(book: Book) -> list[Prompt]:
    mapping = read_objective_map(book)
    return [one for c in book.chapters for one in _prompts(c, mapping.get(c.topic, {}))]


def objectives(chapter: Chapter, every: list[Prompt]) -> list[LearningObjective]:
    """The chapter's objectives. One with no mapping is tested as a whole."""
    own = [prompt for prompt in every if prompt.chapter is chapter]
    is_mapped = any(prompt.objective for prompt in own)
    texts = dict(enumerate(chapter.objectives, 1)) if is_mapped else {0: chapter.name}
    found = []
    for number, text in texts.items():
        testing = [prompt for prompt in own if prompt.objective == number]
        short = [prompt for prompt in testing if prompt.is_short]
        exercises = [prompt for prompt in short if isinstance(prompt.block, ExerciseCall)]
        pool = [prompt for prompt in short if prompt.is_from_scratch] or exercises
        found.append(LearningObjective(text, pool, [one for one in testing if one.is_extra]))
    return found


def _prompts(chapter: Chapter, mapping: dict[str, Any]) -> Iterator[Prompt]:
    starts, exceptions = mapping.get("from", {}), mapping.get("but", {})
    for number in [*starts.values(), *exceptions.values()]:
        if number not in range(1, len(chapter.objectives) + 1):
            raise ValueError(f"{OBJECTIVES_FILE}: {chapter.topic} has no objective {number!r}.")
    objective = 0
    for section in chapter.sections:
        for block in section.blocks:
            objective = starts.get(block.id, objective)
            if isinstance(block, ExerciseCall | DerivationCall | ProblemCall) or (
                isinstance(block, QuizCall) and not block.item.prediction
            ):
                yield Prompt(block, chapter, section, exceptions.get(block.name, objective))
            if key := mapping.get("extra", {}).get(block.id):
                kind, name = key.split("/")
                yield Prompt(EXTRAS[kind](new_code_cell(), name), chapter, section, objective, True)
