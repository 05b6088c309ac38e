"""Each goal is ticked exactly when its reading, set against its task, says that it should be."""

import itertools
import math
import random
import re

import numpy as np
import pytest

from logitlab import gradient_descent
from logitlab.explorers import find_explorer
from logitlab.explorers.drawing import beside
from logitlab.lessons.descent.explorers import FIVE_X, FIVE_Y
from logitlab.lessons.text.explorers import SENTENCES
from tests.contents import EXPLORERS, stops

MOST_SETTINGS = 400
# Written from the tasks. Each takes the numbers in a reading, in order.
MEETS_THE_TASK = {
    "linear-bowl-bottom": lambda error: error < 0.18,
    "linear-far-point-break": lambda wrong: wrong >= 6,
    "sigmoid-curve-fit": lambda miss: miss <= 0.1,
    "sigmoid-scales-nine": lambda odds, _: abs(odds - 9) < 0.05,
    "sigmoid-boundary-recall": lambda missed, alarms: missed == 0 and alarms <= 12,
    "likelihood-barrel-guess": lambda miss: miss <= 0.05,
    "likelihood-sweep-peak": lambda height: height == 100,
    "likelihood-sweep-sharpen": lambda ratio: ratio > 100,
    "likelihood-many-fit": lambda total: total > -30,
    "loss-one-case-dear": lambda cost: cost > 5,
    "loss-one-case-shrug": lambda _, one, __, zero: one == zero,
    "loss-surfaces-trap": lambda height: height > 0.22,
    "loss-slice-hump": lambda rise: rise > 0.1,
    "loss-by-hand-low": lambda loss: loss < 0.45,
    "descent-chain-flat": lambda middle, whole: middle < 0.02 and whole > 1.5,
    "descent-flights-equal": lambda colder, warmer: colder == warmer,
    "descent-flights-divide": lambda a, of, b, among: a == of and b / among < 0.2,
    "descent-pulls-balance": lambda length: length < 0.1,
    "descent-steps-quick": lambda start, _, highest: start > 2 and highest < 0.49,
    "descent-steps-bounce": lambda _, *losses: len(set(losses)) == 2,
    "decisions-threshold-cheap": lambda _, cost: cost < 580,
    "decisions-calibration-mend": lambda gap: gap < 0.03,
    "newton-race-tune": lambda gap: gap < 0.001,
    "newton-resample-halve": lambda ratio, _: ratio == 0.5,
    "separation-drag-steep": lambda weight: weight > 3,
    "separation-degree-tame": lambda loss: loss < 0.41,
    "softmax-regions-undecided": lambda least: least >= 0.2,
    "text-corner-zero": lambda _, weight: weight == 0,
    "text-penalties-few": lambda _, kept: 5 <= kept <= 10,
    "network-by-hand-solve": lambda worst: worst > 0.8,
    "network-training-stuck": lambda loss: 0.1 < loss < round(math.log(2), 3),
}
# These give no measurement, and say what to do first.
NOT_YET = re.compile(r"Go back|Put |Raise the|still shut|no best weight")


def settings_of(explorer, goal):
    """Every setting, where there are few; else a sample, half of it close around the answer."""
    names, choices = zip(*((c.name, stops(c)) for c in explorer.controls), strict=True)
    if math.prod(map(len, choices)) <= 4 * MOST_SETTINGS:
        return [dict(zip(names, all, strict=True)) for all in itertools.product(*choices)]
    rng, answer = random.Random(0), explorer.settings(goal.answer)
    places = [values.index(answer[name]) for name, values in zip(names, choices, strict=True)]
    near = [values[max(at - 6, 0) : at + 7] for at, values in zip(places, choices, strict=True)]
    sample = [map(rng.choice, among) for among in [choices, near] * (MOST_SETTINGS // 2)]
    return [answer, *(dict(zip(names, values, strict=True)) for values in sample)]


def numbers_in(reading):
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?", reading)
    return [float(text.replace("−", "-").replace(",", "")) for text in found]


@pytest.mark.parametrize(
    ("explorer", "goal"), [pytest.param(e, g, id=g.name) for e in EXPLORERS for g in e.goals]
)
def test_the_tick_agrees_with_the_reading(explorer, goal):
    verdicts = {}
    for settings in settings_of(explorer, goal):
        reached, reading = goal.judge(**settings)
        assert verdicts.setdefault(reading, reached) == reached, reading
        if NOT_YET.search(reading):
            assert not reached
        elif goal.name in MEETS_THE_TASK:
            assert reached == MEETS_THE_TASK[goal.name](*numbers_in(reading)), (settings, reading)
    assert set(verdicts.values()) == {True, False}


@pytest.mark.parametrize(
    ("value", "text"), [(0.17996, "0.17996"), (0.1804, "0.1804"), (0.18, "0.180"), (0.2, "0.200")]
)
def test_a_reading_is_never_rounded_onto_its_limit(value, text):
    assert beside(value, 0.18, 3) == text


@pytest.mark.parametrize("start", [(-3, -2), (5, 6), (0.6, 1.1)])
def test_never_settles_means_never(start):
    explorer = find_explorer("descent-steps")
    for rate in explorer.controls[1].rungs:
        reached, reading = explorer.goals[1].judge(*start, rate, step=0)
        run = gradient_descent(FIVE_X, FIVE_Y, rate, 1500, 1e-4, start)
        assert reached == (not run.converged) == ("oscillates" in reading)
        if "falling" in reading:
            assert np.all(np.diff(run.losses[50:61]) < 0)
    assert "falling" in explorer.goals[1].judge(-3, -2, 0.1, step=0)[1]


def test_the_terms_shown_for_a_sentence_add_up_to_the_score_shown():
    explorer = find_explorer("text-sentence")
    for sentence, read in itertools.product(SENTENCES, range(6)):
        scene = explorer.draw(sentence=sentence, read=read)
        *terms, _ = numbers_in(scene.equation.replace("− ", "−"))
        assert sum(terms) == pytest.approx(numbers_in(scene.sentence)[0], abs=1e-9)
