"""What can be said about a wrong answer to any exercise, when it is no known mistake."""

import ast
import re
from dataclasses import replace
from difflib import get_close_matches
from typing import get_args, get_origin

import numpy as np

import logitlab
from logitlab.practice.cells.errors import OVERFLOW, advice, explain_failure
from logitlab.practice.cells.sandbox import EndlessLoop, Failure
from logitlab.practice.cells.syntax import name_of, parse
from logitlab.practice.exercises.experiments import Experiments
from logitlab.practice.exercises.outcome import Outcome
from logitlab.practice.exercises.patterns import (
    failing_kind_of_input,
    generic_verdict,
    pattern,
    uninformative_result,
    wrong_shape,
)
from logitlab.practice.exercises.trial import Trial
from logitlab.practice.exercises.values import same_layout
from logitlab.practice.verdict import Verdict, failed

LOG_ZERO = failed(
    "log-zero",
    "On this input your code takes the log of 0, which is `-inf`. Find where the 0 comes from: "
    "a number that is merely very small can round to it.",
)
WHERE = (
    "`np.where` does not prevent this: it works out both branches for every element, and only "
    "then chooses."
)
NOT_A_NUMBER = failed(
    "not-a-number",
    "Your answer holds `nan`, which means “not a number”. It comes from such things as 0 / 0, or "
    "the logarithm or square root of a negative number.",
)
INFINITE = failed(
    "infinite", "Your answer holds `inf`, which is infinity. Dividing by 0 gives that."
)
TOO_LONG = Verdict(
    "undecided",
    "too-long",
    "Your loop does end, but it takes more steps than the checker can wait for, so the result has "
    "not been judged. A few thousand steps should be enough here.",
)


def diagnose(trial: Trial, case: int) -> Verdict:
    """What went wrong on one input, and where to look if that can be found."""
    actual, expected = trial.pairs[case]
    if actual.empty:
        return _no_answer(actual)
    if actual.failure and actual.failure.type is EndlessLoop and _loops_are_bounded(trial):
        return TOO_LONG
    if actual.failure and (packed := _packed_results(trial)):
        return packed
    if actual.failure and (
        actual.failure.interruption or issubclass(actual.failure.type, NameError)
    ):
        return _unknown_name(trial, actual.failure) or explain_failure(actual.failure)
    if expected.failure and not actual.failure:
        message = f"This input has no answer, so raise a `{expected.failure.type.__name__}`."
        return failed("no-error", message)
    if "value" not in trial.faults[case]:
        return _side_effect(trial, case)
    experiments = Experiments(trial, case)
    if cause := experiments.epsilon():
        return cause
    if actual.finite and (cause := experiments.integers()):
        return cause
    symptom = _symptom(trial, case) or experiments.ignored()
    if repair := experiments.repair():
        return symptom.adding(repair.message) if symptom else repair
    verdict = symptom or failing_kind_of_input(trial) or generic_verdict(trial, case)
    vague = verdict.name in ("wrong", "range", "close", "one-entry", "some-inputs")
    return verdict.adding(trial.answer.exercise.self_check) if vague else verdict


def refusal(trial: Trial, name: str) -> Verdict:
    if f"my_{name}" in trial.earlier:
        return failed(
            "library", f"Your code calls the library's `{name}`. Call your own `my_{name}`."
        )
    allowed = ", ".join(["NumPy", *(f"`{name}`" for name in trial.answer.exercise.allowed)])
    return failed(
        "library",
        f"Your code calls the library's `{name}`, and the point here is to write that part "
        f"yourself. You may use {allowed}.",
    )


def _symptom(trial: Trial, case: int) -> Verdict | None:
    actual, expected = trial.pairs[case]
    if actual.failure:
        return explain_failure(actual.failure)
    if uninformative := uninformative_result(trial):
        return uninformative
    if not same_layout(actual.value, expected.value):
        return wrong_shape(trial, case)
    if actual.hazards - expected.hazards and not actual.finite:
        return _hazard(actual)
    if expected.finite and not actual.finite:
        return NOT_A_NUMBER if np.isnan(actual.numbers).any() else INFINITE
    if "overflow" in trial.faults[case]:
        return _hazard(actual).adding("The result is wrong here too.")
    return pattern(trial)


def _loops_are_bounded(trial: Trial) -> bool:
    """Whether each loop of the answer's own is over a range, so that it must end."""
    nodes = list(ast.walk(parse(trial.answer.source)))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    over = [getattr(loop, "iter", None) for loop in loops]
    return bool(loops) and all(
        isinstance(one, ast.Call) and name_of(one.func) == "range" for one in over
    )


def _packed_results(trial: Trial) -> Verdict | None:
    """A library function's several results, kept under one name that is never taken apart."""
    nodes = list(ast.walk(parse(trial.answer.source)))
    opened = [
        node.value for node in nodes if isinstance(node, ast.Subscript | ast.Starred | ast.Assign)
    ]
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(called)) if name not in map(name_of, opened):
                function = getattr(logitlab, name_of(called), None)
                returns = getattr(function, "__annotations__", {}).get("return")
                if get_origin(returns) is tuple:
                    count = len(get_args(returns))
                    return failed(
                        "not-unpacked",
                        f"`{name_of(called)}` returns {count} values, and `{name}` now holds them "
                        f"all. Unpack them, with {count} names and commas before the `=`.",
                    )
    return None


def _unknown_name(trial: Trial, failure: Failure) -> Verdict | None:
    if not (found := re.match(r"name '(\w+)' is not defined", failure.text)):
        return None
    name, nodes = found[1], list(ast.walk(parse(trial.answer.source)))
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    if name in trial.answer.exercise.allowed:  # the page supplies these, and a notebook does not
        return failed("error", f"Import `{name}` first, with `from logitlab import {name}`.")
    if name in called and name in logitlab.__all__:
        return refusal(trial, name)
    if advice(failure.text):
        return None
    known = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    known += [n.arg for n in nodes if isinstance(n, ast.arg)]
    known += [*trial.earlier, *trial.answer.exercise.allowed]
    verdict = failed("error", f"Your code uses the name `{name}`, which has no value there.")
    near = [other for other in known if other.lower() == name.lower() and other != name]
    near += get_close_matches(name, set(known) - {name}, 1, 0.75)
    return verdict.adding(f"Did you mean `{near[0]}`?") if near else verdict


def _no_answer(outcome: Outcome) -> Verdict:
    if outcome.value is Ellipsis:
        message = "Your function returns `...`, so the placeholder is still there."
        return failed("placeholder", message).adding("Return your result in its place.")
    if outcome.failure:
        return failed(
            "no-return", "Your function raises `NotImplementedError`, and gives no result."
        )
    if outcome.printed:
        return failed(
            "prints",
            "Your function prints, but returns nothing. `print` only shows a value on the "
            "screen; `return` hands it to the code that called the function.",
            "print-for-return",
        )
    return failed(
        "no-return",
        "Your function returned `None` on this input. Check that every way through it ends with "
        "`return` and a value.",
    )


def _side_effect(trial: Trial, case: int) -> Verdict:
    actual, expected = trial.pairs[case]
    if changed := actual.changed - expected.changed:
        return failed(
            "mutates",
            "The result is right here, but your function changes the caller's "
            f"`{trial.reference.parameters[min(changed)]}`. Operators such as `-=`, and "
            "assigning to `a[...]`, write into the array that was passed in: make a new one "
            "instead.",
            "changed-argument",
        )
    verdict = _hazard(actual)
    return replace(
        verdict, message=f"The result is right here, but not the way to it. {verdict.message}"
    )


def _hazard(outcome: Outcome) -> Verdict:
    overflows = "overflow" in outcome.hazards
    if "where" not in outcome.hazards:
        return OVERFLOW if overflows else LOG_ZERO
    if overflows:
        return replace(OVERFLOW, name="where-overflow").adding(WHERE)
    return LOG_ZERO.adding(WHERE)
