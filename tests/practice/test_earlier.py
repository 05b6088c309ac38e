"""An answer may call every earlier function of its chapter, and is told when one lets it down."""

import json
import re
from pathlib import Path

import pytest

from logitlab.practice import find_exercise
from logitlab.practice.exercises import SourceAnswer, earlier_exercises, judge, tracing
from logitlab.practice.items import Exercise
from tests.practice.learners import in_notebook, with_body
from tests.practice.matrix import items

MODEL, GRADIENT, STEP = (find_exercise(f"descent-{name}") for name in ("model", "gradient", "step"))
SOLVED = {item.name: item.solution for item in (MODEL, GRADIENT)}
ENDLESS = with_body(MODEL, "while True:", "    pass")
FORMS = pytest.mark.parametrize("form", [SourceAnswer, in_notebook])


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(tracing, "MAX_SECONDS", 0)


def test_the_earlier_exercises_are_those_above_in_the_notebook():
    paths = list((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
    assert paths
    for path in paths:
        code = "\n".join("".join(c["source"]) for c in json.loads(path.read_text("utf-8"))["cells"])
        names = re.findall(r'^exercise\("([\w-]+)"', code, re.MULTILINE)
        for place, exercise in enumerate(items(path.stem.partition("-")[2], Exercise)):
            assert [e.name for e in (*earlier_exercises(exercise), exercise)] == names[: place + 1]


@FORMS
def test_an_earlier_function_that_returns_a_list_is_named(form):
    listed = with_body(GRADIENT, "return list(X.T @ (my_probabilities(w, X) - y) / len(y))")
    assert judge(form(GRADIENT, listed, {MODEL.name: MODEL.solution})).passed
    verdict = judge(form(STEP, STEP.solution, SOLVED | {GRADIENT.name: listed}))
    assert verdict.first == GRADIENT.name and "returns a list" in verdict.message


@FORMS
def test_an_earlier_function_that_loops_for_ever_is_named(form):
    verdict = judge(form(STEP, STEP.solution, SOLVED | {MODEL.name: ENDLESS}))
    assert verdict.first == MODEL.name and "never ends" in verdict.message


def test_so_is_an_endless_loop_under_an_earlier_function():
    saved = SOLVED | {MODEL.name: f"{MODEL.solution}\nwhile True:\n    pass"}
    verdict = judge(SourceAnswer(STEP, STEP.solution, saved))
    assert verdict.first == MODEL.name and "never ends" in verdict.message


@FORMS
def test_an_earlier_function_that_is_named_but_never_called_is_not_blamed(form):
    lines = "if rate < 0: my_probabilities(w, X)", "p = 1 / (1 + np.exp(-X @ w))"
    step = "return w {} rate * X.T @ (p - y) / len(y)"
    for sign, name in [("-", "passed"), ("+", "uphill")]:
        source = with_body(STEP, *lines, step.format(sign))
        assert judge(form(STEP, source, {MODEL.name: ENDLESS})).name == name


@FORMS
def test_a_wrong_answer_is_not_blamed_on_a_right_earlier_one(form):
    assert not judge(form(STEP, with_body(STEP, "return my_gradient(w, X, y)[0]"), SOLVED)).first


def test_a_check_leaves_the_notebooks_names_as_they_were():
    answer = in_notebook(STEP, STEP.solution, {GRADIENT.name: GRADIENT.solution})
    before = dict(answer.function.__globals__)
    assert judge(answer).first == MODEL.name
    assert answer.function.__globals__ == before


@FORMS
def test_a_list_that_stops_a_wrong_answer_is_traced_too(form):
    listed = with_body(GRADIENT, "return list(X.T @ (my_probabilities(w, X) - y) / len(y))")
    saved = SOLVED | {GRADIENT.name: listed}
    verdict = judge(form(STEP, with_body(STEP, "return w + rate * my_gradient(w, X, y)"), saved))
    assert verdict.first == GRADIENT.name and "returns a list" in verdict.message
    own_list = with_body(STEP, "return rate * list(my_gradient(w, X, y))")
    assert not judge(form(STEP, own_list, saved)).first
