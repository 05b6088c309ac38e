"""Reads `learners.txt`, and judges its answers as the page and as a notebook would.

This file is also run in Pyodide, so it imports neither pytest nor other test files.
"""

import logitlab
from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import fresh_namespace, remember_lines
from logitlab.practice.exercises import FunctionAnswer, SourceAnswer, earlier_exercises, judge


def answers(text):
    """(exercise, the name of its verdict, source)."""
    for line in text.splitlines():
        if line.startswith("## "):
            exercise = find_exercise(line[3:])
        elif not line.startswith("#"):
            name, _, body = line.partition(": ")
            yield exercise, name, with_body(exercise, *body.split(" ⏎ "))


def with_body(exercise, *lines):
    return "\n    ".join([exercise.solution.partition("\n")[0], *lines])


def in_notebook(exercise, source, saved=None):
    """The answer as a notebook holds it, under a cell for each of the earlier ones."""
    imported = {name: getattr(logitlab, name) for name in exercise.allowed}
    if saved is None:
        saved = {item.name: item.solution for item in earlier_exercises(exercise)}
        imported |= {
            n: getattr(logitlab, n) for e in earlier_exercises(exercise) for n in e.allowed
        }
    with fresh_namespace() as namespace:
        namespace.update(imported)
        for cell, text in [*saved.items(), ("answer", source)]:
            remember_lines(text, f"<cell {cell}>")
            exec(compile(text, f"<cell {cell}>", "exec"), namespace)
    return FunctionAnswer(exercise, namespace[exercise.function])


def misjudged(text, form=SourceAnswer.with_book_solutions):
    verdicts = [(name, source, judge(form(item, source))) for item, name, source in answers(text)]
    return [
        f"{source}\nis {v.name}, not {name}: {v}" for name, source, v in verdicts if v.name != name
    ]
