"""Right answers with one slip each: none that is wrong may pass, or be told something false.

The truth comes from inputs that the checker has never seen.
"""

import ast
import random
from dataclasses import replace

import numpy as np
import pytest

from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import EndlessLoop
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.exercises.edits import edits
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise
from tests.practice.claims import Facts, false_claims, run
from tests.practice.matrix import TOPICS, items

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::SyntaxWarning")
PER_PROGRAM = 4


def mutants(source):
    tree, found = ast.parse(source), []
    for edit in edits(tree):
        with edit.applied():
            found.append(ast.unparse(tree))
    return list(dict.fromkeys(found))


def unseen_inputs(exercise):
    rng = np.random.default_rng(2024)
    return [exercise.draw(rng) for _ in range(exercise.draws)]


def sources_behind(exercise, verdict):
    name, told = (
        verdict.name,
        [m for m in exercise.mistakes if verdict.message.startswith(m.message)],
    )
    named = [s for m in told for s in (m.source, *m.variants)]
    return named + [s for a, b, s in reference_for(exercise).pairs if f"{a.name}+{b.name}" == name]


def agree(ours, theirs):
    sound = [pair for pair in zip(ours, theirs, strict=True) if pair[0].finite and pair[1].finite]
    return all(same(a.value, b.value, 1e-4) for a, b in sound)


def faults_of(verdict, facts):
    if verdict.passed:
        return [] if facts.is_right(facts.source) else ["It passed."]
    if behind := sources_behind(facts.exercise, verdict):
        others = (run(facts.exercise, other, facts.inputs) for other in behind)
        return [] if any(agree(facts.actual, other) for other in others) else [verdict.message]
    return false_claims(verdict, facts)


def problems(exercise, per_program):
    unseen = unseen_inputs(exercise)
    expected = run(exercise, exercise.solution, unseen)
    for source in (exercise.solution, *exercise.alternatives):
        if not Facts(exercise, source, unseen, expected).is_right(source):
            yield f"The right answers disagree:\n{source}"
        every = mutants(source)
        for mutant in random.Random(0).sample(every, min(per_program, len(every))):
            try:
                facts = Facts(exercise, mutant, unseen, expected)
            except SyntaxError:  # a `break` has left its loop
                continue
            if any(one.failure and one.failure.type is EndlessLoop for one in facts.actual):
                continue
            verdict = judge(SourceAnswer.with_book_solutions(exercise, mutant))
            for fault in faults_of(verdict, facts):
                yield f"{mutant}\nwas told: {verdict.message}\nFalse or unchecked: {fault}"


@pytest.mark.parametrize("topic", TOPICS)
def test_no_mutant_is_accepted_or_misdiagnosed(topic):
    exercises = [exercise for exercise in items(topic, Exercise) if exercise.draw]
    found = [line for exercise in exercises for line in problems(exercise, PER_PROGRAM)]
    assert not found, "\n\n".join(found)


@pytest.mark.parametrize(
    "lie",
    [
        "One different operator in `1 - p` would make your function right.",
        "One change of sign in `np.log(p * (1 - p))` would make your function right.",
        "The rest can stay: with another value in place of `p`, your function is right.",
        "Your code raised an error.",
        "Your answer is always 2 times the right one.",
        "Changing the values in `p` never made a difference to your result, though it should.",
        "Wherever your answer was wrong, it was too high.",
        "A sentence that no test knows.",
    ],
)
def test_a_false_or_unknown_claim_is_noticed(lie):
    exercise = find_exercise("sigmoid-log-odds")
    source, unseen = "def my_logit(p):\n    return np.log(p * (1 - p))", unseen_inputs(exercise)
    facts = Facts(exercise, source, unseen, run(exercise, exercise.solution, unseen))
    verdict = judge(SourceAnswer(exercise, source))
    truth = "One different operator in `p * (1 - p)` would make your function right."
    assert false_claims(replace(verdict, message=truth), facts) == []
    assert false_claims(replace(verdict, message=f"{truth} {lie}"), facts) == [lie]
