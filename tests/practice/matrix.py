"""Every answer that an exercise lists, and two cheats, each beside the verdict that it must get.

This file is also run in Pyodide, so it imports neither pytest nor other test files.
"""

import inspect
import warnings
from contextlib import suppress
from copy import deepcopy

import logitlab
from logitlab import lessons
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.exercises.answers import is_starter
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise

TOPICS = lessons.topics()


def items(topic, kind):
    return list(lessons.defined_in(topic, kind).values())


def edited(exercise, source):
    """The same behaviour in other words, since an untouched starter is told only that."""
    if not is_starter(SourceAnswer(exercise, source)):
        return source
    return f"{source}\n\ndef unused():\n    return 0\n"


def answers(exercise):
    """(label, source, test of the verdict)."""
    yield "the solution", exercise.solution, lambda v: v.passed
    for number, source in enumerate(exercise.alternatives, 1):
        yield f"alternative {number}", source, lambda v: v.passed
    yield "the starter", exercise.starter, lambda v: v.name == "unwritten"
    for mistake in exercise.mistakes:
        for source in (mistake.source, *mistake.variants):
            yield (
                f"the mistake {mistake.name!r}",
                edited(exercise, source),
                lambda v, mistake=mistake: v.message.startswith(mistake.message) and v.given,
            )
    first = reference_for(exercise).expected[0].value
    constant = f"from numpy import *\ndef {exercise.function}(*arguments):\n    return {first!r}"
    yield "a constant", constant, lambda v: not v.passed
    for twin in list(library_twins(exercise)):
        borrowed = f"from logitlab import {twin} as {exercise.function}"
        yield f"the library's {twin}", borrowed, lambda v: not v.passed


def library_twins(exercise):
    """The library's functions that give the right answer to the exercise's first case."""
    wanted = reference_for(exercise).expected[0]
    for name in logitlab.__all__:
        if inspect.isfunction(function := getattr(logitlab, name)):
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                if same(function(*deepcopy(wanted.arguments)), wanted.value, exercise.tolerance):
                    yield name


def misjudged(exercise):
    """A line for each answer that gets the wrong verdict."""
    if all(outcome.failure for outcome in reference_for(exercise).expected):
        return [
            f"{exercise.name}: the solution does not run: {reference_for(exercise).expected[0]}"
        ]
    problems = []
    for label, source, is_right in answers(exercise):
        verdict = judge(SourceAnswer.with_book_solutions(exercise, source))
        if not is_right(verdict):
            problems.append(f"{exercise.name}: {label} was judged {verdict.name!r}: {verdict}")
    return problems


def all_misjudged():
    exercises = [exercise for topic in TOPICS for exercise in items(topic, Exercise)]
    return {exercise.name: misjudged(exercise) for exercise in exercises}
