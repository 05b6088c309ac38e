"""From an answer to a verdict."""

import re
from dataclasses import replace

import numpy as np

from logitlab.practice.cells.sandbox import Endless, attempt
from logitlab.practice.exercises.answers import Answer, is_starter
from logitlab.practice.exercises.diagnose import diagnose, explain_failure, refusal
from logitlab.practice.exercises.earlier import Earlier, earlier_exercises
from logitlab.practice.exercises.outcome import call, faults
from logitlab.practice.exercises.recognise import recognise
from logitlab.practice.exercises.reference import reference
from logitlab.practice.exercises.trial import Trial, contained, run_trial
from logitlab.practice.exercises.values import show
from logitlab.practice.exercises.verdict import Diagnosis, Verdict
from logitlab.practice.items import Exercise

UNWRITTEN = (
    "This builds on your `{function}`, which is not written yet. Do the exercise “{title}” first."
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


def judge(answer: Answer) -> Verdict:
    """Check an answer. Whatever the learner's functions do, this returns."""
    earlier = Earlier()
    with np.errstate(all="ignore"):
        trial = _run(answer, earlier, in_view=True)
        if isinstance(trial, Trial) and trial.passed:
            return _praise(trial)
        if is_starter(answer):
            return _untouched(answer, trial)
        if isinstance(trial, Verdict):
            return trial
        return _unusable(trial) or _let_down(trial, earlier) or _criticise(trial)


def _run(answer: Answer, earlier: Earlier, in_view: bool) -> Trial | Verdict:
    """The answer's trial, or the verdict on an earlier function that it calls and that fails."""
    functions = earlier.functions(answer.exercise)
    while True:
        trial = run_trial(answer, functions, in_view)
        if not earlier.asked:
            return trial
        needed = earlier.asked[0]
        earlier.asked.clear()
        theirs = answer.answer_to(needed)
        if theirs is None:
            return _point_to(needed, UNWRITTEN)
        result = _run(theirs, earlier, in_view=False)
        if isinstance(result, Verdict):
            return result
        if not result.passed:
            failures = [result.loading.failure, *(o.failure for o in result.outcomes)]
            if any(failure and failure.type is Endless for failure in failures):
                return _point_to(needed, ENDLESS)
            return _point_to(needed, UNWRITTEN if is_starter(theirs) else FAILING)
        earlier.ready[needed.name] = result.function


def _point_to(exercise: Exercise, message: str) -> Verdict:
    told = message.format(function=exercise.function, title=exercise.title)
    return Verdict("earlier", told, first=exercise.name)


def _praise(trial: Trial) -> Verdict:
    exercise, count = trial.answer.exercise, trial.book.judged
    message = f"`{exercise.function}` is right on all {count} inputs."
    if exercise.stable:
        message = f"{message} Nothing overflows, and no log of 0 is taken."
    verdict = Verdict("passed", message, printed=_printed(trial, 0))
    if not exercise.finale:
        return verdict
    with contained(trial.answer, trial.earlier), attempt() as finale:
        scene = exercise.finale(trial.function)
    if finale.failure:
        message = "Your function passed every check, but then failed on the data for the picture."
        return Verdict("error", message, traceback=finale.failure.traceback)
    return replace(verdict, scene=scene)


def _untouched(answer: Answer, trial: Trial | Verdict) -> Verdict:
    """A starter with a planted mistake shows its symptom, but does not give the cause away."""
    if re.search(r"\.\.\.|\bpass\b|NotImplemented|^$", answer.exercise.starter):
        name = answer.exercise.function
        return Verdict(
            "unwritten", f"`{name}` is not written yet. Change the code, then check again."
        )
    if isinstance(trial, Trial) and trial.wrong:
        case = trial.wrong[0]
        message = "This is still the starting code. Here is an input on which it goes wrong."
        if "value" not in trial.faults[case]:
            message = (
                "This is still the starting code. Its answer to this input is right, but it goes "
                "wrong on the way there."
            )
        return _with_evidence(Verdict("unwritten", message), trial, case)
    verdict = trial if isinstance(trial, Verdict) else _unusable(trial) or Verdict("", "")
    message = f"This is still the starting code. {verdict.message}"
    return replace(verdict, kind="unwritten", message=message, misconception="")


def _unusable(trial: Trial) -> Verdict | None:
    """The verdict on an answer whose results are beside the point, or that has none."""
    name, failure, printed = (
        trial.answer.exercise.function,
        trial.loading.failure,
        trial.loading.printed,
    )
    if failure:
        return replace(
            _told(explain_failure(failure)), traceback=failure.traceback, printed=printed
        )
    if not callable(trial.function):
        message = (
            f"There is no function called `{name}` to check. Keep the line "
            f"`def {name}({', '.join(trial.book.parameters)}):`."
        )
        return Verdict("missing", message, printed=printed)
    if trial.borrowed:
        return _told(refusal(trial, min(trial.borrowed)))
    if not trial.wrong:
        return Verdict("error", "Your code disturbed the checker, which could not finish.")
    return None


def _let_down(trial: Trial, earlier: Earlier) -> Verdict | None:
    """An earlier function that passed its own checks, but is why this answer fails."""
    exercise, case = trial.answer.exercise, trial.wrong[0]
    used = [item for item in earlier_exercises(exercise) if item.name in earlier.ready]
    if not used or not (trial.complete or trial.outcomes[-1].failure):
        return None
    own, wanted = earlier.ready, [trial.book.wanted[case], *trial.book.wanted[: trial.book.judged]]

    failure = trial.outcomes[case].failure

    def passes_with(books: list[Exercise], or_runs: bool = False) -> bool:
        earlier.ready = own | {item.name: reference(item).solution for item in books}
        with contained(trial.answer, trial.earlier):
            again = ((call(trial.function, w.arguments), w) for w in wanted)
            passed = not (
                next(again)[0].failure if or_runs else any(faults(exercise, *p) for p in again)
            )
        earlier.ready = own
        return passed

    def gives_a_list(item: Exercise) -> bool:
        sample = reference(item).wanted[0]
        with contained(trial.answer, trial.earlier):
            value = call(own[item.name], sample.arguments).value
        return isinstance(value, list) and isinstance(sample.value, np.ndarray)

    # Such an error hides whatever else is wrong, so it is traced even in a wrong answer.
    if failure and re.search("list|sequence", failure.text):
        for item in used:
            if gives_a_list(item) and passes_with([item], or_runs=True):
                return _with_evidence(_point_to(item, A_LIST), trial, case)
    if not passes_with(used):
        return None
    culprit = next((item for item in used if passes_with([item])), used[-1])
    as_list = not failure and gives_a_list(culprit)
    return _with_evidence(_point_to(culprit, A_LIST if as_list else UNSUITED), trial, case)


def _criticise(trial: Trial) -> Verdict:
    last = trial.outcomes[-1].failure
    if last and last.accident:
        case = len(trial.outcomes) - 1
    elif known := recognise(trial):
        return _with_evidence(_told(known[0]), trial, known[1])
    else:  # a wrong result matters more than a side effect
        case = next((c for c in trial.wrong if "value" in trial.faults[c]), trial.wrong[0])
    told = diagnose(trial, case)
    crashes = [c for c in trial.wrong if trial.outcomes[c].failure]
    if told.name == "wrong" and crashes:  # an error on a later input says more
        case, told = crashes[0], diagnose(trial, crashes[0])
    return _with_evidence(_told(told), trial, case)


def _told(diagnosis: Diagnosis) -> Verdict:
    return Verdict(diagnosis.name, diagnosis.message, misconception=diagnosis.misconception)


def _with_evidence(verdict: Verdict, trial: Trial, case: int) -> Verdict:
    outcome, wanted = trial.pairs[case]
    named = zip(trial.book.parameters, wanted.arguments, strict=False)
    near_miss = show(outcome.value) == show(wanted.value)
    digits = 12 if near_miss and "value" in trial.faults[case] else 6
    return replace(
        verdict,
        given="\n".join(show(value, prefix=f"{name} = ") for name, value in named),
        expected=wanted.failure.type.__name__ if wanted.failure else show(wanted.value, digits),
        actual="" if outcome.failure else show(outcome.value, digits),
        traceback=outcome.failure.traceback if outcome.failure else "",
        printed=_printed(trial, case),
    )


def _printed(trial: Trial, case: int) -> str:
    return "\n".join(filter(None, [trial.loading.printed, trial.outcomes[case].printed]))
