"""Finds the sentences that still speak of a chapter that has been dropped.

It is advice to an author, so unlike the rest of the build it reads English.
"""

import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from html import unescape
from pathlib import Path
from typing import NamedTuple

from logitlab.book.blocks import ItemCall
from logitlab.book.chapter import number_of
from logitlab.book.contents import Book, Page
from logitlab.book.glossary import LAST_LINK, glossary_page
from logitlab.book.links import PAGE_LINK
from logitlab.book.routes import ROUTES

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z])|\n")
NUMBERED = re.compile(r"\bchapters?\s+(\d+(?:(?:,|,? and|,? or| to|–)\s*\d+)*)", re.IGNORECASE)
NEIGHBOUR = re.compile(r"\b(last|previous|next) chapter", re.IGNORECASE)


class Reference(NamedTuple):
    number: int
    place: str
    sentence: str


def dangling_references(book: Book) -> list[Reference]:
    on_disk = {number_of(path.stem) or 0 for path in book.folder.glob("chapters/*.ipynb")}
    dropped = set(range(1, max(on_disk | book.numbers, default=0) + 1)) - book.numbers
    if not dropped:
        return []
    texts = [entry for page in book.pages for entry in _texts(page, book)]
    if (routes := book.folder / ROUTES).exists():
        texts += _lines(routes, book)
    found = {
        Reference(number, place, PAGE_LINK.sub(r"\1", sentence).strip()): None
        for place, own, text in texts
        for sentence in SENTENCE_END.split(unescape(text))
        for number in _mentioned(sentence, own) & dropped
    }
    return sorted(found, key=lambda reference: reference.number)


def _texts(page: Page, book: Book) -> Iterator[tuple[str, int | None, str]]:
    """Each text, with its place and the number of its own chapter."""
    file = page.path.relative_to(book.folder).as_posix()
    if not (chapter := page.chapter):
        # A glossary entry's last link goes by itself when its chapter does.
        is_glossary = page == glossary_page(book)
        for place, own, line in _lines(page.path, book):
            yield place, own, LAST_LINK.sub("", line) if is_glossary else line
        return
    for block in chapter.blocks:
        for text in _strings([block.source, block.marks]):
            yield f"{file}, cell {block.id}", chapter.number, text
        if isinstance(block, ItemCall):
            place = f"lessons/{chapter.topic}, {block.name}"
            yield from ((place, chapter.number, text) for text in _strings(block.item))


def _lines(path: Path, book: Book) -> Iterator[tuple[str, None, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        yield f"{path.relative_to(book.folder).as_posix()}, line {number}", None, line


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (text for part in value for text in _strings(part))
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif is_dataclass(value):
        yield from _strings(getattr(value, "__dict__", {}))


def _mentioned(sentence: str, own: int | None) -> set[int]:
    numbers = {number_of(Path(file).stem) or 0 for _, file in PAGE_LINK.findall(sentence)}
    for listed in NUMBERED.findall(sentence):
        for first, last in re.findall(r"(\d+)(?:(?: to|–)\s*(\d+))?", listed):
            numbers.update(range(int(first), int(last or first) + 1))
    if own:
        numbers |= {own + (1 if w.lower() == "next" else -1) for w in NEIGHBOUR.findall(sentence)}
    return numbers
