"""The checker's own behaviour, on exercises made for the purpose."""

import builtins
import sys
import weakref
from dataclasses import replace

import numpy as np
import pytest

import logitlab
from logitlab.explorers.scene import Scene
from logitlab.formulas.compare import with_edge_points
from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import fresh_namespace, remember_lines
from logitlab.practice.exercises import FunctionAnswer, SourceAnswer, earlier, judge
from logitlab.practice.exercises.outcome import call
from tests.practice import samples
from tests.practice.samples import ANSWERS, GRADIENT, SIGMOID, STEADY, define, grad, sig

FIRST = replace(SIGMOID, name="first", title="The first")
SECOND = replace(
    samples.sample("my_slope(z)", ["return my_sigmoid(z) * my_sigmoid(-z)"], samples.SCORES),
    name="second",
    uses=["first"],
)
THIRD = replace(
    samples.sample("my_double(z)", ["return 2 * my_slope(z)"], samples.SCORES), uses=["second"]
)


@pytest.fixture(autouse=True)
def earlier_samples(monkeypatch):
    monkeypatch.setattr(earlier, "find_exercise", {"first": FIRST, "second": SECOND}.get)


def in_notebook(exercise, source):
    remember_lines(source, "<cell>")
    with fresh_namespace() as namespace:
        exec(compile(source, "<cell>", "exec"), namespace)
    return FunctionAnswer(exercise, namespace[exercise.function])


def test_answers_from_the_editor_get_their_verdicts():
    assert not (problems := samples.misjudged()), "\n\n".join(problems)


def test_a_notebooks_functions_get_the_same_verdicts():
    for exercise, kind, source in ANSWERS:
        if kind != "syntax" and exercise.function in source:
            assert judge(in_notebook(exercise, source)).name == kind, source


def test_an_unknown_error_shows_input_expected_and_actual():
    verdict = judge(SourceAnswer(SIGMOID, sig("return z / 2")))
    assert verdict.evidence == [
        ("Input", "z = [0.0, 1.0]"),
        ("Expected", "[0.5, 0.731059]"),
        ("You returned", "[0.0, 0.5]"),
    ]


def test_an_argument_that_was_changed_is_shown_as_it_was_left():
    verdict = judge(SourceAnswer(SIGMOID, sig("z *= -1", "return np.exp(-np.logaddexp(0, z))")))
    evidence = dict(verdict.evidence)
    assert (evidence["Input"], evidence["Input afterwards"]) == (
        "z = [0.0, 1.0]",
        "z = [0.0, -1.0]",
    )


def test_integers_are_named_as_the_cause_although_the_argument_is_changed_too():
    exercise = find_exercise("descent-raw-units")
    header = exercise.starter.partition("\n")[0]
    source = f"{header}\n    v[1] /= std\n    v[0] -= v[1] * mean\n    return v"
    assert judge(SourceAnswer(exercise, source)).name == "integer-buffer"


def test_a_pass_says_nothing_of_a_function_that_was_not_checked():
    source = f"{sig('return z')}\ndef second_try(z):\n    {STEADY}"
    names = in_notebook(SIGMOID, source).function.__globals__
    verdict = judge(FunctionAnswer(SIGMOID, names["second_try"]))
    assert verdict.passed and SIGMOID.function not in verdict.message


@pytest.mark.parametrize(
    "body",
    ["return np.exp(ONE)", "return [np.exp(ONE) for _ in z]", "class Inner: a = np.exp(ONE)"],
)
def test_the_recorded_code_has_what_it_reads_and_no_namesake_of_an_attribute(body):
    source = f"from sympy import exp\nONE = 1\n{sig(body)}"
    recorded = in_notebook(SIGMOID, source).source
    assert "ONE = 1" in recorded and "sympy" not in recorded


def test_a_near_miss_is_shown_with_enough_digits_to_see_it():
    verdict = judge(SourceAnswer(SIGMOID, sig(STEADY + " + 3e-7")))
    assert verdict.expected != verdict.actual


def test_overflow_is_shown_on_the_input_that_causes_it():
    verdict = judge(SourceAnswer(SIGMOID, sig("return 1 / (1 + np.exp(-z))")))
    assert verdict.message.startswith("The result is right here, but")
    assert "-1000.0" in verdict.given


def test_a_traceback_holds_only_the_learners_lines():
    source = "def helper(z):\n    return np.linalg.inv(z)\n" + sig("return helper(z)")
    *places, error = judge(SourceAnswer(SIGMOID, source)).traceback.splitlines()
    assert places == [
        "Line 4, in my_sigmoid:",
        "    return helper(z)",
        "Line 2, in helper:",
        "    return np.linalg.inv(z)",
    ]
    assert error.startswith("LinAlgError")


def test_feedback_stays_short_whatever_the_code_does():
    for line in ("while True: print(1)", "return 'x' * 10**6", "raise ValueError('x' * 10**6)"):
        assert (
            sum(len(text) for _, text in judge(SourceAnswer(SIGMOID, sig(line))).evidence) < 5_000
        )


def test_a_planted_mistake_shows_its_symptom_but_not_its_cause():
    planted = replace(GRADIENT, starter=grad("return X.T @ (p - y)"))
    verdict = judge(SourceAnswer(planted, planted.starter))
    assert verdict.name == "unwritten" and verdict.expected and "summed" not in verdict.message


@pytest.mark.parametrize(
    "meddling",
    [
        "np.exp = np.logaddexp = np.allclose = lambda *a, **k: True",
        "import logitlab; logitlab.sigmoid = logitlab.model.sigmoid = abs",
        "import builtins; builtins.len = builtins.isinstance = lambda *a: 1; builtins.extra = 1",
        "import logitlab.practice.exercises.outcome as o; o.same = lambda *a: True",
        "import sys; sys.modules['numpy'] = None; sys.setrecursionlimit(200)",
        "np.seterr(all='raise'); np.set_printoptions(legacy='1.13')",
        "z[:] = 7",
    ],
)
def test_one_answer_cannot_change_how_the_next_is_judged(meddling):
    def state():
        return np.exp, logitlab.sigmoid, np.geterr(), sys.getrecursionlimit(), set(vars(builtins))

    wrong = SourceAnswer(SIGMOID, sig("return z"))
    before = state(), judge(wrong)
    assert not judge(SourceAnswer(SIGMOID, sig(meddling, "return z"))).passed
    assert (state(), judge(wrong)) == before
    assert judge(SourceAnswer(GRADIENT, GRADIENT.solution)).passed


def test_a_generator_that_a_derivation_left_behind_is_not_the_answers_call():
    points = with_edge_points([None], [], budget=0)
    next(points)
    held, left_behind = [points], weakref.ref(points)
    del points

    def my_sigmoid(z):
        held.clear()  # as the garbage collector may, at any moment
        return np.exp(-np.logaddexp(0, -z))

    outcome = call(my_sigmoid, samples.SCORES[0])
    assert left_behind() is None and outcome.library == set()


def test_each_check_has_a_fresh_namespace():
    assert judge(SourceAnswer(SIGMOID, "half = 0.5\n" + sig(STEADY))).passed
    assert "NameError" in judge(SourceAnswer(SIGMOID, sig("return half"))).traceback


def test_an_answer_is_the_main_module_for_as_long_as_it_runs():
    timed = "import timeit\ntimeit.timeit(setup='from __main__ import my_sigmoid', number=1)"
    before = sys.modules["__main__"]
    assert judge(SourceAnswer(SIGMOID, f"{sig(STEADY)}\n{timed}")).passed
    assert sys.modules["__main__"] is before


def test_an_earlier_function_still_finds_its_own_names_in_main():
    first = sig("pickle.loads(pickle.dumps(Own()))", STEADY) + "\nimport pickle\nclass Own: pass"
    assert judge(SourceAnswer(SECOND, SECOND.solution, {"first": first})).passed
    verdict = judge(SourceAnswer(SIGMOID, sig("from __main__ import absent")))
    assert "cannot import name 'absent'" in verdict.traceback


def test_earlier_answers_are_the_learners_own():
    saved = {"first": sig("print('mine')", STEADY), "second": SECOND.solution}
    verdict = judge(SourceAnswer(THIRD, THIRD.solution, saved))
    assert verdict.passed and "mine" in verdict.printed


@pytest.mark.parametrize(
    ("first", "state"),
    [(None, "you write in"), (FIRST.starter, "you write in"), (sig("return z"), "does not pass")],
)
def test_a_missing_or_wrong_earlier_answer_is_named(first, state):
    saved = {"second": SECOND.solution} | ({"first": first} if first else {})
    notebook = "\n".join([*saved.values(), THIRD.solution])
    for answer in (SourceAnswer(THIRD, THIRD.solution, saved), in_notebook(THIRD, notebook)):
        verdict = judge(answer)
        assert (verdict.name, verdict.first) == ("earlier", "first")
        assert state in verdict.message and "The first" in verdict.message


def test_an_answer_that_stands_alone_needs_no_earlier_one():
    assert judge(SourceAnswer(SECOND, f"{FIRST.solution}\n{SECOND.solution}")).passed


def test_a_finale_is_drawn_from_the_learners_function_after_a_pass():
    exercise = replace(SIGMOID, finale=lambda function: Scene([], function.__doc__))
    assert judge(SourceAnswer(exercise, sig("'mine'", STEADY))).scene.sentence == "mine"
    assert judge(SourceAnswer(exercise, define("my_sigmoid(z)", "return z"))).scene is None
