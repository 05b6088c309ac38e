"""The kernel's side of a derivation task. tests/browser/test_derivations.py has the view's."""

import pytest

from logitlab import lessons
from logitlab.notebook import derive, journal
from logitlab.practice.derivations import Derivation

NAME = "sigmoid-slope"


@pytest.fixture(autouse=True)
def fresh_record():
    journal._kept.cache_clear()
    yield
    journal._kept.cache_clear()


def test_it_answers_calls_and_says_what_is_wrong_with_a_bad_one(monkeypatch):
    widget, replies = derive(NAME), []
    monkeypatch.setattr(widget, "send", replies.append)
    for stage in ("slope", "other"):
        keywords = {"stage": stage, "lines": ["p(1-p)"]}
        widget._handle_custom_msg({"id": stage, "call": "judge", "keywords": keywords}, [])
    assert replies[0]["result"]["name"] == "finished"
    assert replies[1] == {"id": "other", "error": f"{NAME} has no stage called 'other'."}


def test_two_cells_for_one_task_lose_nothing():
    first, second = derive(NAME), derive(NAME)
    first.draft = {"code": "a"}
    first.draft = {"code": "ab"}
    second.draft = {"code": "c"}
    assert derive(NAME).draft == {"code": "c", "earlier": ["ab"]}


def test_a_handout_without_solutions_holds_no_line_of_the_route():
    route = lessons.find(NAME, Derivation).stages[0].route
    with_it, without = derive(NAME).markup, derive(NAME, solution=False).markup
    assert all(step.line in with_it and step.line not in without for step in route)
    assert "ll-solution" not in without
    assert " open>" in derive(NAME, solution="open").markup
