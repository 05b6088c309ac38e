"""With no record of a check, the marker may pick the wrong code, so a loss there is held back."""

import pytest

from logitlab.practice import find_exercise
from tests.grading.classes import assignment, code, grade, hand_in, in_folder, notebook

SIGMOID, LOGIT, FIT = map(find_exercise, ["sigmoid-write", "sigmoid-log-odds", "descent-fit"])
TASK, CHECK = f"exercise({LOGIT.name!r})", f"check({LOGIT.name!r}, my_logit)"
WRONG = "def my_logit(p):\n    return p"
RIGHT_VALUE = "np.log(p / (1 - p))"
OTHER_RIGHT = f"def first(p):\n    return {RIGHT_VALUE}"


def check(function):
    return f"check({LOGIT.name!r}, {function})"


# Each learner's cells, and their mark for the logit.
LEARNERS = {
    "right-above-wrong": ([f"{LOGIT.solution}\n{CHECK}", f"{WRONG}\n{CHECK}"], ""),
    "right-above-broken": ([LOGIT.solution, f"def my_logit(p:\n{CHECK}"], ""),
    "right-above-starter": ([LOGIT.solution, TASK, f"{LOGIT.starter}\n{CHECK}"], ""),
    "right-below-check": ([f"{WRONG}\n{CHECK}", LOGIT.solution], ""),
    "no-task-or-check": ([f"{LOGIT.solution}\n# {CHECK}"], ""),
    "wrong-above-right": ([f"{WRONG}\n{CHECK}", f"{LOGIT.solution}\n{CHECK}"], "1"),
    "wrong-twice-alike": ([f"{WRONG}  # try", f"{WRONG}\n{CHECK}"], "0"),
    "starter-and-wrong": ([TASK, LOGIT.starter, f"{WRONG}\n{CHECK}"], "0"),
    "starter-alone": ([TASK, f"{LOGIT.starter}\n{CHECK}"], "0"),
    "lambda": ([check(f"lambda p: {RIGHT_VALUE}")], "1"),
    "wrong-lambda": ([check("lambda p: p")], "0"),
    "method": (
        [f"class Link:\n    def of(self, p):\n        return {RIGHT_VALUE}", check("Link().of")],
        "1",
    ),
    "set-up-later": (
        [
            "class Link:\n    k = 0\n    def fit(self):\n        self.k = 1\n"
            f"    def of(self, p):\n        return self.k * {RIGHT_VALUE}",
            f"link = Link()\nlink.fit()\n{check('link.of')}",
        ],
        "1",
    ),
    "in-a-loop": (
        [
            "from logitlab.notebook import check",
            OTHER_RIGHT,
            f"for f in [first]:\n    {check('f')}",
        ],
        "1",
    ),
    "in-a-block": ([OTHER_RIGHT, f"if True:\n    {check('first')}"], "1"),
    "wraps-namesake": ([WRONG, check("lambda p: np.log(my_logit(p) / (1 - p))")], "1"),
    "wraps-namesake-wrongly": ([LOGIT.solution, check("lambda p: -my_logit(p)")], "0"),
    "two-names": ([OTHER_RIGHT, check("first"), check("lambda p: p")], ""),
    "star-import": (
        [f"from numpy import *\ndef my_logit(p):\n    return log(p / (1 - p))\n{CHECK}"],
        "1",
    ),
    # Chapter 1 has a `my_fit` too, which these do not put in doubt.
    "namesake-starter": ([f"exercise({FIT.name!r})", FIT.starter], "0"),
    "namesake-answer": ([f"exercise({FIT.name!r})", FIT.solution], "0"),
}


def notebook_of(*cells):
    """A notebook that was never run, with a right sigmoid and then these cells."""
    first = f"{SIGMOID.solution}\ncheck({SIGMOID.name!r}, my_sigmoid)"
    return notebook(first, *cells)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("doubts")


@pytest.fixture(scope="module")
def rows(folder):
    files = {f"{name}.ipynb": notebook_of(*cells) for name, (cells, _) in LEARNERS.items()}
    files["computed-name.ipynb"] = notebook_of(
        OTHER_RIGHT, f"name = {LOGIT.name!r}\ncheck(name, first)"
    )
    deep = f"{WRONG}{' + 0' * 1500}"
    files["deep-checked.ipynb"] = notebook_of(f"{deep}\n{CHECK}")
    files["deep-unchecked.ipynb"] = notebook_of(deep)
    files["deep.json"] = hand_in("deep-export", "", code(LOGIT.name, deep) | {"done": False})
    items = [f"exercise/{name}" for name in (SIGMOID.name, LOGIT.name, "linear-fit")]
    homework = assignment(folder, *items)
    marked = grade(in_folder(folder / "in", files), folder / "out", "--assignment", homework)
    return {row["learner"].removesuffix(".ipynb"): row for row in marked}


@pytest.mark.parametrize("name", LEARNERS)
def test_a_loss_is_held_back_only_if_the_notebook_has_another_version(rows, name):
    row, mark = rows[name], LEARNERS[name][1]
    assert (row[SIGMOID.name], row[LOGIT.name], row["linear-fit"]) == ("1", mark, "0")
    assert ("Held back" in row["note"]) == ("version of my_logit" in row["note"]) == (mark == "")


def test_a_check_whose_exercise_is_computed_may_be_for_any_of_them(rows):
    row = rows["computed-name"]
    assert (row[SIGMOID.name], row[LOGIT.name], row["linear-fit"]) == ("1", "", "")


def test_a_function_that_wraps_its_namesake_is_not_told_that_it_calls_itself(rows, folder):
    assert "RecursionError" not in (folder / "out/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["deep-checked", "deep-unchecked"])
def test_code_that_is_too_deep_to_read_stops_no_other_file(rows, name):
    assert (rows[name]["total"], rows["wrong-above-right"]["total"]) == ("", "2")
    assert "nested too deeply" in rows[name]["note"]


def test_code_that_is_too_deep_to_read_in_an_export_is_held_back(rows):
    assert (rows["deep-export"][LOGIT.name], rows["deep-export"]["total"]) == ("", "")
