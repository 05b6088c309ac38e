"""What a class's results add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logitlab.book.blocks import Task
from logitlab.grading.marking import Result
from logitlab.grading.marks import mark_numbers
from logitlab.publish.guide.homework import Assignable


class Example(NamedTuple):
    """Of two examples, the one with the greater `merit` is shown."""

    merit: tuple[bool, bool, int]
    entry: Assignable
    answer: str
    said: Sequence[str]
    posed: str = ""


@dataclass
class Idea:
    """How many learners showed a misconception at all, and how many in what they handed in."""

    ever: int = 0
    still: int = 0
    tasks: Counter[Task] = field(default_factory=Counter)
    examples: dict[Task, Example] = field(default_factory=dict)

    @property
    def example(self) -> Example:
        """From the item on which most showed it."""
        return self.examples[self.tasks.most_common(1)[0][0]]


@dataclass
class Outcomes:
    first: Counter[str] = field(default_factory=Counter)
    final: Counter[str] = field(default_factory=Counter)
    first_options: Counter[str] = field(default_factory=Counter)
    final_options: Counter[str] = field(default_factory=Counter)
    hints: int = 0
    solution: int = 0
    as_the_book: int = 0


@dataclass
class Tally:
    learners: int = 0
    ideas: dict[str, Idea] = field(default_factory=lambda: defaultdict(Idea))
    items: dict[Task, Outcomes] = field(default_factory=lambda: defaultdict(Outcomes))

    @property
    def commonest(self) -> list[tuple[str, Idea]]:
        return sorted(self.ideas.items(), key=lambda pair: (-pair[1].ever, -pair[1].still, pair[0]))

    def add(self, results: Sequence[Result]) -> None:
        """A learner counts once for each misconception, however often they showed it."""
        self.learners += 1
        for name in set().union(*(result.held for result in results)):
            self.ideas[name].ever += 1
            self.ideas[name].still += any(name in result.still_holds for result in results)
        for result in results:
            self._add_outcome(result)
            for name in result.held:
                idea, task = self.ideas[name], result.entry.task
                idea.tasks[task] += 1
                known = [idea.examples[task]] if task in idea.examples else []
                idea.examples[task] = max([*known, *_examples(result, name)], key=lambda e: e.merit)

    def _add_outcome(self, result: Result) -> None:
        item, work = self.items[result.entry.task], result.work
        item.first[result.first_try] += 1
        item.final[result.mark.state] += 1
        item.hints += bool(result.hints)
        item.solution += "solution" in work.help
        item.as_the_book += result.mark.as_the_book
        if work.kind == "quiz":
            item.final_options[result.mark.answer] += 1
            item.first_options[(work.first_attempt and work.first_attempt.answer) or ""] += 1


def _examples(result: Result, idea: str) -> Iterator[Example]:
    """One that has its answer is best, then one that was judged again, then a short one."""
    entry, mark = result.entry, result.mark
    if idea in result.still_holds:
        yield Example(
            (True, True, -len(mark.answer)), entry, mark.answer, mark.messages, mark.posed
        )
    for attempt in (one for one in result.work.attempts if one.misconception == idea):
        answer = attempt.answer or ""
        merit = bool(answer), False, -len(answer)
        if entry.task.kind == "problem":
            tried = mark_numbers(entry.item, attempt.seed or 0, answer)
            yield Example(merit, entry, answer, tried.messages if answer else [], tried.posed)
        else:
            parts = getattr(entry.item, "stages", [entry.item])
            known = (mistake for part in parts for mistake in getattr(part, "mistakes", ()))
            said = [mistake.message for mistake in known if mistake.name == attempt.verdict]
            yield Example(merit, entry, answer, said)
