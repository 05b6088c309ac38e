"""With no record of a check, the marker may pick the wrong code, so a loss there is held back."""

import pytest

from logitlab.practice import find_exercise
from tests.grading.classes import assignment, grade, in_folder, notebook

SIGMOID, LOGIT, FIT = map(find_exercise, ["sigmoid-write", "sigmoid-log-odds", "descent-fit"])
TASK, CHECK = f"exercise({LOGIT.name!r})", f"check({LOGIT.name!r}, my_logit)"
WRONG = "def my_logit(p):\n    return p"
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
    # Chapter 1 has a `my_fit` too, which these do not put in doubt.
    "namesake-starter": ([f"exercise({FIT.name!r})", FIT.starter], "0"),
    "namesake-answer": ([f"exercise({FIT.name!r})", FIT.solution], "0"),
}


def notebook_of(*cells):
    """A notebook that was never run, with a right sigmoid and then these cells."""
    first = f"{SIGMOID.solution}\ncheck({SIGMOID.name!r}, my_sigmoid)"
    return notebook(first, *cells)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doubts")
    files = {f"{name}.ipynb": notebook_of(*cells) for name, (cells, _) in LEARNERS.items()}
    items = [f"exercise/{name}" for name in (SIGMOID.name, LOGIT.name, "linear-fit")]
    homework = assignment(folder, *items)
    marked = grade(in_folder(folder / "in", files), folder / "out", "--assignment", homework)
    return {row["learner"].removesuffix(".ipynb"): row for row in marked}


@pytest.mark.parametrize("name", LEARNERS)
def test_a_loss_is_held_back_only_if_the_notebook_has_another_version(rows, name):
    row, mark = rows[name], LEARNERS[name][1]
    assert (row[SIGMOID.name], row[LOGIT.name], row["linear-fit"]) == ("1", mark, "0")
    assert ("Held back" in row["note"]) == ("version of my_logit" in row["note"]) == (mark == "")


@pytest.mark.parametrize("check", ["", CHECK])
def test_code_that_is_too_deep_to_read_stops_no_other_file(tmp_path, check):
    deep = notebook_of(f"{WRONG}{' + 0' * 1500}\n{check}")
    path = in_folder(tmp_path / "in", {"deep.ipynb": deep, "plain.ipynb": notebook_of()})
    deep, plain = grade(path, tmp_path / "out")
    assert (deep["total"], plain["total"]) == ("", "1")
    assert "nested too deeply" in deep["note"]
