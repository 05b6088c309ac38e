"""The kernel's side of practice in Jupyter. tests/browser has the views' side."""

import pytest

from logitlab import lessons
from logitlab.notebook import check, checking, derive, exercise, journal, problem, quiz
from logitlab.practice.derivations import Derivation
from logitlab.practice.items import Exercise, Quiz
from logitlab.practice.problems import find_problem
from tests.practice.matrix import items

pytestmark = pytest.mark.usefixtures("notebook_folder")

EXERCISE = items("sigmoid", Exercise)[0]
SLOPE = "sigmoid-slope"


def ask(widget, call, **keywords):
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"id": 1, "call": call, "keywords": keywords}, [])
    return replies[0]


def test_hints_open_one_at_a_time_and_the_solution_can_be_left_out():
    whole, bare = exercise(EXERCISE.name), exercise(EXERCISE.name, solution=False)
    assert whole.markup.partition("</details>")[0].count("<details ") == len(EXERCISE.hints)
    assert ">Solution<" in whole.markup and ">Solution<" in whole.static()
    assert ">Solution<" not in bare.markup + bare.static()


def test_check_reports_without_raising_and_keeps_text_as_text(monkeypatch):
    def broken(*arguments):
        raise ValueError("<img src=x>")

    shown = []
    monkeypatch.setattr(checking, "display", shown.append)
    check(EXERCISE.name, broken)
    assert "ValueError: <img src=x>" in repr(shown[0])
    assert "&lt;img src=x&gt;" in shown[0]._repr_html_()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=EXERCISE.name):
        exercise("sigmoid-no-such")


def test_a_questions_text_has_every_option_and_folds_the_answer():
    for item in items("sigmoid", Quiz):
        shown, _, folded = quiz(item.name).static().partition("<details>")
        for option in item.options:
            assert option.text in shown
            assert option.explanation not in shown
            assert (option.explanation in folded) == option.right


def test_a_derivation_answers_calls_and_says_what_is_wrong_with_a_bad_one():
    widget = derive(SLOPE)
    assert ask(widget, "judge", stage="slope", lines=["p(1-p)"])["result"]["name"] == "finished"
    reply = ask(widget, "judge", stage="other", lines=["p(1-p)"])
    assert reply == {"id": 1, "error": f"{SLOPE} has no stage called 'other'."}


def test_a_card_gets_its_reply_even_if_the_kernel_is_interrupted():
    def interrupted(name):
        raise KeyboardInterrupt

    widget, replies = derive(SLOPE), []
    widget._calls["judge"], widget.send = interrupted, replies.append
    with pytest.raises(KeyboardInterrupt):
        widget._on_message(widget, {"id": 1, "call": "judge", "keywords": {}}, [])
    assert replies == [{"id": 1, "error": "The kernel could not answer."}]


def test_two_cells_for_one_task_lose_nothing():
    first, second = derive(SLOPE), derive(SLOPE)
    first.draft = {"code": "a"}
    first.draft = {"code": "ab"}
    second.draft = {"code": "c"}
    assert derive(SLOPE).draft == {"code": "c", "earlier": ("ab",)}


def test_a_handout_without_solutions_holds_no_line_of_the_route():
    route = lessons.find(SLOPE, Derivation).stages[0].route
    whole, bare = derive(SLOPE), derive(SLOPE, solution=False)
    assert all(step.line in whole.markup and step.line not in bare.markup for step in route)
    assert "ll-solution" not in bare.markup
    assert "<details" not in bare.static()
    assert " open>" in derive(SLOPE, solution="open").markup


def test_a_problem_comes_back_with_its_numbers_and_an_unchecked_answer():
    item = find_problem("descent-share")
    seed = item.next_seed(0)
    problem(item.name).draft = {"seed": seed, "answer": "0.7"}
    journal._file.cache_clear()  # as in a new kernel
    again = problem(item.name)
    assert again.draft == {"seed": seed, "answer": "0.7"}
    assert item.pose(seed).statement in again.static()
    assert item.pose(99).statement in problem(item.name, seed=99).static()
