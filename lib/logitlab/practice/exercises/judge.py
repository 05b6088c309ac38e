"""Judges an answer to an exercise. Start reading here."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from logitlab.practice.cells.errors import explain_failure
from logitlab.practice.cells.sandbox import EndlessLoop, capture
from logitlab.practice.cells.syntax import names_in, parse
from logitlab.practice.exercises.answers import Answer, is_starter
from logitlab.practice.exercises.diagnose import diagnose, refusal
from logitlab.practice.exercises.earlier import Earlier, earlier_exercises
from logitlab.practice.exercises.experiments import Experiments
from logitlab.practice.exercises.outcome import call, faults
from logitlab.practice.exercises.patterns import uninformative_result
from logitlab.practice.exercises.recognise import recognise
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.trial import Trial, learner_namespace, run_trial
from logitlab.practice.exercises.values import show
from logitlab.practice.exercises.verdicts import CodeVerdict
from logitlab.practice.items import Exercise
from logitlab.practice.verdict import Verdict

UNWRITTEN = (
    "This builds on your `{function}`, which you write in the exercise “{title}”. Do that first."
)
FAILING = (
    "This builds on your `{function}`, which does not pass yet. Do the exercise “{title}” first."
)
ENDLESS = (
    "This builds on your `{function}`, whose code ran on and on, and was stopped. Look for a loop "
    "that never ends in the exercise “{title}”."
)
A_LIST = (
    "This code runs with the book's `{function}`, which returns an array. Yours returns a list, "
    "which cannot do arithmetic. Wrap its result in `np.array`, in the exercise “{title}”."
)
UNSUITED = (
    "This code works with the book's `{function}`, but not with yours from the exercise “{title}”. "
    "Look at what yours does with the values that it is given here."
)


def judge(answer: Answer) -> CodeVerdict:
    """Check an answer. Whatever the learner's functions do, this returns."""
    earlier = Earlier()
    with np.errstate(all="ignore"):
        trial = _run(answer, earlier, in_view=True)
        if isinstance(trial, Trial) and trial.passed:
            return _pass(trial)
        if is_starter(answer):
            return _on_starter(answer, trial)
        if isinstance(trial, CodeVerdict):
            return trial
        return _unusable(trial) or _blame_earlier(trial, earlier) or _on_wrong_answer(trial)


def _run(answer: Answer, earlier: Earlier, in_view: bool) -> Trial | CodeVerdict:
    """The answer's trial, or the verdict on an earlier function that it calls and that fails."""
    functions = earlier.functions(answer.exercise)
    while True:
        trial = run_trial(answer, functions, in_view)
        if not earlier.asked:
            return trial
        needed = earlier.asked[0]
        earlier.asked.clear()
        earlier_answer = answer.answer_to(needed)
        if earlier_answer is None:
            return _point_to(needed, UNWRITTEN)
        result = _run(earlier_answer, earlier, in_view=False)
        if isinstance(result, CodeVerdict):
            return result
        if not result.passed:
            failures = [result.loading.failure, *(o.failure for o in result.outcomes)]
            if any(failure and failure.type is EndlessLoop for failure in failures):
                return _point_to(needed, ENDLESS)
            return _point_to(needed, UNWRITTEN if is_starter(earlier_answer) else FAILING)
        earlier.ready[needed.name] = result.function


def _point_to(exercise: Exercise, message: str) -> CodeVerdict:
    message = message.format(function=exercise.function, title=exercise.title)
    return CodeVerdict("failed", "earlier", message, first=exercise.name)


def _pass(trial: Trial) -> CodeVerdict:
    exercise, count = trial.answer.exercise, trial.reference.judged
    message = f"Your function is right on all {count} inputs."
    if exercise.stable:
        message = f"{message} Nothing overflows, and no log of 0 is taken."
    verdict = CodeVerdict("passed", "passed", message, printed=_printed(trial, 0))
    if not exercise.finale:
        return verdict
    with learner_namespace(trial.answer, trial.earlier), capture() as finale:
        scene = exercise.finale(trial.function)
    if finale.failure:
        message = "Your function passed every check, but then failed on the data for the picture."
        return CodeVerdict("failed", "error", message, traceback=finale.failure.traceback)
    return replace(verdict, scene=scene)


def _on_starter(answer: Answer, trial: Trial | CodeVerdict) -> CodeVerdict:
    """The verdict on the starting code. A planted mistake shows its symptom, but not its cause."""
    if _has_placeholder(answer.exercise.starter):
        name = answer.exercise.function
        message = f"Finish `{name}` by replacing the `...`, and then check it."
        return CodeVerdict("undecided", "unwritten", message)
    verdict = CodeVerdict("undecided", "unwritten", "This is still the starting code.")
    if isinstance(trial, Trial) and trial.wrong:
        case = trial.wrong[0]
        if "value" in trial.faults[case]:
            symptom = "Here is an input on which it goes wrong."
        else:
            symptom = "Its answer to this input is right, but it goes wrong on the way there."
        return _with_evidence(verdict.adding(symptom), trial, case)
    cause = trial if isinstance(trial, CodeVerdict) else _unusable(trial)
    if not cause:
        return verdict
    message = f"{verdict.message} {cause.message}"
    return replace(cause, status="undecided", name="unwritten", message=message, misconception="")


def _has_placeholder(starter: str) -> bool:
    if not starter.strip() or names_in(starter) & {"NotImplemented", "NotImplementedError"}:
        return True
    return any(
        isinstance(node, ast.Pass) or (isinstance(node, ast.Constant) and node.value is Ellipsis)
        for node in ast.walk(parse(starter))
    )


def _unusable(trial: Trial) -> CodeVerdict | None:
    """The verdict on an answer that has no results, or whose results are beside the point."""
    failure, printed = trial.loading.failure, trial.loading.printed
    if failure:
        return CodeVerdict.of(
            explain_failure(failure), traceback=failure.traceback, printed=printed
        )
    if not callable(trial.function):
        name = trial.answer.exercise.function
        message = (
            f"There is no function called `{name}` to check. Keep the line "
            f"`def {name}({', '.join(trial.reference.parameters)}):`."
        )
        return CodeVerdict("failed", "missing", message, printed=printed)
    if trial.forbidden_calls:
        return CodeVerdict.of(refusal(trial, min(trial.forbidden_calls)))
    if not trial.wrong:
        message = "Your code disturbed the checker, which could not finish."
        return CodeVerdict("failed", "error", message)
    return None


def _blame_earlier(trial: Trial, earlier: Earlier) -> CodeVerdict | None:
    """Point to an earlier function that passed its own checks, if it is why this answer fails."""
    exercise, case = trial.answer.exercise, trial.wrong[0]
    used = [item for item in earlier_exercises(exercise) if item.name in earlier.ready]
    if not used or not (trial.complete or trial.outcomes[-1].failure):
        return None
    own, failure = earlier.ready, trial.outcomes[case].failure
    expected = [trial.reference.expected[case], *trial.required]

    @contextmanager
    def with_solutions_to(items: list[Exercise]) -> Iterator[None]:
        earlier.ready = own | {item.name: reference_for(item).solution for item in items}
        with learner_namespace(trial.answer, trial.earlier):
            yield
        earlier.ready = own

    def runs_with(item: Exercise) -> bool:
        with with_solutions_to([item]):
            return not call(trial.function, expected[0].arguments).failure

    def passes_with(items: list[Exercise]) -> bool:
        with with_solutions_to(items):
            return not any(faults(exercise, call(trial.function, e.arguments), e) for e in expected)

    def gives_a_list(item: Exercise) -> bool:
        sample = reference_for(item).expected[0]
        with learner_namespace(trial.answer, trial.earlier):
            value = call(own[item.name], sample.arguments).value
        return isinstance(value, list) and isinstance(sample.value, np.ndarray)

    # Such an error hides whatever else is wrong, so it is traced even in a wrong answer.
    if failure and re.search("list|sequence", failure.text):
        for item in used:
            if gives_a_list(item) and runs_with(item):
                return _with_evidence(_point_to(item, A_LIST), trial, case)
    if not passes_with(used):
        return None
    culprit = next((item for item in used if passes_with([item])), used[-1])
    as_list = not failure and gives_a_list(culprit)
    return _with_evidence(_point_to(culprit, A_LIST if as_list else UNSUITED), trial, case)


def _on_wrong_answer(trial: Trial) -> CodeVerdict:
    last = trial.outcomes[-1].failure
    if last and last.interruption:
        case = len(trial.outcomes) - 1
    else:
        case = max(trial.wrong, key=lambda case: _clarity(trial, case))
        known = recognise(trial)
        # Weights that are cut down to integers never move, which looks like another mistake.
        if not known or uninformative_result(trial):
            cause = Experiments(trial, case).integer_array()
            known = (cause, case) if cause else known
        if known:
            return _with_evidence(known[0], trial, known[1])
    verdict = diagnose(trial, case)
    crashes = [c for c in trial.wrong if trial.outcomes[c].failure]
    if verdict.name == "wrong" and crashes:  # an error on a later input says more
        case, verdict = crashes[0], diagnose(trial, crashes[0])
    return _with_evidence(verdict, trial, case)


def _clarity(trial: Trial, case: int) -> tuple[bool, bool]:
    """A wrong result shows more than a side effect, and several entries show more than one.

    An overflow, though, is plainest in a single number.
    """
    arrays = [one for one in trial.outcomes[case].arguments if isinstance(one, np.ndarray)]
    has_several = all(array.ndim and len(array) > 1 for array in arrays)
    is_single_enough = trial.answer.exercise.stable and all(array.ndim < 2 for array in arrays)
    return "value" in trial.faults[case], has_several or is_single_enough


def _with_evidence(verdict: Verdict, trial: Trial, case: int) -> CodeVerdict:
    outcome, expected = trial.pairs[case]
    names, changed = trial.reference.parameters, sorted(outcome.changed - expected.changed)
    named = zip(names, expected.arguments, strict=False)
    near_miss = show(outcome.value) == show(expected.value)
    digits = 12 if near_miss and "value" in trial.faults[case] else 6
    return CodeVerdict.of(
        verdict,
        given="\n".join(show(value, prefix=f"{name} = ") for name, value in named),
        expected=expected.failure.type.__name__
        if expected.failure
        else show(expected.value, digits),
        actual="" if outcome.failure else show(outcome.value, digits),
        afterwards="\n".join(show(outcome.used[at], prefix=f"{names[at]} = ") for at in changed),
        traceback=outcome.failure.traceback if outcome.failure else "",
        printed=_printed(trial, case),
    )


def _printed(trial: Trial, case: int) -> str:
    return "\n".join(filter(None, [trial.loading.printed, trial.outcomes[case].printed]))
