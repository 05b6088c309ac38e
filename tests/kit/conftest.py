import shutil

import pytest

from logitlab.publish.paths import BOOK
from tests.kit.commands import logitlab

CONTENTS = """\
format: jb-book
root: chapters/welcome
chapters:
  - file: chapters/02-sigmoid
  - file: chapters/reference/glossary
  - file: chapters/reference/sheet
"""


@pytest.fixture(scope="session")
def small_book(tmp_path_factory):
    """The real book, with all but one chapter and two reference pages dropped."""
    book = tmp_path_factory.mktemp("book")
    shutil.copytree(BOOK / "chapters", book / "chapters")
    shutil.copy(BOOK / "_config.yml", book)
    (book / "_toc.yml").write_text(CONTENTS)
    return book


@pytest.fixture(scope="session")
def kit(small_book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    (folder / "kit").mkdir()
    (folder / "kit/register.txt").write_text("mine")
    logitlab("kit", "--out", "kit", "--book", small_book, cwd=folder)
    return folder / "kit"
