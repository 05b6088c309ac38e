"""Builds a small book with the real command, from a copy of the library that can be edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from logitlab.cli.main import main
from logitlab.publish.paths import BOOK, PACKAGE

CONTENTS = "format: jb-book\nroot: chapters/welcome\nchapters:\n"
CONTENTS += "  - file: chapters/01-one\n  - file: chapters/02-two\n"
OWN_FILES = ("school-design.css", "toggle-highlight.js", "school.ttf", "campus.map")


def write_chapter(book, stem, code, text="Some words.", title=""):
    objectives = (
        "> **By the end of this chapter you can**\n>\n> - count.\n>\n> Allow about 5 minutes."
    )
    cells = [
        new_markdown_cell(f"# {title or stem}\n\n{text}"),
        new_markdown_cell(objectives),
        new_code_cell(code),
    ]
    for cell, name in zip(cells, ["opening", "objectives", "sum"], strict=True):
        cell.id = name
    nbformat.write(new_notebook(cells=cells), book / f"chapters/{stem}.ipynb")


@pytest.fixture
def book(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "lib/logitlab")
    (tmp_path / "chapters").mkdir()
    for name in ("_config.yml", "chapters/logo.svg"):
        shutil.copy(BOOK / name, tmp_path / name)
    (tmp_path / "_toc.yml").write_text(CONTENTS)
    (tmp_path / "chapters/welcome.md").write_text("# Welcome\n\n<!-- generated: contents -->\n")
    (tmp_path / "_static").mkdir()
    for name in OWN_FILES:
        (tmp_path / "_static" / name).write_text("/* A fork's own. */")
    write_chapter(tmp_path, "01-one", "from logitlab import model\nprint(model.__doc__)")
    write_chapter(tmp_path, "02-two", "print(1000 + 1)")
    return tmp_path


def build(book):
    environment = os.environ | {"PYTHONPATH": str(book / "lib")}
    command = [sys.executable, "-m", "logitlab", "build"]
    done = subprocess.run(command, cwd=book, env=environment, capture_output=True, text=True)
    done.ran = [line.split()[1] for line in done.stdout.splitlines() if line.startswith("Running")]
    return done


def test_a_rebuild_runs_what_changed_and_leaves_nothing_stale(book):
    def page(stem):
        return (book / f"_build/html/chapters/{stem}.html").read_text(encoding="utf-8")

    def written():
        site = book / "_build/html"
        files = (path for path in site.rglob("*") if path.is_file() and path.suffix != ".whl")
        return {path.relative_to(site).as_posix(): path.stat().st_mtime_ns for path in files}

    for private in ("exam-draft.md", "marks.csv", "logitlab-progress.json"):
        (book / "chapters" / private).write_text("Not for the class.")
    first = build(book)
    assert first.ran == ["01-one.ipynb", "02-two.ipynb"], first.stderr
    assert all((book / "_build/html/_static" / name).exists() for name in OWN_FILES)
    assert all(name in page("01-one") for name in OWN_FILES[:2])

    before = written()
    assert build(book).returncode == 0
    assert written() == before

    write_chapter(book, "02-two", "print(1000 + 1)", text="Other words.")
    (book / "_build/html/slides/01-one.html").unlink()
    assert build(book).ran == []
    assert "Other words." in page("02-two")
    assert "Other words." in (book / "_build/html/downloads/02-two.ipynb").read_text("utf-8")
    assert written().keys() == before.keys()
    (wheel,) = book.glob("_build/html/downloads/full/*.whl")
    published = {Path(name).name for name in ZipFile(wheel).namelist() if "/chapters/" in name}
    assert published == {"welcome.md", "01-one.ipynb", "02-two.ipynb", "logo.svg"}
    assert written()["chapters/01-one.html"] == before["chapters/01-one.html"]

    reads_lesson = "from logitlab.lessons import linear, sigmoid\nprint(1000 + 2)"
    write_chapter(book, "02-two", reads_lesson, title="Renamed")
    assert build(book).ran == ["02-two.ipynb"]
    assert "1002" in page("02-two")
    assert 'class="ll-chapter">Renamed' in page("welcome")
    assert "Renamed" in page("01-one")

    model = book / "lib/logitlab/model.py"
    model.write_text(model.read_text(encoding="utf-8").replace("Chapter 2:", "Edited:"), "utf-8")
    assert build(book).returncode == 0
    assert "Edited:" in page("01-one")

    lesson = book / "lib/logitlab/lessons/sigmoid/quizzes.py"
    lesson.write_text(f"{lesson.read_text(encoding='utf-8')}# Edited.\n", "utf-8")
    assert build(book).ran == ["02-two.ipynb"]

    write_chapter(book, "02-two", reads_lesson, title="Renamed", text="### A skipped heading level")
    for _ in range(2):
        warned = build(book)
        assert (warned.returncode, warned.ran) == (1, [])
        assert "02-two" in warned.stderr


def test_a_folder_of_other_files_is_never_built_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", "--out", str(tmp_path)]) == 1
    assert "already holds other files" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"
