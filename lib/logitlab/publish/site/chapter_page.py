"""An executed chapter as the Markdown of its web page."""

import re

from logitlab.book import Chapter
from logitlab.publish.typeset.rendering import render

# What a template puts between these marks is left to Sphinx, which needs its headings and links.
MARKDOWN = re.compile(r"<markdown>(.*?)</markdown>", re.DOTALL)


def raw(html: str) -> str:
    """Markup that MyST passes on untouched, blank lines and all."""
    fence = "~" * 12
    return html and f"{fence}{{raw}} html\n{html}\n{fence}"


def chapter_page(chapter: Chapter) -> str:
    page = render("site/chapter.html", chapter=chapter)
    pieces = enumerate(MARKDOWN.split(str(page)))
    return "\n\n".join(piece if place % 2 else raw(piece) for place, piece in pieces)
