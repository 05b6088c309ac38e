"""Where the book, and its slides, put a misconception right."""

import re
from typing import NamedTuple

from logitlab.book import Book, Chapter
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.publish.slides.plan import FIRST_NUMBER, slides


class Place(NamedTuple):
    """`address` is within the site. `number` is a slide's."""

    page: str
    title: str
    address: str
    number: int = 0


class Cure(NamedTuple):
    section: Place | None
    slide: Place | None


def cure_of(misconception: str, book: Book, chapter: Chapter, cell: str) -> Cure:
    """If the cure has no slide, the slide is the one that led up to the item in `cell`."""
    topic, _, name = MISCONCEPTIONS[misconception].cure.partition("/")
    page = next((page for page in book.pages if page.topic == topic), None)
    if page and page.chapter:
        part = next((s for s in page.chapter.sections if name in (b.id for b in s.blocks)), None)
        address = f"{page.name}.html#cell-{name}"
        section = Place(page.chapter.title, part.title, address) if part else None
        return Cure(section, _slide(page.chapter, name))
    if not page:
        return Cure(None, _slide(chapter, cell))
    title, *headings = re.findall(r"^#+ (.*)", page.path.read_text(encoding="utf-8"), re.MULTILINE)
    heading = next((one for one in headings if _slug(one) == name), title)
    return Cure(Place(title, heading, f"{page.name}.html#{name}"), _slide(chapter, cell))


def _slide(chapter: Chapter, cell: str) -> Place | None:
    """The cell's own slide, or else the nearest in its section, or else the last before it."""
    order = {block.id: place for place, block in enumerate(chapter.blocks)}
    section = {block.id: part.id for part in chapter.sections for block in part.blocks}
    deck = [pair for pair in enumerate(slides(chapter), FIRST_NUMBER) if pair[1].asks]
    if not deck or cell not in order:
        return None

    def distance(other: str) -> tuple[bool, bool, int]:
        gap = order[other] - order[cell]
        return section[other] != section[cell], gap > 0, abs(gap)

    number, slide = min(deck, key=lambda pair: distance(pair[1].block.id))
    title = slide.block.slide.title if slide.block.slide else ""
    return Place(chapter.title, title, f"slides/{chapter.stem}.html#/{slide.id}", number)


def _slug(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))
