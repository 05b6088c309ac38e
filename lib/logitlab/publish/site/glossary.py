"""The glossary as the site shows it: each entry has an anchor, and names its section."""

import posixpath
import re

from logitlab.book import Book, Page
from logitlab.book.glossary import ENTRY, read_entry
from logitlab.publish.typeset.rendering import render


def with_anchors(source: str, page: Page, book: Book) -> str:
    def rewrite(match: re.Match[str]) -> str:
        entry = read_entry(match, page, book)
        link = entry.place and posixpath.relpath(entry.place.address, posixpath.dirname(page.name))
        return str(render("site/term.md", entry=entry, link=link))

    return ENTRY.sub(rewrite, source)
