"""Learns about a wrong answer by running it again: on altered inputs, or with one small edit.

An experiment's finding is reported only once it has held on every input.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from copy import copy, deepcopy
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from logitlab.practice.cells.rewriter import rewrite
from logitlab.practice.cells.sandbox import capture
from logitlab.practice.cells.syntax import names_in, parse, sets_attributes
from logitlab.practice.exercises.answers import globals_of
from logitlab.practice.exercises.edits import (
    AXIS,
    TWO_AXES,
    edits,
    float_arrays,
    holes,
    is_constant,
    quote,
    tiny_numbers,
)
from logitlab.practice.exercises.intermediates import Intermediates
from logitlab.practice.exercises.outcome import Arguments, Outcome, call, faults, right_value
from logitlab.practice.exercises.tracing import HOOKS
from logitlab.practice.exercises.trial import MIN_EVIDENCE, Trial, learner_namespace
from logitlab.practice.exercises.values import same
from logitlab.practice.verdict import Verdict, failed

# In the units of `Trace.effort`, for each experiment. It keeps a check quick in the browser.
BUDGET = 9_000
COST_OF_A_CALL = 25
MAX_NODES = 600
HOLE = "__hole__"
# An edit may give these an infinity, and then they may never return.
MAY_HANG = {"lstsq", "pinv", "svd", "svdvals"}
INTEGERS = (
    "Your function goes wrong when `{0}` holds integers, and its result is right when the same "
    "numbers are floats. `{0}`, or an array made like it, then cuts off every fraction that is put "
    "in it: make yours with `np.zeros`, or with `dtype=float`."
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


class BudgetSpent(Exception):
    """An experiment has used up its budget."""


class Experiments:
    """Each public method gives a diagnosis, or None if its experiment shows nothing."""

    def __init__(self, trial: Trial, case: int) -> None:
        self.trial, self.case, self.exercise = trial, case, trial.answer.exercise
        self.source, self.budget = trial.answer.source, 0

    def ignored(self) -> Verdict | None:
        """An argument, or some rows, that matter to the solution and never to the answer."""
        return self._run(self._ignored) if all(o.finite for o in self.trial.outcomes) else None

    def epsilon(self) -> Verdict | None:
        """A tiny constant that spoils the result."""
        return self._run(self._epsilon)

    def repair(self) -> Verdict | None:
        """A place in the code where one edit makes the answer right."""
        if names_in(self.source) & MAY_HANG:
            return None
        experiments = (self._one_edit, self._two_axes, self._replace_part)
        return next(filter(None, map(self._run, experiments)), None)

    def integer_array(self) -> Verdict | None:
        """An array of the answer's own making that holds integers, and is updated in place."""
        is_mutating = any("mutates" in found for found in self.trial.faults)  # a copy would do
        return None if is_mutating else self._run(self._integer_array)

    def integers(self) -> Verdict | None:
        """Whether every wrong result comes right when the same numbers are given as floats."""
        return self._run(self._integers)

    def _run(self, experiment: Callable[[], Verdict | None]) -> Verdict | None:
        found, self.budget = None, BUDGET
        if self.trial.complete and not sets_attributes(self.source):
            # One that fails, or spends its budget, has nothing to tell.
            with learner_namespace(self.trial.answer, self.trial.earlier), capture():
                found = experiment()
        return found

    def _call(self, function: Callable[..., Any], arguments: Arguments) -> Outcome:
        if self.budget <= 0:
            raise BudgetSpent
        outcome = call(function, arguments, 4 * max(o.effort for o in self.trial.outcomes) + 500)
        self.budget -= outcome.effort + COST_OF_A_CALL
        return outcome

    def _ignored(self) -> Verdict | None:
        names = self.trial.reference.parameters
        for index, name in enumerate(names):
            if self._ignores(index, slice(None)):
                single = np.ndim(self.trial.reference.inputs[0][index]) == 0
                return failed("ignored-argument", (NUMBER if single else ARRAY).format(name))
        for rows, message in ROWS:
            for index, name in reversed(list(enumerate(names))):
                first = self.trial.reference.inputs[0][index]
                if isinstance(first, np.ndarray) and self._ignores(index, rows):
                    unit = "row" if first.ndim > 1 else "entry"
                    return failed("ignored-rows", message.replace("row", unit).format(name))
        return None

    def _ignores(self, index: int, rows: slice) -> bool:
        """Whether altering these rows of an argument changes the solution's result alone."""
        altered = []
        for actual, expected in self.trial.pairs:
            for value in _altered(actual.arguments[index], rows):
                arguments = _replaced(actual.arguments, index, value)
                after = self._call(self.trial.function, arguments)
                if not after.failure and not same(after.value, actual.value, 1e-12, tiny=True):
                    return False
                if not after.failure:
                    altered.append((arguments, expected))
        changes = 0
        for arguments, expected in altered:
            after = self._call(self.trial.reference.solution, arguments)
            if after.finite and not right_value(self.exercise, after, expected):
                changes += 1
            if changes >= 2 * MIN_EVIDENCE:
                return True
        return False

    def _epsilon(self) -> Verdict | None:
        tree, (actual, _) = self._functions(), self.trial.pairs[self.case]
        numbers = tiny_numbers(tree)
        # Where the task itself has one, such as a tolerance, a tiny number is no patch.
        if not numbers or tiny_numbers(parse(self.exercise.solution)):
            return None
        with ExitStack() as stack:
            for number in numbers:
                stack.enter_context(number.applied())
            bare = self._call(self._define(tree), actual.arguments)
            hid_a_zero = (
                self.exercise.stable and actual.finite and not (bare.finite or bare.failure)
            )
            if not (hid_a_zero or self._passes(tree)):
                return None
        for number in numbers:
            with number.applied():
                after = self._call(self._define(tree), actual.arguments)
            if not same(after.value, actual.value, 1e-12, tiny=True):
                verdict = failed("epsilon", number.advice(self.source), "epsilon-patch")
                return verdict.adding(HIDES_A_ZERO if hid_a_zero else NEEDLESS)
        return None

    def _one_edit(self) -> Verdict | None:
        tree, (_, expected) = self._functions(), self.trial.pairs[self.case]
        for edit in edits(tree):
            with edit.applied():
                self.budget -= COST_OF_A_CALL
                outcome = self._call(self._define(tree), expected.arguments)
                mended = right_value(self.exercise, outcome, expected) and self._passes(tree)
            if mended:
                return failed("one-edit", edit.advice(self.source))
        return None

    def _two_axes(self) -> Verdict | None:
        tree, (_, expected) = self._functions(), self.trial.pairs[self.case]
        for first, second in combinations([edit for edit in edits(tree) if edit.hint is AXIS], 2):
            if first.around is not second.around:
                with first.applied(), second.applied():
                    outcome = self._call(self._define(tree), expected.arguments)
                    mended = right_value(self.exercise, outcome, expected) and self._passes(tree)
                if mended:
                    places = (quote(edit.around, self.source) for edit in (first, second))
                    return failed("two-axes", TWO_AXES.format(*places), "wrong-axis")
        return None

    def _integer_array(self) -> Verdict | None:
        tree = self._functions()
        for edit in float_arrays(tree):
            with edit.applied():
                mended = self._passes(tree)
            if mended:
                return failed("integer-buffer", edit.advice(self.source), "integer-array")
        return None

    def _replace_part(self) -> Verdict | None:
        """A part of the code in whose place a step of the solution makes the whole right.

        An alternative's steps would fix more answers, in ways that no learner would think of.
        """
        reference, tree = self.trial.reference, self._functions()
        expected = reference.expected[self.case]
        program = Intermediates(reference, self.exercise.solution)
        values = program.partial_results(self.case)

        for edit in holes(tree, HOLE):
            with edit.applied():
                function = self._define(tree, watch_powers=self.exercise.stable)
            for step, value in values.items():
                if np.ndim(value) and is_constant(edit.part):  # it would do a missing term's work
                    continue
                function.__globals__[HOLE] = copy(value)
                outcome = self._call(function, expected.arguments)
                mended = right_value(self.exercise, outcome, expected)
                if mended and self._passes_with_step(function, program, step):
                    return failed("one-part", edit.advice(self.source))
        return None

    def _passes_with_step(
        self, function: Callable[..., Any], program: Intermediates, step: int
    ) -> bool:
        for case, expected in enumerate(self.trial.required):
            function.__globals__[HOLE] = copy(program.values_on(case).get(step))
            if self._fails(function, expected):
                return False
        return True

    def _integers(self) -> Verdict | None:
        cases = [case for case in self.trial.wrong if "value" in self.trial.faults[case]]
        expected = [self.trial.reference.expected[case] for case in cases]
        for index, name in enumerate(self.trial.reference.parameters):
            if all(np.asarray(w.arguments[index]).dtype.kind == "i" for w in expected):
                floats = [
                    _replaced(w.arguments, index, np.multiply(1.0, w.arguments[index]))
                    for w in expected
                ]
                again = (self._call(self.trial.function, arguments) for arguments in floats)
                if all(map(partial(right_value, self.exercise), again, expected)):
                    return failed("integer-buffer", INTEGERS.format(name), "integer-array")
        return None

    def _fails(self, function: Callable[..., Any], expected: Outcome) -> bool:
        outcome = call(function, expected.arguments, 10 * expected.effort + BUDGET)
        if fails := bool(faults(self.exercise, outcome, expected)):
            self.budget -= outcome.effort + 4 * COST_OF_A_CALL
        return fails

    def _passes(self, tree: ast.Module) -> bool:
        function = self._define(tree, watch_powers=True)
        judged = self.trial.required
        return not any(self._fails(function, expected) for expected in judged)

    def _functions(self) -> ast.Module:
        """The answer's functions, without the lines that try them out."""
        body: list[ast.stmt] = [
            n for n in parse(self.source).body if isinstance(n, ast.FunctionDef)
        ]
        tree = ast.Module(body, [])
        if sum(1 for _ in ast.walk(tree)) > MAX_NODES:
            raise BudgetSpent
        return tree

    def _define(self, tree: ast.Module, watch_powers: bool = False) -> Callable[..., Any]:
        namespace = dict(globals_of(self.trial.function))
        del namespace[self.trial.function.__name__]
        if watch_powers:
            tree = rewrite(deepcopy(tree), namespace, HOOKS, widen=False)
        try:
            exec(compile(tree, "<edited>", "exec", dont_inherit=True), namespace)
        except SyntaxError:  # a `break` has left its loop
            return lambda *_: None
        function: Callable[..., Any] = namespace[self.trial.function.__name__]
        return function


def _replaced(arguments: Arguments, index: int, value: Any) -> Arguments:
    return *arguments[:index], value, *arguments[index + 1 :]


def _altered(value: Any, rows: slice) -> Iterator[Any]:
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
