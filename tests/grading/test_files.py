"""Nobody vanishes. All the classes here are made up."""

import codecs
import json
import os
import signal
import subprocess
import sys
import unicodedata
from functools import partial
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from logitlab.grading import files, report
from logitlab.grading.answered import is_answered
from logitlab.grading.senders import Sender, sender_of
from logitlab.practice import find_exercise
from logitlab.practice.record import Attempt, Work
from tests.grading.classes import (
    RIGHT_OPTION,
    WRONG_OPTION,
    assignment,
    code,
    export,
    grade,
    hand_in,
    in_folder,
    notebook,
    run,
    tried,
    zipped,
)

STARTER = find_exercise("sigmoid-write").starter
GOOD = hand_in("Made Up", "s1", RIGHT_OPTION)
OTHER_OPTION = {"kind": "quiz", "name": "sigmoid-conditional", "choice": "share"}


@pytest.mark.parametrize(
    ("path", "sender"),
    [
        ("doejo_101_9001_work.json", ("Canvas", "101", "doejo", False)),
        ("doejo_LATE_101_9001_hw_2_3_work (1).json", ("Canvas", "101", "doejo", True)),
        ("submissions/शर्माप्रिया_7_8_w.ipynb", ("Canvas", "7", "शर्माप्रिया", False)),
        ("de_la_cruz_5_text.html", ("Canvas", "5", "de_la_cruz", False)),
        ("LATE_anon_aB3x9_77_work.json", ("Canvas", "anon_aB3x9", "anon_aB3x9", True)),
        ("李 四_31_assignsubmission_file/a_1_2_w.json", ("Moodle", "31", "李 四", False)),
        ("Jo O'Doe_32_assignsubmission_file_work.json", ("Moodle", "32", "Jo O'Doe", False)),
        ("work_2027_01_02_final.json", ()),
        ("week-1-abc-s123.json", ()),
    ],
)
def test_a_learning_systems_file_name_says_who_sent_it(path, sender):
    assert sender_of(path) == Sender(*sender)


def test_each_file_that_cannot_be_marked_gets_a_row_and_a_reason_and_no_zero(tmp_path):
    bad = {
        "a_1_1_w.json": (GOOD[:-9], "damaged"),
        "b_2_2_essay.pdf": (b"%PDF-1.7 \xff", "only you can read"),
        "c_3_3_w.json": (b"", "empty"),
        "d_4_4_w.zip": (b"PK", "archive"),
        "../e_5_5_w.json": (GOOD, "leads out"),
        "f_6_6_w.json": (b" " * (10**7 + 1), "over 10 MB"),
        "g_7_7_w.ipynb": (b" " * (2 * 10**7), "far more"),
        "h_8_8_w.json": (hand_in("H", "8", RIGHT_OPTION, assignment="other"), "“other”"),
        "i_9_9_w.json": (export(OTHER_OPTION), "no work on the items"),
        "j_10_10_w.json": (export(version=3), "newer edition"),
        "k_11_11_w.ipynb": (b'{"cells": [{"cell_type": "code", "source": 3}]}', "damaged"),
        "l_12_12_w.json": (b"[" * 10**5, "damaged"),
    }
    contents = {name: content for name, (content, _) in bad.items()} | {"z_99_99_w.json": GOOD}
    homework = assignment(tmp_path, "quiz/sigmoid-intercept")
    rows = grade(zipped(tmp_path / "a.zip", contents), tmp_path / "out", "--assignment", homework)
    by_id = {row["id"]: row for row in rows}
    assert (len(rows), by_id["99"]["total"]) == (len(bad) + 1, "1")
    for number, (_, reason) in enumerate(bad.values(), 1):
        row = by_id[str(number)]
        assert (row["sigmoid-intercept"], row["total"]) == ("", "")
        assert reason in row["note"]
    assert {path.name for path in tmp_path.iterdir()} == {"a.zip", "out", "set.json"}


def test_ordinary_untidiness_needs_no_note(tmp_path):
    name = unicodedata.normalize("NFD", "Zoë Ñ")
    contents = {
        f"{name}_1_assignsubmission_file/work (1).json": codecs.BOM_UTF8 + GOOD,
        "محمد علي_2_assignsubmission_file/w.json.txt": export(RIGHT_OPTION, version=1),
        "__MACOSX/x/._work.json": b"\0",
        ".DS_Store": b"\0",
    }
    rows = grade(zipped(tmp_path / "a.zip", contents), tmp_path / "out")
    assert [list(row.values()) for row in rows] == [
        ["Zoë Ñ", "1", "1", "1", ""],
        ["محمد علي", "2", "1", "1", ""],
    ]
    assert list(rows[0]) == ["learner", "id", "sigmoid-intercept", "total", "note"]


def test_a_zip_that_does_not_say_that_its_names_are_utf_8(tmp_path):
    path = zipped(tmp_path / "a.zip", {"XXXXXX_1_2_w.json": export(RIGHT_OPTION)})
    path.write_bytes(path.read_bytes().replace(b"XXXXXX", "李四".encode()))
    assert grade(path, tmp_path / "out")[0]["learner"] == "李四"


def test_the_later_of_two_files_is_marked_and_the_other_gets_a_row(tmp_path):
    contents = {
        "work.json": hand_in("A", "s1", RIGHT_OPTION | tried(200)),
        "work (1).json": hand_in("a", " S1", WRONG_OPTION | tried(100, "wrong")),
        "namesake.json": hand_in("B", "s1", WRONG_OPTION),
        "c1.json": hand_in("C", "s3", RIGHT_OPTION),
        "c2.json": hand_in("C", "s3", OTHER_OPTION),
    }
    folder = in_folder(tmp_path, contents)
    for _ in range(2):  # its own files are no hand-ins
        older, newer, namesake, spread = grade(folder, folder / "out")[:4]
        older, newer = sorted([older, newer], key=lambda row: row["total"])
        assert [row["total"] for row in (older, newer, namesake, spread)] == ["", "1", "0", "2"]
        assert "work (1).json" in older["note"]
        assert "another hand-in" in namesake["note"]
    assert len(grade(folder, folder / "out")) == 4


def test_a_newer_file_in_which_only_help_was_opened_displaces_no_answer(tmp_path):
    looked = {"kind": "quiz", "name": RIGHT_OPTION["name"], "help": {"solution": 900}}
    contents = {"old.json": hand_in("A", "s1", RIGHT_OPTION | tried(200))}
    contents["new.json"] = hand_in("A", "s1", looked)
    assert [row["total"] for row in grade(in_folder(tmp_path, contents), tmp_path / "out")] == ["1"]


def test_a_loss_is_held_back_if_an_older_file_says_that_the_item_was_done(tmp_path):
    contents = {
        "old.json": hand_in("A", "s1", RIGHT_OPTION | tried(100) | {"done": True}),
        "new.json": hand_in("A", "s1", WRONG_OPTION | tried(200, "wrong")),
    }
    rows = grade(in_folder(tmp_path, contents), tmp_path / "out")
    assert [row["total"] for row in rows] == ["", ""]
    assert "Held back" in rows[1]["note"] and "done in old.json" in rows[1]["note"]


@pytest.mark.parametrize(
    ("kind", "blank", "written"),
    [
        ("exercise", {"code": f"{STARTER}\n# later"}, {"code": STARTER.replace("...", "z")}),
        ("problem", {"seed": 5, "answer": "\n \n"}, {"state": {"answers": [[4, "1"]]}}),
        ("derivation", {"code": '{"a": {"lines": [""]}}'}, {"code": '{"a": {"lines": ["p"]}}'}),
        ("derivation", {"code": '{"a": {"support": "gaps"}}'}, {"code": "[damaged"}),
        ("exercise", {"attempts": [Attempt(1, "wrong", answer="z")]}, {"done": True}),
        ("goal", {"changed": 9}, {"answer": "{}"}),
    ],
)
def test_what_counts_as_an_answer(kind, blank, written):
    assert not is_answered(Work(kind, "sigmoid-write", help={"hint-1": 1}, **blank))
    assert is_answered(Work(kind, "sigmoid-write", **written))


@pytest.mark.parametrize("pattern", ["hw_1_2027_{0}.json", "week_3_{1}_{0}.json"])
def test_a_name_that_only_looks_like_canvass_joins_no_two_learners(tmp_path, pattern):
    names = enumerate(["ann", "bob"], 1)
    contents = {pattern.format(one, n): hand_in(one, f"s{n}", RIGHT_OPTION) for n, one in names}
    rows = grade(in_folder(tmp_path / "in", contents), tmp_path)
    assert [(row["id"], row["total"]) for row in rows] == [("s1", "1"), ("s2", "1")]


def test_files_are_known_by_their_contents_and_size_is_no_date(tmp_path):
    right = "def my_logit(p):\n    return np.log(p / (1 - p))\ncheck('sigmoid-log-odds', my_logit)"
    wrong = right.replace("log(", "log10(")
    contents = {
        "a_1_10_w.ipynb": notebook(wrong, "# padding" * 100),
        "a_1_11_w.ipynb.json": notebook(right),
        "b_2_12_w.ipynb": export(RIGHT_OPTION | tried(2), WRONG_OPTION | tried(1, "wrong")),
        "C_3_assignsubmission_file/one.ipynb": notebook(wrong, "# padding" * 100),
        "C_3_assignsubmission_file/two.ipynb": notebook(right),
    }
    rows = grade(zipped(tmp_path / "a.zip", contents), tmp_path)
    marked = {row["id"]: row for row in rows if not row["note"].startswith("Not marked")}
    assert [marked[id]["total"] for id in "123"] == ["1", "1", ""]
    assert "do not say which is the latest" in marked["3"]["note"]


def test_ctrl_c_prints_one_line_and_leaves_no_file(tmp_path):
    endless = code("sigmoid-write", "def my_sigmoid(z):\n    while True:\n        pass")
    folder = in_folder(
        tmp_path / "in", {f"{n}.json": hand_in("A", str(n), endless) for n in range(9)}
    )
    command = [sys.executable, "-m", "logitlab", "grade", folder, "--out", tmp_path / "out"]
    # A test run in a shell's background would pass on its order to ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"stderr": subprocess.PIPE, "text": True, "process_group": 0, "preexec_fn": heed}
    with subprocess.Popen(command, **options) as grading:
        assert [grading.stderr.readline()[:8] for _ in range(2)] == ["Marked 0", "Marked 1"]
        os.killpg(grading.pid, signal.SIGINT)  # as a terminal does
        said = [line for line in grading.stderr if not line.startswith("Marked")]
    assert (grading.returncode, said) == (130, ["logitlab: interrupted.\n"])
    assert list((tmp_path / "out").iterdir()) == []


def test_names_and_answers_stay_text(tmp_path):
    name, markup = '=HYPERLINK("x")\ud800', "<img src=x onerror=alert(1)></pre><script>"
    problem = {"kind": "problem", "name": "sigmoid-loan", "answer": markup}
    contents = {"a.json": hand_in(name, "@1", problem), "b.json": hand_in(markup, "../-2", problem)}
    rows = grade(in_folder(tmp_path / "in", contents), tmp_path)
    assert (rows[1]["learner"], rows[1]["id"]) == ('\'=HYPERLINK("x")', "'@1")
    with ZipFile(tmp_path / "feedback.zip") as feedback:
        assert not any("/" in name for name in feedback.namelist())
        pages = [feedback.read(name) for name in feedback.namelist()]
    for page, scripts in zip(
        [(tmp_path / "report.html").read_bytes(), *pages], [1, 0, 0], strict=True
    ):
        soup = BeautifulSoup(page, "html.parser")
        assert (len(soup.select("script")), soup.select("img")) == (scripts, [])
        assert markup in soup.select_one("pre").text


def test_hiding_names_covers_comments_and_strings_in_code():
    source = '# by Ada\ndef f(p):\n    """Ada\n    Made-Up"""\n'
    source += "    print('Ada', \"<b>\")\n    return p < 1"
    for markup in (report._code_html(source), report._message_html(f"It's this line: `{source}`")):
        page = BeautifulSoup(markup, "html.parser")
        assert source in page.text
        for hidden in page.select(".who"):
            hidden.decompose()
        assert "".join(page.text.split()).endswith("deff(p):print(,)returnp<1")
        assert "Ada" not in page.text


def test_a_link_in_a_folder_is_not_followed(tmp_path):
    folder = in_folder(tmp_path / "in", {"a.json": GOOD})
    (tmp_path / "private.json").write_bytes(hand_in("Private", "p", RIGHT_OPTION))
    (folder / "b.json").symlink_to(tmp_path / "private.json")
    assert [row["learner"] for row in grade(folder, tmp_path / "out")] == ["b.json", "Made Up"]


def test_bad_input_is_refused_and_an_earlier_run_is_kept(tmp_path, capsys, monkeypatch):
    good, out = zipped(tmp_path / "a.zip", {"a.json": GOOD, "b.json": GOOD}), tmp_path / "out"
    before = grade(good, out)
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:40])
    (tmp_path / "other.json").write_text(json.dumps({"items": 3}))
    unknown = assignment(tmp_path, "exercise/sigmoid-nothing")
    monkeypatch.setattr(files, "MAX_FILES", 1)
    for arguments, reason in [
        ([tmp_path / "cut.zip"], "damaged"),
        ([tmp_path / "nowhere"], "no folder or file"),
        ([good], "holds over"),
        ([good, "--assignment", tmp_path / "other.json"], "is not the file"),
        ([good, "--assignment", unknown], "'sigmoid-nothing', which is not in this book"),
        ([good, "--points", "5"], "--gradebook too"),
        ([good, "--out", good], "is a file"),
        ([good, "--gradebook", out / "gradebook.csv"], "would be overwritten"),
    ]:
        assert run(arguments[0], out, *arguments[1:]) == 1
        assert reason in capsys.readouterr().err
    assert before[1]["learner"] in (out / "gradebook.csv").read_text(encoding="utf-8")
