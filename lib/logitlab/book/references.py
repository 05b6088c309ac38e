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


class DanglingReference(NamedTuple):
    number: int
    location: str
    sentence: str


def dangling_references(book: Book) -> list[DanglingReference]:
    on_disk = {number_of(path.stem) or 0 for path in book.folder.glob("chapters/*.ipynb")}
    dropped = set(range(1, max(on_disk | book.numbers, default=0) + 1)) - book.numbers
    if not dropped:
        return []
    texts = [entry for page in book.pages for entry in _texts(page, book)]
    if (routes := book.folder / ROUTES).exists():
        texts += _lines(routes, book)
    found = {
        DanglingReference(number, location, PAGE_LINK.sub(r"\1", sentence).strip()): None
        for location, own_number, text in texts
        for sentence in SENTENCE_END.split(unescape(text))
        for number in _mentioned(sentence, own_number) & dropped
    }
    return sorted(found, key=lambda reference: reference.number)


def _texts(page: Page, book: Book) -> Iterator[tuple[str, int | None, str]]:
    """Each text, with its location and the number of its own chapter."""
    file = page.path.relative_to(book.folder).as_posix()
    if not (chapter := page.chapter):
        # A glossary entry's last link is removed automatically with its chapter.
        is_glossary = page == glossary_page(book)
        for location, own_number, line in _lines(page.path, book):
            yield location, own_number, LAST_LINK.sub("", line) if is_glossary else line
        return
    for block in chapter.blocks:
        for text in _strings([block.source, block.marks]):
            yield f"{file}, cell {block.id}", chapter.number, text
        if isinstance(block, ItemCall):
            location = f"lessons/{chapter.topic}, {block.name}"
            yield from ((location, chapter.number, text) for text in _strings(block.item))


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


def _mentioned(sentence: str, own_number: int | None) -> set[int]:
    numbers = {number_of(Path(file).stem) or 0 for _, file in PAGE_LINK.findall(sentence)}
    for listed in NUMBERED.findall(sentence):
        for first, last in re.findall(r"(\d+)(?:(?: to|–)\s*(\d+))?", listed):
            numbers.update(range(int(first), int(last or first) + 1))
    if own_number:
        for word in NEIGHBOUR.findall(sentence):
            numbers.add(own_number + 1 if word.lower() == "next" else own_number - 1)
    return numbers
