"""Learns about a wrong answer by running it again: on altered inputs, or with one small edit.

What comes of an experiment is told only once it has held on every input.
"""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from copy import copy, deepcopy
from functools import partial
from typing import Any

import numpy as np

from logitlab.practice.cells.sandbox import attempt
from logitlab.practice.exercises.answers import globals_of, meddles, parse
from logitlab.practice.exercises.edits import edits, holes, is_fixed, tiny_numbers
from logitlab.practice.exercises.outcome import Arguments, Outcome, call, faults, right_value
from logitlab.practice.exercises.steps import Steps
from logitlab.practice.exercises.trial import ENOUGH, Trial, contained
from logitlab.practice.exercises.values import same
from logitlab.practice.exercises.verdict import Diagnosis
from logitlab.practice.exercises.watch import POWER, WatchPowers, watched_power

# In the units of `Sightings.effort`, for each experiment. It keeps a check quick in the browser.
BUDGET = 9_000
COST_OF_A_CALL = 25
MOST_NODES = 600
HOLE = "__hole__"
INTEGERS = (
    "Your function goes wrong when `{0}` holds integers, and is right when the same numbers are "
    "floats. An array made like `{0}` then holds integers too, and cuts off every fraction: make "
    "yours with `np.zeros`, or with `dtype=float`."
)
HIDES_A_ZERO = (
    "Such a patch hides a 0, and gives a wrong answer in its place. Use a form that needs none."
)
NEEDLESS = "With 0 in place of every tiny number, your function is right."
NUMBER = "Changing `{}` made no difference to your result on any input, though it should."
ARRAY = "Changing the values in `{}` never made a difference to your result, though it should."
ROWS = [
    (slice(-1), "Only the last row of `{}` makes any difference to your result."),
    (slice(1, None), "Only the first row of `{}` makes any difference to your result."),
    (slice(1), "The first row of `{}` makes no difference to your result, though it should."),
    (slice(-1, None), "The last row of `{}` makes no difference to your result, though it should."),
]


class Spent(Exception):
    pass


class Experiments:
    def __init__(self, trial: Trial, case: int) -> None:
        self.trial, self.case, self.exercise = trial, case, trial.answer.exercise
        self.source, self.left = trial.answer.source, 0

    def ignored(self) -> Diagnosis | None:
        """An argument, or some rows, that matter to the solution and never to the answer."""
        return self._run(self._ignored) if all(o.finite for o in self.trial.outcomes) else None

    def epsilon(self) -> Diagnosis | None:
        """A tiny constant that spoils the result."""
        return self._run(self._epsilon)

    def repair(self) -> Diagnosis | None:
        """A place in the code where one edit makes the answer right."""
        if re.search("lstsq|pinv|svd", self.source):  # given an infinity, they may never return
            return None
        return self._run(self._repair) or self._run(self._graft)

    def integers(self) -> Diagnosis | None:
        """Whether every wrong result comes right when the same numbers are given as floats."""
        return self._run(self._integers)

    def _run(self, experiment: Callable[[], Diagnosis | None]) -> Diagnosis | None:
        found, self.left = None, BUDGET
        if self.trial.complete and not meddles(self.source):
            # One that fails, or spends its budget, has nothing to tell.
            with contained(self.trial.answer, self.trial.earlier), attempt():
                found = experiment()
        return found

    def _call(self, function: Callable[..., Any], arguments: Arguments) -> Outcome:
        if self.left <= 0:
            raise Spent
        outcome = call(function, arguments, 4 * max(o.effort for o in self.trial.outcomes) + 500)
        self.left -= outcome.effort + COST_OF_A_CALL
        return outcome

    def _ignored(self) -> Diagnosis | None:
        names = self.trial.book.parameters
        for place, name in enumerate(names):
            if self._is_deaf(place, slice(None)):
                single = np.ndim(self.trial.book.inputs[0][place]) == 0
                return Diagnosis("ignored-argument", (NUMBER if single else ARRAY).format(name))
        for rows, message in ROWS:
            for place, name in reversed(list(enumerate(names))):
                first = self.trial.book.inputs[0][place]
                if isinstance(first, np.ndarray) and self._is_deaf(place, rows):
                    unit = "row" if first.ndim > 1 else "entry"
                    return Diagnosis("ignored-rows", message.replace("row", unit).format(name))
        return None

    def _is_deaf(self, place: int, rows: slice) -> bool:
        altered = []
        for ours, wanted in self.trial.pairs:
            for value in _others(ours.arguments[place], rows):
                arguments = _replaced(ours.arguments, place, value)
                after = self._call(self.trial.function, arguments)
                if not after.failure and not same(after.value, ours.value, 1e-12, tiny=True):
                    return False
                if not after.failure:
                    altered.append((arguments, wanted))
        heard = 0
        for arguments, wanted in altered:
            after = self._call(self.trial.book.solution, arguments)
            heard += after.finite and not right_value(self.exercise, after, wanted)
            if heard >= 2 * ENOUGH:
                return True
        return False

    def _epsilon(self) -> Diagnosis | None:
        tree, (ours, _) = self._functions(), self.trial.pairs[self.case]
        numbers = tiny_numbers(tree)
        # Where the task itself has one, such as a tolerance, a tiny number is no patch.
        if not numbers or tiny_numbers(parse(self.exercise.solution)):
            return None
        with ExitStack() as stack:
            for number in numbers:
                stack.enter_context(number.made())
            bare = self._call(self._define(tree), ours.arguments)
            hid_a_zero = self.exercise.stable and ours.finite and not (bare.finite or bare.failure)
            if not (hid_a_zero or self._passes(tree)):
                return None
        for number in numbers:
            with number.made():
                after = self._call(self._define(tree), ours.arguments)
            if not same(after.value, ours.value, 1e-12, tiny=True):
                told = Diagnosis("epsilon", number.advice(self.source), "epsilon-patch")
                return told.adding(HIDES_A_ZERO if hid_a_zero else NEEDLESS)
        return None

    def _repair(self) -> Diagnosis | None:
        tree, (_, wanted) = self._functions(), self.trial.pairs[self.case]
        for edit in edits(tree):
            with edit.made():
                self.left -= COST_OF_A_CALL
                outcome = self._call(self._define(tree), wanted.arguments)
                mended = right_value(self.exercise, outcome, wanted) and self._passes(tree)
            if mended:
                return Diagnosis("one-edit", edit.advice(self.source))
        return None

    def _graft(self) -> Diagnosis | None:
        """A part of the code in whose place a step of the solution makes the whole right.

        An alternative's steps would mend more answers, in ways that no learner would think of.
        """
        book, tree = self.trial.book, self._functions()
        wanted = book.wanted[self.case]
        program = Steps(book, self.exercise.solution)
        donors = program.on_the_way(self.case)

        for edit in holes(tree, HOLE):
            with edit.made():
                function = self._define(
                    WatchPowers().visit(deepcopy(tree)) if self.exercise.stable else tree
                )
            for step, value in donors.items():
                if np.ndim(value) and is_fixed(edit.part):  # it would do a missing term's work
                    continue
                function.__globals__[HOLE] = copy(value)
                outcome = self._call(function, wanted.arguments)
                mended = right_value(self.exercise, outcome, wanted)
                if mended and self._holds(function, program, step):
                    return Diagnosis("one-part", edit.advice(self.source))
        return None

    def _holds(self, function: Callable[..., Any], program: Steps, step: int) -> bool:
        for case, wanted in enumerate(self.trial.book.wanted[: self.trial.book.judged]):
            function.__globals__[HOLE] = copy(program.on(case).get(step))
            if self._fails(function, wanted):
                return False
        return True

    def _integers(self) -> Diagnosis | None:
        for place, name in enumerate(self.trial.book.parameters):
            wanted = [self.trial.book.wanted[case] for case in self.trial.wrong]
            if all(np.asarray(w.arguments[place]).dtype.kind == "i" for w in wanted):
                floats = [
                    _replaced(w.arguments, place, np.multiply(1.0, w.arguments[place]))
                    for w in wanted
                ]
                again = (self._call(self.trial.function, arguments) for arguments in floats)
                if not any(map(partial(faults, self.exercise), again, wanted)):
                    return Diagnosis("integer-buffer", INTEGERS.format(name), "integer-array")
        return None

    def _fails(self, function: Callable[..., Any], wanted: Outcome) -> bool:
        outcome = call(function, wanted.arguments, 10 * wanted.effort + BUDGET)
        if failed := bool(faults(self.exercise, outcome, wanted)):
            self.left -= outcome.effort + 4 * COST_OF_A_CALL
        return failed

    def _passes(self, tree: ast.Module) -> bool:
        function = self._define(WatchPowers().visit(deepcopy(tree)))
        judged = self.trial.book.wanted[: self.trial.book.judged]
        return not any(self._fails(function, wanted) for wanted in judged)

    def _functions(self) -> ast.Module:
        """The answer's functions, without the lines that try them out."""
        body: list[ast.stmt] = [
            n for n in parse(self.source).body if isinstance(n, ast.FunctionDef)
        ]
        tree = ast.Module(body, [])
        if sum(1 for _ in ast.walk(tree)) > MOST_NODES:
            raise Spent
        return tree

    def _define(self, tree: ast.Module) -> Callable[..., Any]:
        namespace = globals_of(self.trial.function) | {POWER: watched_power}
        del namespace[self.trial.function.__name__]
        try:
            exec(compile(tree, "<edited>", "exec", dont_inherit=True), namespace)
        except SyntaxError:  # a `break` has left its loop
            return lambda *_: None
        function: Callable[..., Any] = namespace[self.trial.function.__name__]
        return function


def _replaced(arguments: Arguments, place: int, value: Any) -> Arguments:
    return *arguments[:place], value, *arguments[place + 1 :]


def _others(value: Any, rows: slice) -> Iterator[Any]:
    """The same kind of argument, with other numbers in these rows."""
    if isinstance(value, float):
        yield from (value / 5, value * 1.1)
    elif isinstance(value, int):
        yield from (value // 2, value + 1)
    elif isinstance(value, np.ndarray) and value.dtype.kind in "bif":
        other, part = value.copy(), value[rows]
        if part.size:
            if value.dtype.kind != "f" or ((value == 0) | (value == 1)).all():
                other[rows] = part == 0
            else:
                other[rows] = part * np.linspace(0.3, 0.6, part.size).reshape(part.shape) + 0.1
            yield other
