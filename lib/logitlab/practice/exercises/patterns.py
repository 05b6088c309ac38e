"""How an answer's results stand to the right ones. A pattern must hold on every input tried."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from logitlab.practice.exercises.outcome import Outcome
from logitlab.practice.exercises.trial import ENOUGH, Trial
from logitlab.practice.exercises.values import Numbers, as_numbers, close, layout, same, same_layout
from logitlab.practice.exercises.verdict import Diagnosis

# From the solution's outcome to the numbers that the learner would have, if a pattern held.
Rule = Callable[[Outcome], Any]

FUNCTIONS: list[tuple[Callable[[Numbers], Any], Diagnosis]] = [
    (
        np.negative,
        Diagnosis("sign", "Your answer has the right size, but the wrong sign.", "lost-sign"),
    ),
    (np.abs, Diagnosis("unsigned", "Your answer has the right size, but is never negative.")),
    (
        lambda v: -abs(v),
        Diagnosis("unsigned", "Your answer has the right size, but is never positive."),
    ),
    (lambda v: 1 - v, Diagnosis("complement", "Your answer is 1 minus the right one.")),
    (
        lambda v: 1 / v,
        Diagnosis("reciprocal", "Your answer is 1 over the right one.", "upside-down"),
    ),
    (np.square, Diagnosis("squared", "Your answer is the square of the right one.")),
    (np.sqrt, Diagnosis("rooted", "Your answer is the square root of the right one.")),
    (np.exp, Diagnosis("exponential", "Your answer is e to the power of the right one.")),
    (np.log, Diagnosis("logarithm", "Your answer is the logarithm of the right one.")),
    (np.flip, Diagnosis("reversed", "You have the right numbers, in reverse order.")),
    (np.sort, Diagnosis("sorted", "You have the right numbers, sorted out of their order.")),
    (
        np.trunc,
        Diagnosis(
            "integer-buffer",
            "Your answers are the right ones cut down to whole numbers, as happens in an array of "
            "integers. An array made with `dtype=float` keeps the fractions.",
            "integer-array",
        ),
    ),
]
ROUNDED = Diagnosis(
    "rounded", "Your answer is the right one, rounded. Return it with all its digits."
)


CLOSE = Diagnosis(
    "close",
    "Your answers are very close, but drift in the later digits. A rounded constant is one way "
    "for that to happen.",
)
LIMITS = [
    (-1, 0, "Your answer goes below 0 here, which no right answer did on any input."),
    (1, 0, "Your answer goes above 0 here, which no right answer did on any input."),
    (1, 1, "Your answer goes above 1 here, which no right answer did on any input."),
]
LEANINGS = [
    (
        1,
        "Wherever your answer was wrong, it was too high.",
        "Your function says `True` too often. Whenever it said `False`, it was right.",
    ),
    (
        -1,
        "Wherever your answer was wrong, it was too low.",
        "Your function says `False` too often. Whenever it said `True`, it was right.",
    ),
]
# How to measure an array argument, and what to say if the answer fails just where that is large.
MEASURES: list[tuple[Callable[[Numbers], float], str]] = [
    (
        lambda array: array.shape[1] if array.ndim == 2 else 0,
        "Your function went wrong only when `{name}` had {least:g} or more columns.",
    ),
    (len, "Your function went wrong only when `{name}` had a length of {least:g} or more."),
    (
        lambda array: abs(array).max(initial=0) > 25,
        "Your function went wrong only when `{name}` held a number far from 0.",
    ),
]


def barren(trial: Trial) -> Diagnosis | None:
    """Results that say nothing of their cause: all zeros, an argument as it came, or a constant."""
    ours = [outcome for outcome in trial.outcomes if not outcome.failure]
    if len(ours) < 2 or not all(outcome.finite and outcome.numbers.size for outcome in ours):
        return None
    if len(ours) < len(trial.outcomes) or not any("value" in found for found in trial.faults):
        return None
    if not any(outcome.numbers.any() for outcome in ours):
        return Diagnosis(
            "zero", "Your function gave nothing but 0, or False, on every input tried."
        )
    for place, name in enumerate(trial.book.parameters):
        if all(same(outcome.value, outcome.arguments[place]) for outcome in ours):
            return Diagnosis("unchanged", f"Your function returns `{name}` just as it came in.")
    first = ours[0]
    if all(same(o.value, first.value) for o in ours) or all(
        close(o.numbers, first.numbers[:1], 1e-12).all() for o in ours
    ):
        return Diagnosis(
            "constant",
            "Your function gave the same answer for every input that was tried, though the "
            "right answers differ. Check how its arguments reach the result.",
        )
    return None


def wrong_shape(trial: Trial, case: int) -> Diagnosis:
    ours, wanted = trial.pairs[case]
    told = Diagnosis(
        "shape", f"The result should be {layout(wanted.value)}, but yours is {layout(ours.value)}."
    )
    relations: dict[str, Callable[[Numbers, Numbers], tuple[Any, Any]]] = {
        "The numbers themselves are right.": lambda a, b: (a.ravel(), b.ravel()),
        "Yours is the transpose of the right one.": lambda a, b: (a.T, b),
        "The mean of your numbers is the right answer.": lambda a, b: (a.mean(), b),
        "The sum of your numbers is the right answer.": lambda a, b: (a.sum(), b),
        "The product of your numbers is the right answer.": lambda a, b: (a.prod(), b),
        "Yours is the mean of the right numbers.": lambda a, b: (a, b.mean()),
        "Yours is the sum of the right numbers.": lambda a, b: (a, b.sum()),
        "Yours is only the first entry or row of the right one.": lambda a, b: (
            a.ravel(),
            b[:1].ravel(),
        ),
        "Yours is only the last entry or row of the right one.": lambda a, b: (
            a.ravel(),
            b[-1:].ravel(),
        ),
        "The first entry or row is missing.": lambda a, b: (a, b[1:]),
        "The last entry or row is missing.": lambda a, b: (a, b[:-1]),
    }
    blocks = [(as_numbers(ours.value), as_numbers(wanted.value)) for ours, wanted in trial.pairs]
    arrays = [(a, b) for a, b in blocks if a is not None and b is not None and a.size]
    for sentence, relate in relations.items() if len(arrays) == len(blocks) >= ENOUGH else ():
        related = (relate(a, b.reshape(b.shape or 1)) for a, b in arrays)
        if all(same(np.squeeze(a), np.squeeze(b), _tolerance(trial)) for a, b in related):
            return told.adding(sentence)
    return told


def pattern(trial: Trial) -> Diagnosis | None:
    """A rule that turns the right answers into the learner's, or a part that is always right."""
    if not _comparable(trial):
        return None
    for rule, diagnosis in _rules(trial):
        if all(_follows(trial, ours, rule(wanted)) for ours, wanted in trial.pairs):
            return diagnosis
    if all(close(a.numbers, b.numbers, 1e-3).all() for a, b in trial.pairs):
        return _partly_right(trial) or CLOSE
    return _partly_right(trial)


def boundary(trial: Trial) -> Diagnosis | None:
    """A kind of input on which the answer is always right, when it is mostly wrong on the rest."""
    wrong = np.array([bool(found) for found in trial.faults])
    for place, name in enumerate(trial.book.parameters):
        arrays = [ours.arguments[place] for ours in trial.outcomes]
        if all(isinstance(a, np.ndarray) and a.ndim and a.dtype.kind in "if" for a in arrays):
            for measure, message in MEASURES:
                sizes = np.array([measure(array) for array in arrays])
                small = sizes < sizes[wrong].min()
                if min(small.sum(), wrong.sum()) > ENOUGH and wrong[~small].mean() > 0.5:
                    told = message.format(name=name, least=sizes[wrong].min())
                    return Diagnosis("some-inputs", told)
    return None


def last_resort(trial: Trial, case: int) -> Diagnosis:
    ours, wanted = trial.pairs[case]
    if _comparable(trial):
        right = np.concatenate([outcome.numbers for outcome in trial.book.wanted])
        for side, limit, message in LIMITS:
            if (side * ours.numbers > limit).any() and not (side * right > limit).any():
                return Diagnosis("range", message)
        gaps = np.concatenate(
            [(a.numbers - b.numbers)[~_right(trial, a, b)] for a, b in trial.pairs]
        )
        yes_or_no = all(isinstance(o.value, bool | np.bool_) for pair in trial.pairs for o in pair)
        for side, of_numbers, of_truth in LEANINGS:
            if len(gaps) >= 3 * ENOUGH and (side * gaps > 0).all():
                return Diagnosis("range", of_truth if yes_or_no else of_numbers)
    if ours.numbers.size == wanted.numbers.size > 2 and (~_right(trial, ours, wanted)).sum() == 1:
        return Diagnosis("wrong", "On this input just one of your numbers is wrong.")
    if len(trial.wrong) < min(len(trial.outcomes), trial.book.judged):
        return Diagnosis("wrong", "Your function is right on some inputs, but not on this one.")
    told = Diagnosis("wrong", "Your function gives a different answer.")
    by_hand = not trial.answer.exercise.self_check
    return told.adding("Try working this input by hand.") if by_hand else told


def _rules(trial: Trial) -> Iterator[tuple[Rule, Diagnosis]]:
    def of(function: Callable[..., Any], *more: Any) -> Rule:
        return lambda wanted: function(wanted.numbers, *more)

    for function, diagnosis in FUNCTIONS:
        yield of(function), diagnosis
    for digits in range(7):
        yield of(np.round, digits), ROUNDED
    ours, wanted = max(
        trial.pairs[: trial.book.judged],
        key=lambda pair: abs(pair[0].numbers - pair[1].numbers).max(),
    )
    at = abs(wanted.numbers).argmax()
    factor, gap = ours.numbers[at] / wanted.numbers[at], ours.numbers[at] - wanted.numbers[at]
    if abs(factor - 1) > 1e-3:
        message = f"Your answer is always {factor:.4g} times the right one."
        # A factor says nothing of its cause, unless it is the one between two bases of logarithm.
        rebased = np.isclose(factor, 1 / np.log([2, 10])).any()
        idea = "log-base-ten" if rebased else ""
        yield of(np.multiply, factor), Diagnosis("factor", message, idea)
    side = "above" if gap > 0 else "below"
    yield (
        of(np.add, gap),
        Diagnosis("offset", f"Your answer is always {abs(gap):.4g} {side} the right one."),
    )
    for code, size in _sizes(trial):
        for sign, power, message in [
            (1, 1, "Your answer is always the right one multiplied by `{}`."),
            (1, -1, "Your answer is always the right one divided by `{}`."),
            (-1, 1, "Your answer is always the right one multiplied by `{}`, with the wrong sign."),
            (-1, -1, "Your answer is always the right one divided by `{}`, with the wrong sign."),
        ]:
            yield _scaled(size, sign, power), Diagnosis("factor-n", message.format(code))


def _scaled(size: Rule, sign: int, power: int) -> Rule:
    return lambda wanted: sign * wanted.numbers * np.float64(size(wanted)) ** power


def _sizes(trial: Trial) -> Iterator[tuple[str, Rule]]:
    """The lengths and the single numbers among the arguments, each as a learner would write it."""

    def measure(place: int, how: Callable[[Any], Any]) -> Rule:
        return lambda wanted: how(wanted.arguments[place])

    for place, name in reversed(list(enumerate(trial.book.parameters))):
        values = [as_numbers(arguments[place]) for arguments in trial.book.inputs]
        ranks = {-1 if value is None else value.ndim for value in values}
        if ranks == {0}:
            yield name, measure(place, float)
        elif min(ranks) > 0:
            yield f"len({name})", measure(place, len)
        if ranks == {2}:
            yield f"{name}.shape[1]", measure(place, lambda table: len(table[0]))


def _partly_right(trial: Trial) -> Diagnosis | None:
    marks = [_right(trial, ours, wanted) for ours, wanted in trial.pairs]
    if np.ndim(as_numbers(trial.book.wanted[0].value)) == 1:  # type: ignore[arg-type]
        for rest, message in [
            (slice(1, None), "Only the first entry of your result is ever wrong."),
            (slice(-1), "Only the last entry of your result is ever wrong."),
            (slice(1), "The first entry of your result is always right. Look at the others."),
        ]:
            if all(mark[rest].all() for mark in marks) and _several(marks):
                return Diagnosis("one-entry", message)
    right = np.concatenate(marks)
    for place, name in enumerate(trial.book.parameters):
        given = [as_numbers(ours.arguments[place]) for ours in trial.outcomes]
        if all(np.shape(a) == mark.shape for a, mark in zip(given, marks, strict=True)):  # type: ignore[arg-type]
            values: Numbers = np.concatenate(given)  # type: ignore[arg-type]
            for chosen, message in [
                (values == 0, "Your result is wrong only where `{}` is 0."),
                (values == 1, "Your result is wrong only where `{}` is 1."),
                (values < 0, "Your result is wrong only where `{}` is negative."),
                (values > 0, "Your result is wrong only where `{}` is positive."),
            ]:
                if (~chosen).sum() >= 4 * ENOUGH and right[~chosen].all():
                    return Diagnosis("some-entries", message.format(name))
    return None


def _several(marks: list[Any]) -> bool:
    return sum(mark.size > 1 and not mark.all() for mark in marks) >= ENOUGH


def _comparable(trial: Trial) -> bool:
    """Whether there are enough wrong results, and every result is numbers in the right shape."""
    return sum("value" in found for found in trial.faults) >= ENOUGH and all(
        ours.finite
        and wanted.finite
        and ours.numbers.size == wanted.numbers.size > 0
        and same_layout(ours.value, wanted.value)
        for ours, wanted in trial.pairs
    )


def _tolerance(trial: Trial) -> float:
    return trial.answer.exercise.tolerance


def _right(trial: Trial, ours: Outcome, wanted: Outcome) -> Any:
    return close(ours.numbers, wanted.numbers, _tolerance(trial), trial.answer.exercise.tiny)


def _follows(trial: Trial, ours: Outcome, predicted: Numbers) -> bool:
    minute = trial.answer.exercise.tiny or abs(ours.numbers).max() < 1e-6
    return bool(close(ours.numbers, predicted, _tolerance(trial), minute).all())
