"""The two forms of an answer: source from the page's editor, or a function from a notebook."""

import ast
import dis
import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

import logitlab
from logitlab.practice.cells.rewriter import rewrite
from logitlab.practice.cells.sandbox import fresh_namespace, remember_lines
from logitlab.practice.cells.syntax import functions_in
from logitlab.practice.exercises.earlier import Functions, earlier_exercises
from logitlab.practice.exercises.tracing import HOOKS
from logitlab.practice.items import Exercise

# The second is used in the body of a class.
GLOBAL_READS = ("LOAD_GLOBAL", "LOAD_NAME")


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
        allowed = {name: getattr(logitlab, name) for name in self.exercise.allowed}
        yield fresh_namespace() | allowed | dict(earlier)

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

    @property
    def source(self) -> str:
        """The function and the helpers that it calls, as far as Python has their text."""
        texts = []
        for function in self._own_functions():
            with suppress(OSError):
                texts.append(dedent(inspect.getsource(function)))
        return "\n".join(texts)

    def _own_functions(self) -> list[FunctionType]:
        earlier = {exercise.function for exercise in earlier_exercises(self.exercise)}
        found = [self.function] if isinstance(self.function, FunctionType) else []
        for function in found:  # grows as helpers turn up
            for name in sorted(global_names(function.__code__) - earlier):
                helper: Any = function.__globals__.get(name)
                own = isinstance(helper, FunctionType) and helper.__module__ == "__main__"
                if own and helper not in found:
                    found.append(helper)
        return found


Answer = SourceAnswer | FunctionAnswer


def is_starter(answer: Answer) -> bool:
    """Whether the functions are still those of the starter, give or take comments and spaces."""
    starter = functions_in(answer.exercise.starter)
    return functions_in(answer.source) == starter if starter else not answer.source.strip()


def globals_of(function: object) -> dict[str, Any]:
    return getattr(function, "__globals__", {})


def global_names(code: CodeType) -> set[str]:
    """The global names that code reads. The `norm` of `np.linalg.norm` is not one."""
    reads = (one for one in dis.get_instructions(code) if one.opname in GLOBAL_READS)
    inner = (global_names(one) for one in code.co_consts if isinstance(one, CodeType))
    return {one.argval for one in reads}.union(*inner)
