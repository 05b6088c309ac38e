"""Finds the known mistake, or the two, that an answer behaves like on every input."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from logitlab.practice.cells.syntax import normalised
from logitlab.practice.exercises.earlier import earlier_exercises
from logitlab.practice.exercises.outcome import Outcome, faults, right_value
from logitlab.practice.exercises.patterns import uninformative_result
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.trial import MIN_EVIDENCE, Trial
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise
from logitlab.practice.verdict import Verdict, failed

TWO_AT_ONCE = (
    "Your results match two mistakes made together. The first, taken alone: “{first}” "
    "The second, taken alone: “{second}”"
)
ALSO = {
    "overflow": "Your code also overflows on some inputs: a number grows too big for a float.",
    "log-zero": "Your code also takes the log of 0 on some inputs.",
    "mutates": "Your function also changes an array that belongs to its caller.",
}


class Match(NamedTuple):
    """The first input that shows a mistake, and the faults that the mistake does not explain."""

    case: int
    unexplained: set[str]


def warm_up(exercise: Exercise) -> None:
    """Run the solutions, and every wrong program on the first input, which rules most out."""
    reference = reference_for(exercise)
    for earlier in earlier_exercises(exercise):
        _ = reference_for(earlier).expected
    singles = [source for m in exercise.mistakes for source in (m.source, *m.variants)]
    for source in [*singles, *(source for _, _, source in reference.pairs)]:
        faults(exercise, reference.outcome(source, 0), reference.expected[0])


def recognise(trial: Trial) -> tuple[Verdict, int] | None:
    """The verdict for a known mistake, and the first input that shows it."""
    informative = not uninformative_result(trial)
    matches = list(_single_mistakes(trial, informative))
    if informative and not matches:
        matches = list(islice(_double_mistakes(trial), 1))
    if not matches:
        return None
    verdict, match = min(matches, key=lambda found: len(found[1].unexplained))
    for fault in sorted(match.unexplained & ALSO.keys()):
        verdict = verdict.adding(ALSO[fault])
    return verdict, match.case


def _single_mistakes(trial: Trial, informative: bool) -> Iterator[tuple[Verdict, Match]]:
    code = normalised(trial.answer.source)
    for mistake in trial.answer.exercise.mistakes:
        seen_in_code = bool(mistake.written and re.search(mistake.written, code))
        if seen_in_code or (informative and not mistake.written):
            for source in (mistake.source, *mistake.variants):
                if match := _match(trial, source, seen_in_code):
                    yield failed(mistake.name, mistake.message, mistake.misconception), match


def _double_mistakes(trial: Trial) -> Iterator[tuple[Verdict, Match]]:
    for first, second, source in trial.reference.pairs:
        if match := _match(trial, source, seen_in_code=False):
            message = TWO_AT_ONCE.format(first=first.message, second=second.message)
            yield failed(f"{first.name}+{second.name}", message, first.misconception), match


def _match(trial: Trial, source: str, seen_in_code: bool) -> Match | None:
    exercise, evidence, identical = trial.answer.exercise, [], True
    mistake_faults: set[str] = set()
    for case, ((actual, expected), found) in enumerate(zip(trial.pairs, trial.faults, strict=True)):
        mistaken = trial.reference.outcome(source, case)
        alike = _alike(exercise, actual, mistaken)
        # Two forms of one mistake may part ways where one of them overflows.
        if not alike and not any(one.hazards and not one.finite for one in (actual, mistaken)):
            if "value" in found or not right_value(exercise, mistaken, expected):
                return None
            alike = True
        known = faults(exercise, mistaken, expected)
        mistake_faults |= known
        identical = identical and alike and known == found
        if alike and "value" in found and actual.finite:
            evidence.append(case)
    answer_faults = set().union(*trial.faults)
    if len(evidence) >= MIN_EVIDENCE and mistake_faults <= answer_faults:
        return Match(evidence[0], answer_faults - mistake_faults)
    # An overflow or a changed argument is seen as it happens, so no wrong value is needed.
    side_effects = [case for case, found in enumerate(trial.faults) if found - {"value"}]
    if identical and (seen_in_code or (len(side_effects) >= MIN_EVIDENCE and _ever_right(trial))):
        return Match(trial.wrong[0], set())
    return None


def _alike(exercise: Exercise, actual: Outcome, mistaken: Outcome) -> bool:
    if actual.failure or mistaken.failure:
        return right_value(exercise, actual, mistaken)
    # A mistake may make every result tiny, and tiny results are not all the same mistake.
    tiny = exercise.tiny or bool(abs(mistaken.numbers).max(initial=0) < 1e-3)
    return same(actual.value, mistaken.value, exercise.tolerance, tiny)


def _ever_right(trial: Trial) -> bool:
    return any("value" not in found for found in trial.faults)
