"""Exercises and quizzes as Jupyter receives them."""

import pytest

from logitlab.notebook import check, exercise, exercises, quiz
from logitlab.practice.items import Exercise, Quiz
from tests.practice.matrix import items

EXERCISE = items("sigmoid", Exercise)[0]
QUIZZES = items("sigmoid", Quiz)


def test_hints_open_one_at_a_time_and_the_solution_can_be_left_out():
    html = exercise(EXERCISE.name)._repr_html_()
    assert html.partition("</details>")[0].count("<details ") == len(EXERCISE.hints)
    assert ">Solution<" in html
    assert ">Solution<" not in exercise(EXERCISE.name, solution=False)._repr_html_()


def test_check_reports_without_raising_and_keeps_text_as_text(monkeypatch):
    def broken(*arguments):
        raise ValueError("<img src=x>")

    shown = []
    monkeypatch.setattr(exercises, "display", shown.append)
    check(EXERCISE.name, broken)
    assert "ValueError: <img src=x>" in repr(shown[0])
    assert "&lt;img src=x&gt;" in shown[0]._repr_html_()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=EXERCISE.name):
        exercise("sigmoid-no-such")


def test_each_option_is_explained_and_no_prediction_is_marked_wrong():
    for item in QUIZZES:
        widget, told = quiz(item.name), set()
        for option in item.options:
            widget.buttons[option.name].click()
            told.add(widget.feedback.value)
            wrong = not (option.right or item.prediction)
            assert ("Not quite." in widget.feedback.value) == wrong
        assert len(told) == len(item.options)
