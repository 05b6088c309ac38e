"""The kinds of practice item, and the checkers that judge answers."""

from logitlab import lessons
from logitlab.practice.items import Exercise, Quiz


def find_exercise(name: str) -> Exercise:
    return lessons.find(name, Exercise)


def find_quiz(name: str) -> Quiz:
    return lessons.find(name, Quiz)
