"""Judges a learner's function by how it behaves, and names the mistake."""

from logitlab.practice.exercises.answers import Defined, Written
from logitlab.practice.exercises.earlier import earlier_exercises
from logitlab.practice.exercises.judge import judge
from logitlab.practice.exercises.verdict import Verdict

__all__ = ["Defined", "Verdict", "Written", "earlier_exercises", "judge"]
