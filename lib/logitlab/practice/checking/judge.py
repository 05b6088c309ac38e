"""From an answer to a verdict."""

import re
from dataclasses import replace

import logitlab
from logitlab.practice.checking.answers import Answer, is_starter
from logitlab.practice.checking.diagnose import diagnose, explain_failure
from logitlab.practice.checking.recognise import book_trial, faults, recognise, right_value
from logitlab.practice.checking.sandbox import attempt, isolated
from logitlab.practice.checking.trial import Outcome, Trial, run_trial
from logitlab.practice.checking.values import show
from logitlab.practice.checking.verdict import Verdict
from logitlab.practice.items import Exercise


def judge(answer: Answer) -> Verdict:
    """Check an answer. Whatever the learner's code does, this returns."""
    verdict = _judge_with_earlier(answer)
    if not (verdict.passed and answer.exercise.finale):
        return verdict
    with isolated(), attempt() as finale:
        scene = answer.exercise.finale(answer.load())  # type: ignore[arg-type]
    if finale.failure:
        message = "Your function passed every check, but then failed on the data for the picture."
        return Verdict("error", message, traceback=finale.failure.traceback)
    return replace(verdict, scene=scene)


def _judge_with_earlier(answer: Answer) -> Verdict:
    verdict = _unmet_need(answer) or _judge_alone(answer)
    if verdict.passed or not is_starter(answer):
        return verdict
    # A starter with a planted mistake shows its symptom, but does not give the cause away.
    if _is_whole(answer) and verdict.kind not in ("no-return", "constant"):
        symptom = "Here is an input on which it goes wrong." if verdict.given else verdict.message
        if verdict.given and verdict.actual == verdict.expected:
            symptom = "Its answer to this input is right, but it goes wrong on the way there."
        message = f"This is still the starting code. {symptom}"
        return replace(verdict, kind="unwritten", message=message, misconception="")
    name = answer.exercise.function
    return Verdict("unwritten", f"`{name}` is not written yet. Change the code, then check again.")


def _is_whole(answer: Answer) -> bool:
    return not re.search(r"\.\.\.|\bpass\b|NotImplemented", answer.exercise.starter)


def _unmet_need(answer: Answer) -> Verdict | None:
    for exercise, earlier in answer.needs():
        verdict = earlier and _judge_with_earlier(earlier)
        if verdict and verdict.passed:
            continue
        if verdict and verdict.first:
            return verdict
        state = "does not pass" if verdict and verdict.kind != "unwritten" else "is not written"
        message = (
            f"This builds on your `{exercise.function}`, which {state} yet. "
            f"Do the exercise “{exercise.title}” first."
        )
        return Verdict("earlier", message, first=exercise.name)
    return None


def _judge_alone(answer: Answer) -> Verdict:
    exercise = answer.exercise
    solution, trial = book_trial(exercise, exercise.solution), run_trial(answer)
    if trial.failure:
        kind, message = explain_failure(trial.failure)
        return Verdict(kind, message, traceback=trial.failure.traceback, printed=trial.printed)
    if not callable(trial.function):
        message = (
            f"There is no function called `{exercise.function}` to check. Keep the line "
            f"`def {exercise.function}({', '.join(solution.parameters)}):`."
        )
        return Verdict("missing", message, printed=trial.printed)
    pairs = list(zip(trial.outcomes, solution.outcomes, strict=False))
    if borrowed := {name for pair in pairs for name in _borrowed(exercise, *pair)}:
        return Verdict("library", _refusal(exercise, min(borrowed)))
    wrong = [case for case, pair in enumerate(pairs) if faults(exercise, *pair)]
    if not wrong:
        steady = ", with no overflow and no log of 0" if exercise.stable else ""
        message = f"`{exercise.function}` is right on all {len(pairs)} inputs{steady}."
        return Verdict("passed", message, printed=_printed(trial, 0))
    if known := recognise(exercise, trial.outcomes):
        mistake, case = known
        verdict = Verdict(mistake.name, mistake.message, misconception=mistake.misconception)
    else:
        last = trial.outcomes[-1].failure
        case = wrong[-1] if last and last.accident else wrong[0]
        verdict = Verdict(*diagnose(answer, trial, solution, case))
    return _with_evidence(verdict, exercise, trial, solution, case)


def _borrowed(exercise: Exercise, outcome: Outcome, wanted: Outcome) -> set[str]:
    """The library's functions that an answer called, or tried to call, and may not."""
    names = set(outcome.library)
    if outcome.failure and outcome.failure.type is NameError:
        unknown = set(re.findall(r"^name '(\w+)'", outcome.failure.text))
        names |= unknown & {*logitlab.__all__} - {"scores", "probabilities"}  # likely variables
    return names - wanted.library - set(exercise.allowed)


def _refusal(exercise: Exercise, name: str) -> str:
    allowed = ", ".join(f"`{name}`" for name in exercise.allowed)
    return (
        f"Your code calls the library's `{name}`, and the point here is to write that part "
        f"yourself. Build it from NumPy{f' and {allowed}' if allowed else ''}."
    )


def _with_evidence(
    verdict: Verdict, exercise: Exercise, trial: Trial, solution: Trial, case: int
) -> Verdict:
    outcome, wanted = trial.outcomes[case], solution.outcomes[case]
    named = zip(solution.parameters, wanted.arguments, strict=False)
    near_miss = show(outcome.value) == show(wanted.value)
    digits = 12 if near_miss and not right_value(exercise, outcome, wanted) else 6
    return replace(
        verdict,
        given="\n".join(show(value, prefix=f"{name} = ") for name, value in named),
        expected=wanted.failure.type.__name__ if wanted.failure else show(wanted.value, digits),
        actual="" if outcome.failure else show(outcome.value, digits),
        traceback=outcome.failure.traceback if outcome.failure else "",
        printed=_printed(trial, case),
    )


def _printed(trial: Trial, case: int) -> str:
    return "\n".join(filter(None, [trial.printed, trial.outcomes[case].printed]))
