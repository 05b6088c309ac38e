"""Made-up classes. No learner here is a real person, and no answer came from one."""

import csv
import json
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import writes
from nbformat.v4 import new_code_cell, new_notebook

from logitlab.cli.main import main
from logitlab.grading.notebooks import read_saved_notebook
from logitlab.practice import find_exercise
from tests.contents import COURSE

HOMEWORK = "made-up-1"
RIGHT_OPTION = {"kind": "quiz", "name": "sigmoid-intercept", "choice": "log-odds"}
WRONG_OPTION = RIGHT_OPTION | {"choice": "base-ten"}


def hand_in(name, id, *items, assignment=HOMEWORK):
    learner = {"learner": {"name": name, "id": id}, "assignment": assignment}
    return export(*items, **learner)


def export(*items, version=2, **more):
    file = {"format": "logitlab-progress", "version": version, "items": items, **more}
    return json.dumps(file).encode()


def notebook(*cells):
    """A notebook of code cells that was never run."""
    return writes(new_notebook(cells=list(map(new_code_cell, cells)))).encode()


def code_in(*cells):
    work = read_saved_notebook(notebook(*cells)).work
    return {name: one.code for (_, name), one in work.items()}


def code(name, source=None):
    source = source or find_exercise(name).solution
    return {"kind": "exercise", "name": name, "code": source, "done": True}


def mistake(exercise, name):
    return next(one for one in find_exercise(exercise).mistakes if one.name == name).source


def tried(at, verdict="passed", **more):
    return {"attempts": [{"at": at, "verdict": verdict, **more}]}


def assignment(folder, *items, title="Made-up homework"):
    file = {"format": "logitlab-assignment", "version": 1, "name": HOMEWORK, "title": title}
    path = folder / "set.json"
    path.write_text(json.dumps(file | {"items": items, "site": "http://127.0.0.1/book/"}))
    return path


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def in_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def run(path, out, *options):
    return main(list(map(str, ["grade", path, "--out", out, "--book", COURSE.folder, *options])))


def grade(path, out, *options):
    """The rows of the gradebook."""
    assert run(path, out, *options) == 0
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def table(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))
