"""Finds the known mistake, or the two, that an answer behaves like on every input."""

import re

from logitlab.practice.exercises.answers import spelt
from logitlab.practice.exercises.earlier import earlier_exercises
from logitlab.practice.exercises.outcome import Outcome, faults, right_value
from logitlab.practice.exercises.patterns import barren
from logitlab.practice.exercises.reference import reference
from logitlab.practice.exercises.trial import ENOUGH, Trial
from logitlab.practice.exercises.values import same
from logitlab.practice.exercises.verdict import Diagnosis
from logitlab.practice.items import Exercise

TWO_AT_ONCE = (
    "Your results match two mistakes made together. The first, taken alone: “{first}” "
    "The second, taken alone: “{second}”"
)
ALSO = {
    "overflow": "Your code also overflows on some inputs: a number grows too big for a float.",
    "log-zero": "Your code also takes the log of 0 on some inputs.",
    "mutates": "Your function also changes an array that belongs to its caller.",
}


def rehearse(exercise: Exercise) -> None:
    """Run the solutions, and every wrong program on the first input, which rules most out."""
    book = reference(exercise)
    for earlier in earlier_exercises(exercise):
        _ = reference(earlier).wanted
    singles = [source for m in exercise.mistakes for source in (m.source, *m.variants)]
    for source in [*singles, *(source for _, _, source in book.pairs)]:
        faults(exercise, book.outcome(source, 0), book.wanted[0])


def recognise(trial: Trial) -> tuple[Diagnosis, int] | None:
    """What to say, and the first input that shows it."""
    code, telling = spelt(trial.answer.source), not barren(trial)
    matches = [
        (match, Diagnosis(mistake.name, mistake.message, mistake.misconception))
        for mistake in trial.answer.exercise.mistakes
        if (re.search(mistake.written, code) if mistake.written else telling)
        for source in (mistake.source, *mistake.variants)
        if (match := _match(trial, source, bool(mistake.written)))
    ]
    for first, second, source in trial.book.pairs if telling and not matches else ():
        if match := _match(trial, source, False):
            message = TWO_AT_ONCE.format(first=first.message, second=second.message)
            matches = [
                (match, Diagnosis(f"{first.name}+{second.name}", message, first.misconception))
            ]
            break
    if not matches:
        return None
    (case, unexplained), diagnosis = min(matches, key=lambda match: len(match[0][1]))
    for fault in sorted(unexplained & ALSO.keys()):
        diagnosis = diagnosis.adding(ALSO[fault])
    return diagnosis, case


def _match(trial: Trial, source: str, seen_in_code: bool) -> tuple[int, set[str]] | None:
    """The first input that shows a mistake, and the faults that the mistake does not explain."""
    exercise, telling, identical = trial.answer.exercise, [], True
    their_faults: set[str] = set()
    for case, ((ours, wanted), found) in enumerate(zip(trial.pairs, trial.faults, strict=True)):
        theirs = trial.book.outcome(source, case)
        alike = _alike(exercise, ours, theirs)
        # Two forms of one mistake may part ways where one of them overflows.
        if not alike and not any(one.hazards and not one.finite for one in (ours, theirs)):
            if "value" in found or not right_value(exercise, theirs, wanted):
                return None
            alike = True
        known = faults(exercise, theirs, wanted)
        their_faults |= known
        identical = identical and alike and known == found
        if alike and "value" in found and ours.finite:
            telling.append(case)
    our_faults = set().union(*trial.faults)
    if len(telling) >= ENOUGH and their_faults <= our_faults:
        return telling[0], our_faults - their_faults
    # An overflow or a changed argument is seen as it happens, so it needs no telling value.
    side_effects = [case for case, found in enumerate(trial.faults) if found - {"value"}]
    if identical and (seen_in_code or (len(side_effects) >= ENOUGH and _ever_right(trial))):
        return trial.wrong[0], set()
    return None


def _alike(exercise: Exercise, ours: Outcome, theirs: Outcome) -> bool:
    if ours.failure or theirs.failure:
        return right_value(exercise, ours, theirs)
    # A mistake may make every result minute, and minute results are not all the same mistake.
    minute = exercise.tiny or abs(theirs.numbers).max(initial=0) < 1e-3
    return same(ours.value, theirs.value, exercise.tolerance, minute)


def _ever_right(trial: Trial) -> bool:
    return any("value" not in found for found in trial.faults)
