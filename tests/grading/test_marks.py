"""Every kind of answer is judged again. The learners are made up."""

import json

import nbformat
import pytest
from bs4 import BeautifulSoup

from logitlab.book.blocks import Task
from logitlab.grading.cures import cure_of
from logitlab.grading.marks import MARKERS
from logitlab.grading.notebooks import read_saved_notebook
from logitlab.grading.roster import Submission
from logitlab.grading.senders import Sender
from logitlab.practice.derivations.judge import opening
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.practice.record import Attempt, Work
from logitlab.practice.record.homework import own_seed
from logitlab.publish.guide.homework import catalogue, ready_made
from logitlab.publish.handouts.notebooks import handout
from tests.contents import CHAPTERS, COURSE
from tests.grading.classes import (
    RIGHT_OPTION,
    WRONG_OPTION,
    code,
    code_in,
    grade,
    hand_in,
    in_folder,
    mistake,
    tried,
)

ITEMS = catalogue(COURSE)
UNSIGNED = Submission(None, Sender())
SIGNED = Submission(None, Sender(), assignment="made-up-1", typed_id="s1")
OWN = own_seed("made-up-1", "s1")


def mark(kind, name, signed=SIGNED, **work):
    return MARKERS[kind](ITEMS[Task(kind, name)], Work(kind, name, **work), signed)


def numbers(problem, seed):
    return "\n".join(f"{part.target.value:.6g}" for part in problem.pose(seed).parts)


def right_work(entry):
    item = entry.item
    match entry.task.kind:
        case "quiz":
            return {"choice": next(option.name for option in item.options if option.right)}
        case "goal":
            return {"answer": json.dumps(dict(item.answer))}
        case "problem":
            return {"seed": OWN, "answer": numbers(item, OWN)}
    stages = {
        stage.name: {
            "lines": [step.line for step in stage.route],
            "picked": len(opening(stage)[0]) - 1 if stage.flawed else None,
        }
        for stage in item.stages
    }
    return {"code": json.dumps(stages)}


def test_every_item_that_is_not_code_earns_its_mark_by_its_answer_and_never_by_done():
    assert {task.kind for task in ITEMS} == {"exercise", *MARKERS}
    for task, entry in ITEMS.items():
        if task.kind != "exercise":
            assert mark(*task, **right_work(entry)).value == 1, task
            assert not mark(*task, done=True, attempts=[Attempt(1, "passed")]).value, task


def test_a_goal_with_no_settings_has_no_mark_and_one_with_wrong_settings_has_zero():
    goal = "goal", "sigmoid-scales-nine"
    assert mark(*goal, done=True).value is None
    for answer in ('{"z": 0}', '{"z": 1e999}', '{"other": 1}', "[]", "{"):
        assert mark(*goal, done=True, answer=answer).value == 0


def test_a_problem_is_marked_on_the_learners_own_numbers():
    task = Task("problem", "sigmoid-chances")
    book, own = (numbers(ITEMS[task].item, seed) for seed in (0, OWN))
    borrowed = mark(*task, seed=0, answer=book)
    assert (borrowed.value, "other numbers" in borrowed.remark) == (None, True)
    assert mark(*task, seed=0, answer="77\n77\n77").value == 0
    assert mark(*task, UNSIGNED, seed=0, answer=book).value == 1
    no_id = mark(*task, Submission(None, Sender(), assignment="made-up-1"), seed=0, answer=book)
    assert (no_id.value, "printed there" in no_id.remark) == (None, True)
    earlier = [Attempt(1, "passed", answer=own, seed=OWN)]
    assert mark(*task, seed=0, answer=book, attempts=earlier).value == 1
    missed, corrected = [Attempt(1, "wrong", answer="77", seed=OWN)], {"answers": [[OWN, own]]}
    assert mark(*task, seed=5, answer="", attempts=missed, state=corrected).value == 1
    assert own_seed("made-up-1", " Ｓ1") == OWN != own_seed("made-up-2", "s1")


def test_a_derivations_first_wrong_line_is_named():
    task = "derivation", "sigmoid-from-odds"
    wrong = mark(*task, code=json.dumps({"invert": {"lines": ["p = 1 / (1 + e^z)"]}}), done=True)
    shown = [verdict.misconception for verdict in wrong.verdicts if verdict.misconception]
    assert (wrong.value, shown) == (0, ["swapped-classes"])
    for damaged in ("[1]", "{", '{"invert": {"lines": 3}}'):
        assert mark(*task, code=damaged).value is None


def test_a_derivation_that_is_slow_or_may_be_misread_gets_no_mark(monkeypatch):
    task = "derivation", "sigmoid-from-odds"
    unread = mark(*task, code=json.dumps({"invert": {"lines": ["p = wibble(z)"]}}))
    assert (unread.value, "misread" in unread.remark) == (None, True)
    monkeypatch.setattr("logitlab.grading.marks.SECONDS", -1)
    slow = mark(*task, **right_work(ITEMS[Task(*task)]))
    assert (slow.value, "seconds" in slow.remark) == (None, True)


def test_a_misconception_counts_each_learner_once(tmp_path):
    costs = {"kind": "quiz", "name": "loss-cost-of-a-zero", "choice": "base-ten"}
    recovered = RIGHT_OPTION | tried(1, "wrong", misconception="log-base-ten", answer="base-ten")
    files = {
        "a.json": hand_in("A", "1", WRONG_OPTION, costs),
        "b.json": hand_in("B", "2", recovered),
        "c.json": hand_in("C", "3", RIGHT_OPTION | {"choice": "half"}),
        "d.json": hand_in("D", "4", RIGHT_OPTION | tried(1, "x", misconception="not-listed")),
    }
    grade(in_folder(tmp_path / "in", files), tmp_path)
    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    ideas = [(one["data-misconception"], one.b.text) for one in page.select(".idea")]
    assert ideas == [("log-base-ten", "2"), ("no-intercept", "1")]
    assert "handed in: 1. Only in earlier tries, as self-reported: 1." in page.text
    chart = page.select_one("[data-item='quiz/sigmoid-intercept'] table")
    assert [cell.text for cell in chart.select("td")] == list("02001101")
    assert page.select("[src], link, [href^=http]") == []


def test_part_threes_code_is_marked_although_its_packs_come_late(tmp_path):
    names = [
        name
        for kind, name in ITEMS
        if kind == "exercise" and name.startswith(("text-", "network-"))
    ]
    wrong = code("text-features", mistake("text-features", "counts")) | {"done": False}
    files = {"a.json": hand_in("A", "1", *map(code, names)), "b.json": hand_in("B", "2", wrong)}
    rows = grade(in_folder(tmp_path / "in", files), tmp_path)
    assert [row["total"] for row in rows] == ["7", "0"]


def test_every_misconception_has_a_section_and_a_slide():
    chapter = CHAPTERS[1]
    for name in MISCONCEPTIONS:
        assert all(cure_of(name, COURSE, chapter, chapter.blocks[-1].id)), name


def test_every_meeting_of_every_route_has_homework_that_can_be_set():
    keys = {entry.key for entry in ITEMS.values()}
    sets = list(ready_made(COURSE))
    assert {"lesson-1", "workshop-2", "fortnight-2", "weeks-5"} <= {one.name for one in sets}
    assert all(set(one.keys) <= keys for one in sets)


def test_a_notebooks_function_comes_with_what_it_needs_and_nothing_else():
    found = code_in(
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nfrom math import e\nz = plt.plot()",
        "ONE = 2\nONE = 1\ndef fall(z):\n    return e**-z",
        "def mine(z):\n    return ONE / (ONE + fall(z))\nprint(mine(0))\n"
        "check('sigmoid-write', mine)",
        'def my_logit(p:\ncheck("sigmoid-log-odds", my_logit)',
        "ONE = 3\ncheck('no-such', f)",
    )
    exec(found.pop("sigmoid-write"), names := {})
    assert (names["my_sigmoid"](0), "plt" in names) == (0.5, False)
    assert found == {"sigmoid-log-odds": "def my_logit(p:"}


def test_an_answer_whose_check_was_deleted_is_found_below_its_task():
    answer = "def my_logit(p):\n    return log(p / (1 - p))"
    imports = "from numpy import *\nfrom logitlab.notebook import *"
    found = code_in(imports, 'exercise("sigmoid-log-odds")', answer)
    assert found == {"sigmoid-log-odds": f"from numpy import *\n\n\n{answer}"}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)
def test_a_chapters_notebook_is_read_without_its_outputs(chapter):
    def read(solutions):
        return read_saved_notebook(nbformat.writes(handout(chapter, solutions, [])).encode()).work

    assert read("folded") == {}
    assert [name for _, name in read("written in")] == chapter.items("exercise")
