"""Judges a learner's function by how it behaves, and names the mistake."""

from logitlab.practice.exercises.answers import FunctionAnswer, SourceAnswer
from logitlab.practice.exercises.earlier import earlier_exercises
from logitlab.practice.exercises.judge import judge
from logitlab.practice.exercises.verdicts import CodeVerdict

__all__ = ["CodeVerdict", "FunctionAnswer", "SourceAnswer", "earlier_exercises", "judge"]
