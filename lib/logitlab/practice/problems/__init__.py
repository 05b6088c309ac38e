"""Pencil problems: a numeric answer, fresh numbers from a seed, and known slips."""

from logitlab import lessons
from logitlab.practice.problems.items import Part, Posed, Problem, Slip, problem
from logitlab.practice.problems.judging import Marking, judge

__all__ = ["Marking", "Part", "Posed", "Problem", "Slip", "find_problem", "judge", "problem"]


def find_problem(name: str) -> Problem:
    return lessons.find(name, Problem)
