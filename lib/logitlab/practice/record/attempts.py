"""The record of a learner's attempts, as an export, a hand-in or a saved notebook holds it.

docs/progress.md describes the format, and `web/src/practice/history.ts` keeps it in the page.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

FORMAT, VERSION = "logitlab-progress", 2
FIRST_KEPT, LATEST_KEPT, MISCONCEPTIONS_KEPT, HELP_KEPT = 4, 12, 8, 16
FIRST_ANSWER, OTHER_ANSWER = 4_000, 100

Standing = Literal["alone", "hints", "solution", "unrecorded"]


@dataclass(frozen=True)
class Attempt:
    """`at` is in milliseconds since 1970."""

    at: int
    verdict: str
    misconception: str | None = None
    answer: str | None = None
    seed: int | None = None

    @property
    def completes(self) -> bool:
        """A prediction is complete once it is guessed, rightly or not."""
        return self.verdict in ("passed", "guessed")


@dataclass(frozen=True)
class Work:
    """All that is kept about one item. Everything in it is the learner's own report."""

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
    def standing(self) -> Standing | None:
        """How the item came to be done, if it is."""
        if not self.done:
            return None
        success = next((one for one in self.attempts if one.completes), None)
        if not (success and self.first_attempt):
            return "unrecorded"
        before = [name for name, at in self.help.items() if at <= success.at]
        return "solution" if "solution" in before else "hints" if before else "alone"

    def with_attempt(
        self, verdict: str, misconception: str = "", answer: str = "", seed: int | None = None
    ) -> "Work":
        made = Attempt(self._next_moment(), verdict, misconception, answer, seed)
        attempts = bounded([*self._history(), made])
        return replace(self, done=self.done or made.completes, attempts=attempts)

    def with_help(self, name: str) -> "Work":
        """`name` is "hint-1", "hint-2" and so on, or "solution"."""
        return replace(self, help=earliest(self.help, {name: self._next_moment()}))

    def merged(self, other: "Work") -> "Work":
        """Both histories, with the answer of whichever copy was worked on last."""
        recorded = self.attempts or other.attempts
        return replace(
            max(self, other, key=lambda work: (work._last_moment(), repr(work))),
            done=self.done or other.done,
            attempts=bounded([*self._history(), *other._history()]) if recorded else (),
            help=earliest(self.help, other.help),
        )

    def _history(self) -> Sequence[Attempt]:
        """Work from version 1 stands first, so a later attempt is never taken for the first."""
        if self.attempts or not (self.done or self.choice):
            return self.attempts
        return [Attempt(0, "unrecorded", answer=self.choice)]

    def _last_moment(self) -> int:
        return max([self.changed or 0, *self.help.values(), *(one.at for one in self.attempts)])

    def _next_moment(self) -> int:
        """Now, unless the clock was put back: the order of events matters more than their dates."""
        return max(time.time_ns() // 10**6, self._last_moment() + 1)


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


def bounded(attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
    """The first few, the first success, the latest of each misconception, and the latest few."""
    # Of two copies of an attempt, the one that still has its answer sorts last, and is kept.
    ordered = sorted(attempts, key=lambda one: (one.at, one.verdict, one.answer or ""))
    every = list({(one.at, one.verdict): one for one in ordered}.values())
    latest_of_each = {one.misconception: one for one in every if one.misconception}
    telling = [one for one in every if latest_of_each.get(one.misconception or "") is one]
    successes = [one for one in every if one.completes]
    kept = {*every[:FIRST_KEPT], *successes[:1], *telling[-MISCONCEPTIONS_KEPT:]}
    kept.update(every[-LATEST_KEPT:])
    first = next((one for one in every if one.at), None)
    return tuple(_trimmed(one, one is first) for one in every if one in kept)


def earliest(a: Mapping[str, int], b: Mapping[str, int]) -> dict[str, int]:
    first_opened = dict(sorted([*a.items(), *b.items()], key=lambda pair: -pair[1]))
    # Names are kept from the end of the alphabet, so no number of hints pushes the solution out.
    return dict(sorted(first_opened.items())[-HELP_KEPT:])


def _trimmed(attempt: Attempt, first: bool) -> Attempt:
    text = (attempt.answer or "")[:FIRST_ANSWER]
    answer = text if first or len(text) <= OTHER_ANSWER else ""
    return replace(attempt, misconception=attempt.misconception or None, answer=answer or None)
