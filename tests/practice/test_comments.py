"""Comments and docstrings never change a verdict, or what a cell shows."""

from dataclasses import replace

import pytest

from logitlab.practice import find_exercise
from logitlab.practice.cells.bridge import run_cells
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.items import Exercise, Mistake
from tests.practice.matrix import TOPICS, edited, items

LOG_ODDS = find_exercise("sigmoid-log-odds")
NOISE = "no svd, pinv or lstsq needed; pass ... 1e-9 ** setattr"


def verdict_on(exercise, source):
    verdict = judge(SourceAnswer.with_book_solutions(exercise, source))
    return verdict.name, verdict.message


@pytest.mark.parametrize("remark", [f"# {NOISE}", f'"""{NOISE}"""'])
def test_a_remark_does_not_cost_an_answer_its_diagnosis(remark):
    source = "def my_logit(p):\n    {}\n    return np.log(p / (2 - p))"
    plain = verdict_on(LOG_ODDS, source.format(""))
    assert plain[0] == "one-edit"
    assert verdict_on(LOG_ODDS, source.format(remark)) == plain


@pytest.mark.parametrize("topic", TOPICS)
def test_a_comment_on_every_line_changes_no_verdict(topic):
    for exercise in items(topic, Exercise):
        for source in (exercise.starter, edited(exercise, exercise.mistakes[0].source)):
            noisy = "\n".join(f"{line}  # {NOISE}" for line in source.splitlines())
            assert verdict_on(exercise, noisy) == verdict_on(exercise, source), noisy


def test_a_mistake_is_not_seen_in_a_docstring():
    source = "def my_logit(p):\n    {}\n    return 0 * p"
    mistake = Mistake("floored", "Floored.", source.format("p // 1"), written="//")
    exercise = replace(LOG_ODDS, mistakes=[mistake])
    assert verdict_on(exercise, mistake.source)[0] == "floored"
    assert verdict_on(exercise, source.format('"""Not p // 1."""'))[0] == "zero"


def test_a_starter_is_not_blank_because_of_a_comment():
    starter = "def my_logit(p):\n    return np.log(p)  # make it pass..."
    assert (
        "an input on which it goes wrong"
        in verdict_on(replace(LOG_ODDS, starter=starter), starter)[1]
    )


def test_an_error_lists_only_the_arrays_that_its_line_uses():
    source = "def my_logit(p):\n    q, r = np.ones(9), np.ones(8)\n    return p @ q  # not r"
    _, message = verdict_on(LOG_ODDS, source)
    assert "`q` (9,)" in message and "`r`" not in message


@pytest.mark.parametrize(
    ("source", "printed"),
    [("1 + 1;  # quiet", ""), ("1 + 1  # shown;", "2"), ("('é', 2) ;", ""), ("a = 1; a", "1")],
)
def test_only_a_real_semicolon_hides_a_cells_value(source, printed):
    assert next(run_cells([source]))["printed"] == printed
