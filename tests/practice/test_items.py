"""Holds every chapter's exercises and quizzes to the same standard. `-k sigmoid` picks one."""

import ast
from collections import Counter

import pytest

from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.items import Exercise, Quiz
from tests.practice.matrix import TOPICS, items, misjudged


@pytest.mark.parametrize("topic", TOPICS)
def test_every_listed_answer_gets_its_verdict(topic):
    problems = [line for exercise in items(topic, Exercise) for line in misjudged(exercise)]
    assert not problems, "\n\n".join(problems)


@pytest.mark.parametrize("topic", TOPICS)
def test_exercises_are_complete(topic):
    for exercise in items(topic, Exercise):
        name = exercise.name
        assert name.startswith(f"{topic}-")
        assert exercise.function.startswith("my_"), name
        assert exercise.statement and exercise.explanation and exercise.hints, name
        right = {ast.dump(ast.parse(s)) for s in (exercise.solution, *exercise.alternatives)}
        assert len(right) >= 3, f"{name} needs two alternatives that differ from the solution"
        assert len(exercise.cases()) >= 3, f"{name} needs at least three cases"
        assert exercise.mistakes, name
        assert len({m.name for m in exercise.mistakes}) == len(exercise.mistakes), name
        assert len({m.message for m in exercise.mistakes}) == len(exercise.mistakes), name
        for outcome in reference_for(exercise).expected:
            assert outcome.library <= set(exercise.allowed) or any(
                map(callable, outcome.arguments)
            ), f"{name}: the solution calls {outcome.library}, which `allowed` must list"
            if outcome.failure:
                assert "raise" in exercise.solution, f"{name}: {outcome.failure.traceback}"


@pytest.mark.parametrize("topic", TOPICS)
def test_quizzes_have_one_right_option_and_explain_each(topic):
    for quiz in items(topic, Quiz):
        assert quiz.name.startswith(f"{topic}-")
        assert sum(option.right for option in quiz.options) == 1, quiz.name
        assert len({option.name for option in quiz.options}) == len(quiz.options) >= 3, quiz.name
        explanations = {option.explanation.strip() for option in quiz.options} - {""}
        assert len(explanations) == len(quiz.options), quiz.name
        assert quiz.misconception, quiz.name


def blind_scores(quizzes):
    """How many questions each way of guessing without reading would get right."""
    scores = Counter()
    for quiz in quizzes:
        place = [option.right for option in quiz.options].index(True)
        lengths = [len(option.text) for option in quiz.options]
        scores[f"option {place + 1}"] += 1
        scores["the last option"] += place == len(lengths) - 1
        for guess, length in (("the longest", max(lengths)), ("the shortest", min(lengths))):
            scores[guess] += (lengths[place] == length) / lengths.count(length)
    return scores


@pytest.mark.parametrize("topic", TOPICS)
def test_no_blind_guess_gets_over_half_of_a_chapter(topic):
    quizzes = items(topic, Quiz)
    for guess, score in blind_scores(quizzes).items():
        assert score <= max(len(quizzes) / 2, 1), f"{guess} is right {score:g} of {len(quizzes)}"


def test_no_blind_guess_does_much_better_than_chance_over_the_book():
    quizzes = [quiz for topic in TOPICS for quiz in items(topic, Quiz)]
    chance = sum(1 / len(quiz.options) for quiz in quizzes)
    for guess, score in blind_scores(quizzes).items():
        assert score <= 1.4 * chance + 1, f"{guess} is right {score:g} of {len(quizzes)}"
