"""The record of a learner's attempts, as an export, a hand-in or a saved notebook holds it.

docs/progress.md describes the format, and `web/src/practice/history.ts` keeps it in the page.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

FORMAT, VERSION = "logitlab-progress", 2
FIRST_KEPT, LATEST_KEPT, MISCONCEPTIONS_KEPT, HELP_KEPT = 4, 12, 8, 16
MAX_VERSIONS = 500
MAX_FIRST_ANSWER, MAX_LATER_ANSWER = 4_000, 100

Standing = Literal["alone", "hints", "solution", "unrecorded"]


@dataclass(frozen=True)
class Attempt:
    """One checked answer. `at` is in milliseconds since 1970."""

    at: int
    verdict: str
    misconception: str | None = None
    answer: str | None = None
    seed: int | None = None

    @property
    def completes(self) -> bool:
        """Whether it completes the item. Any answer to a prediction does."""
        return self.verdict in ("passed", "guessed")


@dataclass(frozen=True)
class Work:
    """Everything that is saved about one item. All of it is self-reported."""

    kind: str
    name: str
    done: bool = False
    choice: str | None = None
    code: str | None = None
    earlier: Sequence[str] = ()
    attempts: Sequence[Attempt] = ()
    help: Mapping[str, int] = field(default_factory=dict)
    seed: int | None = None
    answer: str | None = None
    state: Mapping[str, Any] | None = None
    changed: int | None = None

    @property
    def first_attempt(self) -> Attempt | None:
        """None if there was none, or if it was made before attempts were recorded."""
        return self.attempts[0] if self.attempts and self.attempts[0].at else None

    @property
    def last_changed(self) -> int:
        return max([self.changed or 0, *self.help.values(), *(one.at for one in self.attempts)])

    @property
    def standing(self) -> Standing | None:
        """How much help the first success took, or None if the item is not done."""
        if not self.done:
            return None
        success = next((one for one in self.attempts if one.completes), None)
        if not (success and self.first_attempt):
            return "unrecorded"
        before = [name for name, at in self.help.items() if at <= success.at]
        if "solution" in before:
            return "solution"
        return "hints" if before else "alone"

    def with_attempt(
        self, verdict: str, misconception: str = "", answer: str = "", seed: int | None = None
    ) -> "Work":
        attempt = Attempt(self._next_timestamp(), verdict, misconception, answer, seed)
        attempts = prune([*self._history(), attempt])
        return replace(self, done=self.done or attempt.completes, attempts=attempts)

    def with_help(self, name: str) -> "Work":
        """Record that help was opened. `name` is "hint-1", "hint-2" and so on, or "solution"."""
        return replace(self, help=merge_help(self.help, {name: self._next_timestamp()}))

    def with_earlier(self, versions: Iterable[str | None]) -> "Work":
        """These as its earlier versions, newest first, less any repeat and the current code."""
        kept = [one for one in dict.fromkeys(versions) if one and one != self.code]
        return replace(self, earlier=tuple(kept[:MAX_VERSIONS]))

    def changed_now(self) -> "Work":
        return replace(self, changed=self._next_timestamp())

    def merged(self, other: "Work") -> "Work":
        """Both histories, with the answer of whichever copy was worked on last."""

        def rank(work: Work) -> tuple[bool, int, str]:
            has_more_than_help = replace(work, help={}, changed=None) != Work(work.kind, work.name)
            return has_more_than_help, work.last_changed, repr(work)

        recorded = self.attempts or other.attempts
        return replace(
            max(self, other, key=rank),
            done=self.done or other.done,
            attempts=prune([*self._history(), *other._history()]) if recorded else (),
            help=merge_help(self.help, other.help),
        )

    def _history(self) -> Sequence[Attempt]:
        """The attempts. Work from version 1 gets a placeholder, so no later one seems the first."""
        if self.attempts or not (self.done or self.choice):
            return self.attempts
        return [Attempt(0, "unrecorded", answer=self.choice)]

    def _next_timestamp(self) -> int:
        """Now, unless the clock was put back: the order of events matters more than their dates."""
        return max(time.time_ns() // 10**6, self.last_changed + 1)


@dataclass(frozen=True)
class Record:
    """One learner's work, by kind and name. A hand-in also says whose it is, and what for."""

    work: Mapping[tuple[str, str], Work]
    learner: str = ""
    learner_id: str = ""
    assignment: str = ""


def export(work: Iterable[Work]) -> dict[str, Any]:
    """The contents of a progress file, ready for `json.dumps`."""

    def present(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in fields if value not in (None, (), [], {})}

    items = [asdict(one, dict_factory=present) for one in work]
    return {"format": FORMAT, "version": VERSION, "items": items}


def prune(attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
    """Keep the first few, the first success, the latest of each misconception and the last few."""
    # Of two copies of an attempt, the one that still has its answer sorts last, and is kept.
    ordered = sorted(attempts, key=lambda one: (one.at, one.verdict, one.answer or ""))
    every = list({(one.at, one.verdict): one for one in ordered}.values())
    latest_of_each = {one.misconception: one for one in every if one.misconception}
    mistakes = [one for one in every if latest_of_each.get(one.misconception or "") is one]
    successes = [one for one in every if one.completes]
    kept = {*every[:FIRST_KEPT], *successes[:1], *mistakes[-MISCONCEPTIONS_KEPT:]}
    kept.update(every[-LATEST_KEPT:])
    first = next((one for one in every if one.at), None)
    return tuple(_trimmed(one, one is first) for one in every if one in kept)


def merge_help(a: Mapping[str, int], b: Mapping[str, int]) -> dict[str, int]:
    """When each hint, or the solution, was first opened."""
    first_opened = dict(sorted([*a.items(), *b.items()], key=lambda pair: -pair[1]))
    # Names are kept from the end of the alphabet, so no number of hints pushes the solution out.
    return dict(sorted(first_opened.items())[-HELP_KEPT:])


def _trimmed(attempt: Attempt, first: bool) -> Attempt:
    text = (attempt.answer or "")[:MAX_FIRST_ANSWER]
    answer = text if first or len(text) <= MAX_LATER_ANSWER else ""
    return replace(attempt, misconception=attempt.misconception or None, answer=answer or None)
