"""Totals for the whole class: by misconception and by item."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logitlab.book.blocks import Task
from logitlab.grading.marking import Result
from logitlab.grading.marks import mark_numbers
from logitlab.publish.guide.homework import Assignable


class ExampleAnswer(NamedTuple):
    """An answer that shows a misconception. The report shows the one with the highest `rank`."""

    rank: tuple[bool, bool, int]
    entry: Assignable
    answer: str
    messages: Sequence[str]
    posed: str = ""


@dataclass
class MisconceptionCounts:
    """How many learners showed a misconception in any attempt, and in a final answer."""

    ever: int = 0
    final: int = 0
    tasks: Counter[Task] = field(default_factory=Counter)
    examples: dict[Task, ExampleAnswer] = field(default_factory=dict)

    @property
    def example(self) -> ExampleAnswer:
        """The example from the item on which most learners showed it."""
        return self.examples[self.tasks.most_common(1)[0][0]]


@dataclass
class ItemCounts:
    """How many learners had each result on one item, chose each option, or opened help."""

    first: Counter[str] = field(default_factory=Counter)
    final: Counter[str] = field(default_factory=Counter)
    first_options: Counter[str] = field(default_factory=Counter)
    final_options: Counter[str] = field(default_factory=Counter)
    hints: int = 0
    solution: int = 0
    matches_book: int = 0


class ClassResults:
    def __init__(self) -> None:
        self.learners = 0
        self.misconceptions: dict[str, MisconceptionCounts] = defaultdict(MisconceptionCounts)
        self.items: dict[Task, ItemCounts] = defaultdict(ItemCounts)

    @property
    def most_common(self) -> list[tuple[str, MisconceptionCounts]]:
        by_name = sorted(self.misconceptions.items())
        return sorted(by_name, key=lambda pair: (-pair[1].ever, -pair[1].final))

    def add(self, results: Sequence[Result]) -> None:
        """Add one learner, who counts once for each misconception, however often they showed it."""
        self.learners += 1
        for name in set().union(*(result.misconceptions for result in results)):
            self.misconceptions[name].ever += 1
        for name in set().union(*(result.final_misconceptions for result in results)):
            self.misconceptions[name].final += 1
        for result in results:
            self._count_item(result)
            for name in result.misconceptions:
                counts, task = self.misconceptions[name], result.entry.task
                counts.tasks[task] += 1
                best = max(_examples(result, name), key=lambda example: example.rank)
                if task not in counts.examples or best.rank > counts.examples[task].rank:
                    counts.examples[task] = best

    def _count_item(self, result: Result) -> None:
        item, work = self.items[result.entry.task], result.work
        item.first[result.first_try] += 1
        item.final[result.mark.state] += 1
        if result.hints:
            item.hints += 1
        if "solution" in work.help:
            item.solution += 1
        if result.mark.matches_book:
            item.matches_book += 1
        if work.kind == "quiz":
            item.final_options[result.mark.answer] += 1
            if work.first_attempt and work.first_attempt.answer:
                item.first_options[work.first_attempt.answer] += 1


def _examples(result: Result, misconception: str) -> Iterator[ExampleAnswer]:
    """The answers that show it, ranked by: has its text, was judged again, is short."""
    entry, mark = result.entry, result.mark
    if mark.verdicts and misconception in result.final_misconceptions:
        rank = True, True, -len(mark.answer)
        yield ExampleAnswer(rank, entry, mark.answer, mark.messages, mark.posed)
    for attempt in (one for one in result.work.attempts if one.misconception == misconception):
        answer = attempt.answer or ""
        rank = bool(answer), False, -len(answer)
        if entry.task.kind == "problem":
            tried = mark_numbers(entry.item, attempt.seed or 0, answer)
            yield ExampleAnswer(rank, entry, answer, tried.messages if answer else [], tried.posed)
        else:
            parts = getattr(entry.item, "stages", [entry.item])
            known = (mistake for part in parts for mistake in getattr(part, "mistakes", ()))
            messages = [mistake.message for mistake in known if mistake.name == attempt.verdict]
            yield ExampleAnswer(rank, entry, answer, messages)
