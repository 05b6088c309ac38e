"""Comments, strings and spacing do not change what is found in a learner's code."""

import pytest
from bs4 import BeautifulSoup

from logitlab.grading import report
from tests.grading.classes import code_in

ANSWER = "def my_logit(p):\n    return np.log(p / (1 - p))"
BROKEN = "def my_logit(p:"
CHECKS = [
    'check("sigmoid-log-odds", my_logit)  # try it',
    'check(\n    "sigmoid-log-odds",  # the task\n    my_logit,\n)',
    'check(name="sigmoid-log-odds", function=my_logit)',
]
TASKS = [
    'exercise("sigmoid-log-odds")  # try it',
    'exercise(  # the task\n    "sigmoid-log-odds",\n    solution=False,\n)',
    'exercise(name="sigmoid-log-odds")',
]


@pytest.mark.parametrize("code", [ANSWER, BROKEN])
@pytest.mark.parametrize("check", CHECKS)
def test_a_check_is_found_however_it_is_written(check, code):
    assert code_in(f"{code}\n{check}") == {"sigmoid-log-odds": code}


@pytest.mark.parametrize("code", [ANSWER, BROKEN, ANSWER.replace("def ", "def  ")])
@pytest.mark.parametrize("task", TASKS)
def test_an_unchecked_answer_is_found_however_its_task_is_written(task, code):
    assert code_in(task, code) == {"sigmoid-log-odds": code}


def test_a_call_may_follow_another_statement():
    assert code_in(ANSWER, f"print(1); {CHECKS[0]}") == {"sigmoid-log-odds": ANSWER}


def test_a_check_may_be_assigned():
    assert code_in(ANSWER, f"result = {CHECKS[0]}") == {"sigmoid-log-odds": ANSWER}


def test_code_in_a_string_is_not_code():
    draft = f'def draft(p):\n    return 0\n"""\n{TASKS[0]}\ncheck("sigmoid-log-odds", draft)\n"""'
    assert code_in(f"{ANSWER}\n{CHECKS[0]}", draft) == {"sigmoid-log-odds": ANSWER}
    assert code_in(draft, ANSWER) == {}


def test_a_line_of_python_that_starts_like_a_magic_is_kept():
    code = "def my_logit(p):\n    return (np.log(p / (1 - p))\n% np.inf)"
    assert code_in(f"{code}\n{CHECKS[0]}") == {"sigmoid-log-odds": code}


@pytest.mark.parametrize(
    "code",
    [r"f('it\'s Ada')", r'f("\" Ada")', 'f("a \\\nAda")', r'f("""a \""" Ada""")', "f('Ada"],
)
def test_hiding_names_covers_escaped_quotes_and_unclosed_strings(code):
    page = BeautifulSoup(report._code_html(code), "html.parser")
    assert page.text == code
    for hidden in page.select(".who"):
        hidden.decompose()
    assert page.text.rstrip(")") == "f("
