"""One page of the site as a section of the printed book."""

import re
from collections import Counter

from logitlab.book import Book, Chapter, Page
from logitlab.explorers import find_explorer
from logitlab.publish.site import generated
from logitlab.publish.typeset.markdown import markdown
from logitlab.publish.typeset.rendering import render, view

# The printed book has a table of contents of its own.
SITE_CONTENTS = re.compile(r"(?:^## .*\s+)?^<!-- generated: contents -->$", re.MULTILINE)
ON_PAPER: dict[str, generated.Part] = {
    "continue": lambda _book, _: "",
    "due": lambda _book, _: "",
    "print_button": lambda _book, _: '<p class="ll-one-page" hidden></p>',
    "cover_answers": lambda _book, _: "",
    "explorer": lambda _, name: render("print/lone-explorer.html", explorer=find_explorer(name)),
}


def markdown_html(page: Page, book: Book) -> str:
    source = SITE_CONTENTS.sub("", page.path.read_text(encoding="utf-8"))
    return markdown(generated.fill(source, book, generated.PARTS | ON_PAPER))


def chapter_html(chapter: Chapter) -> tuple[str, str]:
    """An executed chapter, and its solutions.

    A block whose template sets a `label` and a `title` is a numbered card. If it also sets a
    `solution`, that goes to the back.
    """
    counts: Counter[str] = Counter()
    prefix = f"{chapter.number}." if chapter.number else ""
    blocks, solutions = [], []
    for block in chapter.blocks:
        shown = view(block, "print", chapter)
        if not hasattr(shown, "label"):
            blocks.append(str(shown))
            continue
        counts[shown.label] += 1
        card = {"shown": shown, "name": f"{chapter.stem}-{block.id}"}
        card["number"] = f"{prefix}{counts[shown.label]}"
        blocks.append(render("print/card.html", **card))
        if shown.solution:
            solutions.append(render("print/solved.html", **card))
    return "".join(blocks), "".join(solutions)
