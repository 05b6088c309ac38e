"""What can be said about a wrong answer to any exercise, when it is no known mistake."""

import ast
import re
from difflib import get_close_matches

import numpy as np

import logitlab
from logitlab.practice.cells.advice import advice
from logitlab.practice.cells.integers import EXPLANATION, ran_out_of_bits
from logitlab.practice.cells.sandbox import Failure
from logitlab.practice.exercises.answers import parse
from logitlab.practice.exercises.experiments import Experiments
from logitlab.practice.exercises.outcome import Outcome
from logitlab.practice.exercises.patterns import barren, boundary, last_resort, pattern, wrong_shape
from logitlab.practice.exercises.trial import Trial
from logitlab.practice.exercises.values import same_layout
from logitlab.practice.exercises.verdict import Diagnosis

OVERFLOW = Diagnosis(
    "overflow",
    "On this input your code overflows: a number grows too big for a float, as e to any power "
    "above 709.8 does. Rearrange the formula so that no such number is made.",
    "overflow",
)
LOG_ZERO = Diagnosis(
    "log-zero",
    "On this input your code takes the log of 0, which is `-inf`. Find where the 0 comes from: "
    "a number that is merely very small can round to it.",
)
WHERE = (
    "`np.where` does not prevent this: it works out both branches for every element, and only "
    "then chooses."
)
NOT_A_NUMBER = Diagnosis(
    "not-a-number",
    "Your answer holds `nan`, which means “not a number”. It comes from such things as 0 / 0, or "
    "the logarithm or square root of a negative number.",
)
INFINITE = Diagnosis(
    "infinite", "Your answer holds `inf`, which is infinity. Dividing by 0 gives that."
)


def diagnose(trial: Trial, case: int) -> Diagnosis:
    """What went wrong on one input, and where to look if that can be found."""
    ours, wanted = trial.pairs[case]
    if ours.empty:
        return _no_answer(ours)
    if ours.failure and (ours.failure.accident or issubclass(ours.failure.type, NameError)):
        return _unknown_name(trial, ours.failure) or explain_failure(ours.failure)
    if wanted.failure and not ours.failure:
        message = f"This input has no answer, so raise a `{wanted.failure.type.__name__}`."
        return Diagnosis("no-error", message)
    if "value" not in trial.faults[case]:
        return _side_effect(trial, case)
    experiments = Experiments(trial, case)
    if cause := experiments.epsilon() or (ours.finite and experiments.integers()):
        return cause
    symptom = _symptom(trial, case) or experiments.ignored()
    if repair := experiments.repair():
        return symptom.adding(repair.message) if symptom else repair
    told = symptom or boundary(trial) or last_resort(trial, case)
    vague = told.name in ("wrong", "range", "close", "one-entry", "some-inputs")
    return told.adding(trial.answer.exercise.self_check) if vague else told


def explain_failure(failure: Failure) -> Diagnosis:
    """What an exception means, for the errors that beginners meet most."""
    if failure.accident:
        return Diagnosis(*failure.accident)
    if ran_out_of_bits(failure.text):
        return Diagnosis("error", EXPLANATION)
    if failure.type is OverflowError:
        return OVERFLOW
    if failure.type is ValueError and re.search("math domain error|expected a pos", failure.text):
        message = (
            "A function from `math` was given a number that it cannot take, such as the log of 0."
        )
        return Diagnosis("log-zero", message)
    told = Diagnosis("error", "Your code raised an error.").adding(advice(failure.text))
    if failure.shapes and re.search("shape|dimension|axis|square", failure.text):
        shapes = ", ".join(f"`{name}` {shape}" for name, shape in failure.shapes)
        return told.adding(f"The arrays on that line have these shapes: {shapes}.")
    return told


def refusal(trial: Trial, name: str) -> Diagnosis:
    if f"my_{name}" in trial.earlier:
        return Diagnosis(
            "library", f"Your code calls the library's `{name}`. Call your own `my_{name}`."
        )
    allowed = ", ".join(["NumPy", *(f"`{name}`" for name in trial.answer.exercise.allowed)])
    return Diagnosis(
        "library",
        f"Your code calls the library's `{name}`, and the point here is to write that part "
        f"yourself. You may use {allowed}.",
    )


def _symptom(trial: Trial, case: int) -> Diagnosis | None:
    ours, wanted = trial.pairs[case]
    if ours.failure:
        return explain_failure(ours.failure)
    if fruitless := barren(trial):
        return fruitless
    if not same_layout(ours.value, wanted.value):
        return wrong_shape(trial, case)
    if ours.hazards - wanted.hazards and not ours.finite:
        return _hazard(ours)
    if wanted.finite and not ours.finite:
        return NOT_A_NUMBER if np.isnan(ours.numbers).any() else INFINITE
    if "overflow" in trial.faults[case]:
        return _hazard(ours).adding("The result is wrong here too.")
    return pattern(trial)


def _unknown_name(trial: Trial, failure: Failure) -> Diagnosis | None:
    if not (found := re.match(r"name '(\w+)' is not defined", failure.text)):
        return None
    name, nodes = found[1], list(ast.walk(parse(trial.answer.source)))
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    if name in called and name in logitlab.__all__:
        return refusal(trial, name)
    if advice(failure.text):
        return None
    known = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    known += [n.arg for n in nodes if isinstance(n, ast.arg)]
    known += [*trial.earlier, *trial.answer.exercise.allowed]
    told = Diagnosis("error", f"Your code uses the name `{name}`, which has no value there.")
    near = [other for other in known if other.lower() == name.lower() and other != name]
    near += get_close_matches(name, set(known) - {name}, 1, 0.75)
    return told.adding(f"Did you mean `{near[0]}`?") if near else told


def _no_answer(outcome: Outcome) -> Diagnosis:
    if outcome.value is Ellipsis:
        message = "Your function returns `...`, so the placeholder is still there."
        return Diagnosis("placeholder", message).adding("Return your result in its place.")
    if outcome.failure:
        return Diagnosis(
            "no-return", "Your function raises `NotImplementedError`, and gives no result."
        )
    if outcome.printed:
        return Diagnosis(
            "prints",
            "Your function prints, but returns nothing. `print` only shows a value on the "
            "screen; `return` hands it to the code that called the function.",
            "print-for-return",
        )
    return Diagnosis(
        "no-return",
        "Your function returned `None` on this input. Check that every way through it ends with "
        "`return` and a value.",
    )


def _side_effect(trial: Trial, case: int) -> Diagnosis:
    ours, wanted = trial.pairs[case]
    if changed := ours.changed - wanted.changed:
        return Diagnosis(
            "mutates",
            "The result is right here, but your function changes the caller's "
            f"`{trial.book.parameters[min(changed)]}`. Operators such as `-=`, and assigning to "
            "`a[...]`, write into the array that was passed in: make a new one instead.",
            "changed-argument",
        )
    told = _hazard(ours)
    return told._replace(message=f"The result is right here, but not the way to it. {told.message}")


def _hazard(outcome: Outcome) -> Diagnosis:
    told = OVERFLOW if "overflow" in outcome.hazards else LOG_ZERO
    if "where" not in outcome.hazards:
        return told
    return told._replace(name="where-overflow" if told is OVERFLOW else told.name).adding(WHERE)
