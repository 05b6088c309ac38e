"""Finds the section of the book, and the slide, that correct a misconception."""

import re
from typing import NamedTuple

from docutils.nodes import make_id

from logitlab.book import Book, Chapter
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.publish.slides.plan import FIRST_NUMBER, slides


class BookLink(NamedTuple):
    """A link to a section or a slide. `address` is within the site, and `number` is a slide's."""

    page: str
    title: str
    address: str
    number: int = 0


class Cure(NamedTuple):
    section: BookLink | None
    slide: BookLink | None


def cure_of(misconception: str, book: Book, chapter: Chapter, cell: str) -> Cure:
    """Where to reteach it. If that is not in a chapter, the slide is the one nearest to `cell`."""
    topic, _, anchor = MISCONCEPTIONS[misconception].cure.partition("/")
    page = next((page for page in book.pages if page.topic == topic), None)
    if not page:
        return Cure(None, _nearest_slide(chapter, cell))
    if page.chapter:
        section = page.chapter.section_of.get(anchor)
        address = f"{page.name}.html#cell-{anchor}"
        link = BookLink(page.chapter.title, section.title, address) if section else None
        return Cure(link, _nearest_slide(page.chapter, anchor))
    title, *headings = re.findall(r"^#+ (.*)", page.path.read_text(encoding="utf-8"), re.MULTILINE)
    heading = next((heading for heading in headings if make_id(heading) == anchor), title)
    link = BookLink(title, heading, f"{page.name}.html#{anchor}")
    return Cure(link, _nearest_slide(chapter, cell))


def _nearest_slide(chapter: Chapter, cell: str) -> BookLink | None:
    """The cell's own slide, or else the nearest in its section, or else the last before it."""
    index = {block.id: i for i, block in enumerate(chapter.blocks)}
    deck = [(n, slide) for n, slide in enumerate(slides(chapter), FIRST_NUMBER) if slide.asks]
    if not deck or cell not in index:
        return None

    def distance(other: str) -> tuple[bool, bool, int]:
        gap = index[other] - index[cell]
        return chapter.section_of[other] is not chapter.section_of[cell], gap > 0, abs(gap)

    number, slide = min(deck, key=lambda pair: distance(pair[1].block.id))
    title = slide.block.slide.title if slide.block.slide else ""
    return BookLink(chapter.title, title, f"slides/{chapter.stem}.html#/{slide.id}", number)
