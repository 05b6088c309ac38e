"""One notebook in an empty folder, on the versions that Colab pins. Colab itself is not tried."""

import json
import os
import sys

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from logitlab.grading.notebooks import read_saved_notebook
from logitlab.publish.handouts.notebooks import write_handouts
from tests.contents import CHAPTERS
from tests.kit.commands import run

pytestmark = pytest.mark.install

PINS = ["ipykernel==6.17.1", "ipython==7.34.0", "ipywidgets==7.7.1"]
# Works each kind of widget as its buttons and sliders would.
HANDS = """
view = explore("sigmoid-scales")
before = view.figure.frame
view.controls["z"].value = 2.2
assert view.figure.frame != before and view.figure.frame["goals"][0]["reached"]

question = quiz("sigmoid-intercept")
question.buttons["log-odds"].click()
assert "Right." in question.feedback.value

sums = problem("sigmoid-chances")
for box, part in zip(sums.boxes, sums.item.pose(0).parts):
    box.value = f"{part.target.value:.4g}"
sums.check()
assert sums.feedback.value.count("Correct.") == len(sums.boxes)

task, replies = derive("sigmoid-from-odds"), []
task.send = replies.append
for line in ("p = 1 / (1 + e^z)", "p = 1 / (1 + e^-z)"):
    keywords = {"stage": "invert", "lines": [line]}
    task._handle_custom_msg({"id": 1, "call": "judge", "keywords": keywords}, [])
assert [reply["result"]["verdict"] for reply in replies] == ["wrong", "finished"]
"""


def test_one_file_is_enough_and_the_pinned_packages_stay(tmp_path, monkeypatch):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", *PINS)
    (kernel := tmp_path / "kernels/pinned").mkdir(parents=True)
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "Pinned"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip's spelling of "do not compile"

    chapter = next(one for one in CHAPTERS if one.topic == "sigmoid")
    write_handouts(tmp_path / "made", [chapter], "written in", as_a_set=False)
    notebook = nbformat.read(tmp_path / "made" / f"{chapter.stem}.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(HANDS))
    (tmp_path / "empty").mkdir()
    NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="pinned"),
        resources={"metadata": {"path": tmp_path / "empty"}},
    ).execute(cleanup_kc=True)

    assert set(PINS) <= set(run(python, "-m", "pip", "freeze").split())
    assert list((tmp_path / "empty").iterdir()) == []
    work = read_saved_notebook(nbformat.writes(notebook).encode()).work
    done = {key for key, one in work.items() if one.done}
    assert {("exercise", name) for name in chapter.items("exercise")} <= done
    assert {("quiz", "sigmoid-intercept"), ("problem", "sigmoid-chances")} <= done
