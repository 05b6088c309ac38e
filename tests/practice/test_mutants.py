"""Right answers with one slip each: none that is wrong may pass, or be told something false.

The truth comes from inputs that the checker has never seen.
"""

import ast
import random

import numpy as np
import pytest

from logitlab.practice.cells.sandbox import EndlessLoop
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.exercises.edits import edits
from logitlab.practice.exercises.outcome import call, faults
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.tracing import wrapped
from logitlab.practice.exercises.values import same
from logitlab.practice.items import Exercise
from tests.practice.matrix import TOPICS, items

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
PER_PROGRAM = 4
CLAIMS = {
    "sign": lambda ours, right, _: same(ours, -right, 1e-5),
    "complement": lambda ours, right, _: same(ours, 1 - right, 1e-5),
    "reversed": lambda ours, right, _: same(ours, right[::-1], 1e-5),
    "factor": lambda ours, right, told: same(ours, right * float(told.split()[4]), 1e-3),
    "zero": lambda ours, *_: not ours.any(),
}


def mutants(source):
    tree, found = ast.parse(source), []
    for edit in edits(tree):
        with edit.applied():
            found.append(ast.unparse(tree))
    return list(dict.fromkeys(found))


def run(exercise, source, inputs):
    function = reference_for(exercise).function(source)
    with wrapped(vars(np)), np.errstate(all="ignore"):
        return [call(function, arguments, 50_000) for arguments in inputs]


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


def problems(exercise, per_program):
    rng = np.random.default_rng(2024)
    unseen = [exercise.draw(rng) for _ in range(exercise.draws)]
    wanted = run(exercise, exercise.solution, unseen)
    for source in (exercise.solution, *exercise.alternatives):
        if any(map(faults, [exercise] * len(unseen), run(exercise, source, unseen), wanted)):
            yield f"The right answers disagree:\n{source}"
        every = mutants(source)
        for mutant in random.Random(0).sample(every, min(per_program, len(every))):
            try:
                ours = run(exercise, mutant, unseen)
            except SyntaxError:  # a `break` has left its loop
                continue
            if any(outcome.failure and outcome.failure.type is EndlessLoop for outcome in ours):
                continue
            verdict, pairs = (
                judge(SourceAnswer.with_book_solutions(exercise, mutant)),
                zip(ours, wanted, strict=True),
            )
            if verdict.passed:
                true = not any(faults(exercise, *pair) for pair in pairs)
            elif behind := sources_behind(exercise, verdict):
                true = any(agree(ours, run(exercise, other, unseen)) for other in behind)
            else:
                claim = CLAIMS.get(verdict.name, lambda *_: True)
                true = all(
                    claim(a.numbers, b.numbers, verdict.message) for a, b in pairs if a.finite
                )
            if not true:
                yield f"{mutant}\nwas told: {verdict.headline} {verdict.message}"


@pytest.mark.parametrize("topic", TOPICS)
def test_no_mutant_is_accepted_or_misdiagnosed(topic):
    exercises = [exercise for exercise in items(topic, Exercise) if exercise.draw]
    found = [line for exercise in exercises for line in problems(exercise, PER_PROGRAM)]
    assert not found, "\n\n".join(found)
