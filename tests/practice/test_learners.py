"""The book's exercises, answered as learners answer them."""

from pathlib import Path

import pytest

from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import fresh_namespace, remember_lines
from logitlab.practice.exercises import FunctionAnswer, SourceAnswer, judge
from tests.practice import learners
from tests.practice.learners import in_notebook, with_body

TEXT = Path(__file__).with_name("learners.txt").read_text("utf-8")
FORMS = pytest.mark.parametrize("form", [SourceAnswer.with_book_solutions, in_notebook])


def told(form, name, *lines):
    exercise = find_exercise(name)
    return judge(form(exercise, with_body(exercise, *lines)))


@FORMS
def test_each_answer_gets_its_verdict(form):
    assert not (problems := learners.misjudged(TEXT, form)), "\n\n".join(problems)


def test_few_wrong_answers_get_only_the_generic_message():
    names = [name for _, name, _ in learners.answers(TEXT) if name != "passed"]
    assert len(names) > 150 and names.count("wrong") <= 0.15 * len(names)


@FORMS
def test_an_answer_that_still_overflows_is_told_so(form):
    line = "return np.where(z >= 0, 1 / (1 + np.exp(-z)), 1 / (1 + np.exp(z)))"
    assert "also overflows" in told(form, "sigmoid-stable", line).message
    assert (
        "overflow" not in told(form, "sigmoid-stable", "return 1 / (1 + np.exp(-abs(z)))").message
    )


@FORMS
@pytest.mark.parametrize("test", ["(z >= 0).any()", "z[0] >= 0"])
def test_one_branch_for_the_whole_array_fails_on_mixed_scores(form, test):
    lines = f"if {test}: return 1 / (1 + np.exp(-z))", "return np.exp(z) / (1 + np.exp(z))"
    verdict = told(form, "sigmoid-stable", *lines)
    assert verdict.misconception == "overflow" and "1000.0" in verdict.given


@FORMS
def test_a_shift_by_the_mean_fails_on_a_wide_row(form):
    verdict = told(form, "softmax-stable", "return my_softmax(Z - Z.mean(1, keepdims=True))")
    assert "1500.0" in verdict.given and "nan" in verdict.actual


@FORMS
def test_a_patched_softmax_hears_nothing_of_logs_or_costs(form):
    lines = "E = np.exp(Z - Z.max())", "return E / (E.sum(1, keepdims=True) + 1e-12)"
    message = told(form, "softmax-stable", *lines).message
    assert "`1e-12`" in message and "log" not in message and "cost" not in message


@FORMS
@pytest.mark.parametrize(
    ("line", "guilty"),
    [
        ("p = np.clip(p, 1e-300, 1 - 1e-16)", "`1e-16`"),
        ("return -y * np.log(p + 1e-10) - (1 - y) * np.log(1 - p + 1E-12)", "`1E-12`"),
    ],
)
def test_of_two_tiny_numbers_the_one_that_spoils_this_input_is_named(form, line, guilty):
    costs = "return -y * np.log(p) - (1 - y) * np.log(1 - p)"
    verdict = told(form, "loss-stable", "p = sigmoid(z)", line, costs)
    assert verdict.given == "z = [50.0]\ny = [0]" and guilty in verdict.message


@pytest.mark.parametrize(
    ("name", "line", "idea"),
    [
        ("loss-costs", "return -np.log2(np.where(y, p, 1 - p))", "log-base-ten"),
        ("sigmoid-log-odds", "return np.log2(p / (1 - p))", "log-base-ten"),
        ("loss-mean", "return -np.log10(abs(1 - y - sigmoid(X @ w))).mean()", "log-base-ten"),
        ("linear-error", "return 3 * np.mean((y - z) ** 2)", ""),
    ],
)
def test_a_constant_factor_names_a_wrong_idea_only_if_it_is_a_change_of_base(name, line, idea):
    verdict = told(SourceAnswer.with_book_solutions, name, line)
    assert (verdict.name, verdict.misconception) == ("factor", idea)


def test_a_tiny_number_that_hides_no_zero_is_not_said_to():
    line = "return w + 0.00001 - rate * my_gradient(w, X, y)"
    message = told(SourceAnswer.with_book_solutions, "descent-step", line).message
    assert "`0.00001`" in message and "hides" not in message


def test_a_slow_answer_is_run_often_enough_to_name_its_mistake():
    lines = [
        "s, a, b = (x - x.mean()) / x.std(), 0, 0",
        "for _ in range(2000):",
        "    error = 1 / (1 + np.exp(-a - b * s)) - y",
        "    a, b = a - error.mean(), b - (error * s).mean()",
        "return a, b",
    ]
    assert (
        told(SourceAnswer.with_book_solutions, "selftest-fit", *lines).name == "still-standardised"
    )


def test_a_notebook_is_told_to_import_a_function_that_it_may_call():
    source = "def my_loss(w, X, y):\n    return np.mean((y - probabilities(w, X)) ** 2)"
    remember_lines(source, "<cell>")
    with fresh_namespace() as names:
        exec(compile(source, "<cell>", "exec"), names)
    verdict = judge(FunctionAnswer(find_exercise("loss-squared"), names["my_loss"]))
    assert "`from logitlab import probabilities`" in verdict.message


def test_descent_may_watch_the_loss():
    exercise = find_exercise("descent-loop")
    source = exercise.solution.replace("    return", "    log_loss(w, X, y)\n    return")
    assert source != exercise.solution
    assert judge(SourceAnswer.with_book_solutions(exercise, source)).passed


@FORMS
def test_a_misspelt_variable_is_shown_with_its_line(form):
    verdict = told(form, "sigmoid-write", "sigmod = 1 / (1 + np.exp(-z))", "return sigmoid")
    assert "`sigmod`" in verdict.message and "library" not in verdict.message
    assert "Line 3" in verdict.traceback and "NameError" in verdict.traceback


@FORMS
@pytest.mark.parametrize(
    "line", ["np.exp[z]", "np.exp**z", "np.log * z", "np.where[z]", "-np.exp", "np.exp", "np.exp.e"]
)
def test_no_class_of_the_checker_is_ever_shown(form, line):
    assert "watch" not in str(told(form, "sigmoid-write", f"return {line}")).lower()


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("linear-error", "return 3 * np.sum((y - z) ** 2) / y.size", "3 times the right one"),
        ("linear-error", "return np.mean((y - z) ** 2) + 1", "always 1 above"),
        ("loss-costs", "return -np.log(abs(1 - y - p)) / y.size", "divided by `len(y)`"),
        ("descent-raw-units", "return [v[0] - mean / std, v[1] / std]", "Only the first entry"),
        ("descent-step", "return w - 0.3 * my_gradient(w, X, y)", "Changing `rate` made no"),
        ("linear-error", "return np.sum((y - z)[:-1] ** 2) / len(y)", "The last entry of `z`"),
        ("sigmoid-log-odds", "return np.log(p / (1 + p))", "operator in `1 + p`"),
        ("loss-squared", "return np.mean((y - np.tanh(X @ w)) ** 2)", "`np.tanh(X @ w)`"),
        ("linear-error", "return np.mean((y-z)^2)", "operator in `(y-z)^2`"),
        ("separation-detect", "return abs(np.diff(y[x.argsort()])).sum() == 1", "`False` too"),
        ("descent-gradient", "return X.T @ my_probabilities(w, X) - y", "shapes do not fit"),
    ],
)
def test_general_diagnoses_say_what_was_found(name, line, words):
    assert words in told(SourceAnswer.with_book_solutions, name, line).message


@pytest.mark.parametrize(
    ("name", "body", "place"),
    [
        ("loss-costs", "return -(y * np.log(p) + 1 - y * np.log(1 - p))", "`1`"),
        ("softmax-stable", "return my_softmax(np.clip(Z, -700, 700))", "`Z`"),
        ("newton-step", "return np.linalg.solve(my_hessian(w, X), w - gradient(w, X, y))", "`w"),
        ("newton-hessian", "p = sigmoid(X @ w);return X.T @ X * np.mean(p*(1-p)) / len(X)", "`X.T"),
        (
            "sigmoid-stable",
            "p, e = np.zeros(len(z)), np.exp(-abs(z));p[z > 0] = (1 / (1 + e))[z > 0];"
            "p[z < 0] = (e / (1 + e))[z < 0];return p",
            "zeros",
        ),
    ],
)
def test_a_place_that_would_mislead_is_not_pointed_to(name, body, place):
    verdict = told(SourceAnswer.with_book_solutions, name, *body.split(";"))
    assert not verdict.passed and place not in verdict.message


def _fit(rate, result="[v[0] - v[1] * m / s, v[1] / s]"):
    lines = [
        "m, s, v = x.mean(), x.std(), np.zeros(2)",
        "X = np.column_stack([x**0, (x - m) / s])",
        f"for _ in range(1000): v -= {rate} * X.T @ (1 / (1 + np.exp(-X @ v)) - y) / len(y)",
        f"return {result}",
    ]
    return told(SourceAnswer.with_book_solutions, "selftest-fit", *lines)


@pytest.mark.parametrize("rate", [0.001, 0.01, 0.03])
def test_a_fit_that_stops_short_is_told_how_to_see_that(rate):
    message = _fit(rate).message
    assert "print the gradient" in message and "by hand" not in message
    assert "Only the first" not in message


def test_a_small_slope_is_held_to_three_figures_too():
    assert _fit(0.1).passed
    assert not _fit(1, "[v[0] - v[1] * m / s, 1.012 * v[1] / s]").passed


@pytest.mark.parametrize("line", ["np.round(1 / (1 + np.exp(-z)))", "z > 0", "z >= 0"])
@pytest.mark.parametrize(
    ("name", "at_one_half"),
    [("sigmoid-decide", "threshold = 0.5"), ("decisions-cheapest", "a = 2\nb = 2")],
)
def test_a_cut_at_one_half_is_shown_where_one_half_is_wrong(name, at_one_half, line):
    verdict = told(SourceAnswer.with_book_solutions, name, f"return {line}")
    assert verdict.misconception == "fixed-threshold" and not verdict.given.endswith(at_one_half)
