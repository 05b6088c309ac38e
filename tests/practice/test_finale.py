"""The last exercise of Part I draws what the learner's own function found."""

from logitlab.lessons.descent.exercises import FIT
from logitlab.practice.exercises import SourceAnswer, judge


def test_the_chain_of_descent_exercises_fits_the_challenger_flights():
    verdict = judge(SourceAnswer.with_book_solutions(FIT, FIT.solution))
    assert verdict.scene.equation == "p = σ(15.0429 − 0.2322 × °F)"


def test_the_descent_finale_shows_the_learners_numbers_and_not_the_books():
    assert FIT.finale(lambda x, y: [1, -2]).equation == "p = σ(1.0000 − 2.0000 × °F)"
