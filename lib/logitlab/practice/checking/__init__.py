"""Judges a learner's function by how it behaves, and names the mistake."""

from logitlab.practice.checking.answers import Defined, Written
from logitlab.practice.checking.earlier import earlier_exercises
from logitlab.practice.checking.judge import judge
from logitlab.practice.checking.verdict import Verdict

__all__ = ["Defined", "Verdict", "Written", "earlier_exercises", "judge"]
