"""`logitlab new`: a working chapter to rewrite, with its lessons and its line in the contents."""

import re
from importlib import invalidate_caches
from keyword import iskeyword
from pathlib import Path

import nbformat
import yaml

from logitlab import lessons
from logitlab.book import Book
from logitlab.book.chapter import number_of, topic_of
from logitlab.publish.authoring.refresh import refresh
from logitlab.publish.paths import PACKAGE
from logitlab.publish.typeset.rendering import render

MODULES = ("__init__", "explorers", "exercises", "quizzes")


def new_chapter(folder: Path, topic: str, title: str) -> list[Path]:
    """Add a chapter after the last one, with the next number, and return the paths written."""
    book = Book.read(folder)
    stems = [path.stem for path in book.folder.glob("chapters/**/*.*")]
    if book.folder / "lib/logitlab" != PACKAGE:
        raise ValueError("A chapter's lessons go in lib/. Run this in a clone, from its own .venv.")
    if not re.fullmatch(r"[a-z][a-z0-9]{0,29}", topic) or iskeyword(topic):
        raise ValueError(f"{topic!r} can't be a topic. Use one word in a to z, such as probit.")
    if topic in {*lessons.topics(), *map(topic_of, stems)}:
        raise FileExistsError(f"The topic {topic!r} is taken. Nothing was written.")
    number = 1 + max(number_of(stem) or 0 for stem in stems)
    name = f"chapters/{number:02}-{topic}"
    contents = _with_entry(book, name)
    values = {"topic": topic, "number": number, "title": " ".join(title.split()) or topic.title()}

    content, notebook = PACKAGE / "lessons" / topic, book.folder / f"{name}.ipynb"
    content.mkdir()
    for module in MODULES:
        source = render(f"scaffold/{module}.py.jinja", **values)
        (content / f"{module}.py").write_text(f"{source}\n", encoding="utf-8")
    cells = [
        nbformat.v4.new_markdown_cell(cell.pop("text"), **cell)
        if "text" in cell
        else nbformat.v4.new_code_cell(cell.pop("code"), **cell)
        for cell in yaml.safe_load(str(render("scaffold/chapter.yml.jinja", **values)))
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), notebook)
    (book.folder / "_toc.yml").write_text(contents, encoding="utf-8")
    invalidate_caches()
    refresh(notebook)
    return [notebook, content]


def _with_entry(book: Book, name: str) -> str:
    """The text of `_toc.yml`, comments and all, with one more line."""
    last = next((page for page in reversed(book.pages) if page.chapter), book.pages[-1])
    entry = rf"^( *- file: *)[\"']?{re.escape(last.name)}\b.*$"
    text = (book.folder / "_toc.yml").read_text(encoding="utf-8")
    text, count = re.subn(entry, rf"\g<0>\n\g<1>{name}", text, count=1, flags=re.MULTILINE)
    if not count:
        raise ValueError(f"_toc.yml has no line '- file: {last.name}' to put the chapter after.")
    return text
