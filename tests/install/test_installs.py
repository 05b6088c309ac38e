"""Fresh environments, made from the last commit. `make test-install` runs these."""

import os
import shutil
import sys
from urllib.request import urlopen
from zipfile import ZipFile

import nbformat
import pytest

from logitlab.book import Chapter
from logitlab.publish.paths import BOOK
from logitlab.publish.printing.document import assemble
from logitlab.publish.printing.pdf import opened
from tests.contents import CHAPTERS, COURSE
from tests.grading.classes import RIGHT_OPTION, code, hand_in, in_folder, table
from tests.kit.commands import assert_the_book_works, run, started
from tests.kit.paper import too_wide

pytestmark = pytest.mark.install


def environment(folder, *requirements):
    """Makes a venv, and returns its Python."""
    run(sys.executable, "-m", "venv", folder / "venv")
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", *requirements, cwd=folder)
    return python


def execute(python, notebook):
    """Runs a notebook in its own folder, and returns it as a chapter with outputs."""
    options = ["--to=notebook", "--execute", "--stdout"]
    text = run(python, "-m", "nbconvert", *options, notebook.name, cwd=notebook.parent)
    return Chapter.of_notebook(notebook.stem, nbformat.reads(text, 4))


def feedback(chapter):
    answers = (cell for cell in chapter.blocks if cell.kind == "answer")
    return [cell.outputs[0].data["text/plain"] for cell in answers]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """Building a wheel reinstalls web/node_modules, so it must not happen in the checkout."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", BOOK, folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(clone, tmp_path_factory):
    """The Python of a wheel install, and the empty folder that it works in."""
    (clone / "chapters/logitlab-progress.json").write_text("{}")
    run(sys.executable, "-m", "build", "--wheel", cwd=clone)
    (wheel,) = (clone / "dist").glob("*.whl")
    assert not [name for name in ZipFile(wheel).namelist() if "logitlab-progress" in name]
    return environment(tmp_path_factory.mktemp("wheel"), f"{wheel}[book]"), tmp_path_factory.mktemp(
        "work"
    )


@pytest.fixture(scope="module")
def kit(from_wheel):
    python, folder = from_wheel
    run(python, "-m", "logitlab", "kit", "--out", "kit", cwd=folder)
    return folder / "kit"


def assert_it_serves_the_whole_book(python, folder):
    with started(python.with_name("logitlab"), "serve", "--port", "0", cwd=folder) as address:
        assert_the_book_works(address)
        for chapter in CHAPTERS:
            assert urlopen(f"{address}chapters/{chapter.stem}.html").status == 200


def test_a_wheel_builds_and_serves_the_book(from_wheel):
    assert_it_serves_the_whole_book(*from_wheel)


def test_the_published_wheel_marks_with_no_node(tmp_path):
    (tools := tmp_path / "bin").mkdir()
    if chromium := shutil.which("chromium"):  # Debian's is a script, which needs these
        for name in ("chromium", "sh", "uname", "id", "grep", "cat", "getconf", "stat", "find"):
            (tools / name).symlink_to(chromium if name == "chromium" else shutil.which(name))
    here = {"cwd": tmp_path, "env": os.environ | {"PATH": str(tools), "PYTHONPATH": ""}}
    python = environment(tmp_path, "pip")
    serve = [sys.executable, "-u", "-m", "http.server", "-b", "127.0.0.1", "0"]
    with started(*serve, cwd=BOOK / "_build/html") as address:
        folder = address.rstrip(")") + "downloads/full/"
        wheel = folder + urlopen(f"{folder}latest.txt").read().decode()
        run(python, "-m", "pip", "install", "--no-compile", f"logitlab[book] @ {wheel}", **here)
    in_folder(tmp_path / "in", {"a.json": hand_in("A", "1", code("sigmoid-write"), RIGHT_OPTION)})
    run(python.with_name("logitlab"), "grade", "in", "--out", "marks", **here)
    assert table(tmp_path / "marks/gradebook.csv")[1][-2:] == ["2", ""]


def test_a_git_install_builds_and_serves_the_book(clone, tmp_path):
    address = clone.as_uri().replace("file://", "file://localhost")  # older pips need a host
    python = environment(tmp_path, f"logitlab[book] @ git+{address}")
    (tmp_path / "empty").mkdir()
    assert_it_serves_the_whole_book(python, tmp_path / "empty")


def test_the_offline_site_works_with_a_bare_python(kit, tmp_path):
    ZipFile(kit / "logitlab-offline.zip").extractall(tmp_path)
    bare = [sys.executable, "-I", "-S", "serve.py", "--port", "0"]
    with started(*bare, cwd=tmp_path / "logitlab-offline") as address:
        assert_the_book_works(address)


def test_nothing_in_the_whole_book_is_wider_than_the_paper(kit):
    with opened(assemble(COURSE, kit.parent / "_build/.executed")) as page:
        assert too_wide(page) == []


def test_notebooks_run_in_a_fresh_environment_by_their_first_cell(kit, tmp_path):
    python = environment(tmp_path, "jupyterlab")
    (tmp_path / "empty").mkdir()
    downloads = kit.parent / "_build/html/downloads"
    shutil.copy(downloads / "02-sigmoid.ipynb", tmp_path / "empty")
    assert feedback(execute(python, tmp_path / "empty/02-sigmoid.ipynb"))

    for chapter in CHAPTERS:
        count = len(chapter.items("exercise"))
        for folder, passes in (("notebooks", False), ("notebooks-solved", True)):
            said = feedback(execute(python, kit / folder / f"{chapter.stem}.ipynb"))
            assert [line.startswith("Correct.") for line in said] == [passes] * count, said
