"""Carries a chapter's folds, sittings and links to the refresher into a learner's notebook."""

import json
import re
from pathlib import Path

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from logitlab.book import Chapter
from logitlab.book.blocks import Answer, Block, Call, Prose, Setup
from logitlab.book.folds import PRACTICE, SideTrip, Spoiler, split_heading, spoilers_folded
from logitlab.book.links import rewrite_links
from logitlab.book.sittings import Sitting, sittings
from logitlab.publish.typeset.rendering import render

SECTION_LINK = re.compile(r"\]\(([\w./-]+\.md)#([\w-]+)\)")
SECTION = re.compile(r"^#{2,3} (.*)\n((?s:.*?))(?=^#{2,3} |\Z)", re.MULTILINE)


def fold_spoilers(chapter: Chapter, cells: dict[str, NotebookNode]) -> None:
    """Fold what gives an item away. Practice stays out: a record inside a widget is not saved."""
    spoilers = [p for p in spoilers_folded(chapter.blocks, chapter) if isinstance(p, Spoiler)]
    for spoiler in spoilers:
        for block in spoiler.blocks:
            if not isinstance(block, (*PRACTICE, Answer, Setup)):
                _fold(cells[block.id], block, spoiler)
    if spoilers:
        for setup in chapter.of(Setup)[:1]:
            cells[setup.id].source = f"from logitlab.notebook import hold_back\n{setup.source}"


def _fold(cell: NotebookNode, block: Block, spoiler: Spoiler) -> None:
    title = str(render("study/fold_title.html", spoiler=spoiler).unescape())
    if isinstance(block, Prose):
        heading, rest = "", cell.source
        if block is spoiler.blocks[0]:
            heading, rest = split_heading(cell.source)
        cell.source = str(render("study/fold.md", heading=heading, title=title, text=rest))
        return
    arguments = (json.dumps(text, ensure_ascii=False) for text in [*spoiler.call.tasks[0], title])
    cell.source = f"hold_back({', '.join(arguments)})\n{cell.source}"
    # A prediction is about what the code will show. Any other code may be the answer itself.
    if not (spoiler.is_result or isinstance(block, Call)):
        cell.metadata["jupyter"] = {"source_hidden": True}


def mark_sittings(chapter: Chapter, cells: dict[str, NotebookNode]) -> None:
    """Put a line above the text with which a sitting or a side trip starts."""
    for sitting in sittings(chapter):
        starting: list[SideTrip | Sitting] = [p for p in sitting.parts if isinstance(p, SideTrip)]
        if sitting.number > 1:
            starting.append(sitting)
        for part in starting:
            if isinstance(first := part.blocks[0], Prose):
                line = render("study/signpost.md", part=part)
                cells[first.id].source = f"{line.strip()}\n\n{cells[first.id].source}"


def linked_sections(folder: Path, cells: list[NotebookNode]) -> list[NotebookNode]:
    """A cell with the sections that the notebook links to, since it is read without the site.

    The links in `cells` are pointed at the new cell, if one is needed.
    """
    taken: dict[str, str] = {}

    def take(link: re.Match[str]) -> str:
        page = folder / link[1]
        for title, text in SECTION.findall(page.read_text("utf-8") if page.exists() else ""):
            if default_slugify(title) == link[2]:
                taken[title] = rewrite_links(text.strip(), lambda words, _: words)
                # Jupyter's name for the heading that the template gives it.
                return f"](#Refresher:-{title.replace(' ', '-')})"
        return link[0]

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = SECTION_LINK.sub(take, cell.source)
    text = str(render("study/appendix.md", sections=taken))
    return [new_markdown_cell(text, id="linked-sections")] if taken else []
