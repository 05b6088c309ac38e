"""The two forms of an answer: source from the page's editor, or a function from a notebook."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import logitlab
from logitlab.practice.cells.rewriter import rewrite
from logitlab.practice.cells.sandbox import fresh_namespace, remember_lines
from logitlab.practice.cells.syntax import functions_in
from logitlab.practice.exercises.earlier import Functions, earlier_exercises
from logitlab.practice.exercises.program import program_of
from logitlab.practice.exercises.tracing import HOOKS
from logitlab.practice.items import Exercise


@dataclass(frozen=True)
class SourceAnswer:
    """Source text. `saved` holds the learner's source for other exercises, by name."""

    exercise: Exercise
    source: str
    saved: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def with_book_solutions(cls, exercise: Exercise, source: str) -> "SourceAnswer":
        """An answer that builds on the book's own solutions to the earlier exercises."""
        return cls(exercise, source, {e.name: e.solution for e in earlier_exercises(exercise)})

    @contextmanager
    def namespace(self, earlier: Functions) -> Iterator[dict[str, Any]]:
        with fresh_namespace() as names:
            names.update({name: getattr(logitlab, name) for name in self.exercise.allowed})
            names.update(earlier)
            yield names

    def load(self, namespace: dict[str, Any]) -> object:
        """Run the source, and return what has the function's name."""
        filename = f"<{self.exercise.name}>"
        remember_lines(self.source, filename)
        tree = rewrite(ast.parse(self.source, filename), namespace, HOOKS)
        exec(compile(tree, filename, "exec", dont_inherit=True), namespace)
        return namespace.get(self.exercise.function)

    def answer_to(self, exercise: Exercise) -> "SourceAnswer | None":
        source = self.saved.get(exercise.name)
        return None if source is None else SourceAnswer(exercise, source, self.saved)


@dataclass(frozen=True)
class FunctionAnswer:
    """A function that a notebook has defined. It finds earlier answers in that notebook."""

    exercise: Exercise
    function: Callable[..., Any]

    @contextmanager
    def namespace(self, earlier: Functions) -> Iterator[dict[str, Any]]:
        """The notebook's own names, with `earlier` in place for the time being."""
        names = globals_of(self.function)
        before = {name: names[name] for name in earlier if name in names}
        names.update(earlier)
        try:
            yield names
        finally:
            for name in earlier:
                names.pop(name, None)
            names.update(before)

    def load(self, namespace: dict[str, Any]) -> object:
        return self.function

    def answer_to(self, exercise: Exercise) -> "FunctionAnswer | None":
        function = globals_of(self.function).get(exercise.function)
        return None if function is None else FunctionAnswer(exercise, function)

    @cached_property
    def source(self) -> str:
        return program_of(self.exercise, self.function)


Answer = SourceAnswer | FunctionAnswer


def is_starter(answer: Answer) -> bool:
    """Whether the functions are still those of the starter, give or take comments and spaces."""
    starter = functions_in(answer.exercise.starter)
    return functions_in(answer.source) == starter if starter else not answer.source.strip()


def globals_of(function: object) -> dict[str, Any]:
    return getattr(function, "__globals__", {})
