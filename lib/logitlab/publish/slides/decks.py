"""Writes the decks that are out of date, and removes those of chapters that have gone."""

import hashlib
from pathlib import Path

import nbformat

from logitlab import sigmoid
from logitlab.book import Chapter
from logitlab.publish.execution import executed
from logitlab.publish.slides.plan import slides
from logitlab.publish.typeset.rendering import render

CURVE = " ".join(f"{x},{290 - 230 * sigmoid((x - 760) / 90):.1f}" for x in range(0, 1281, 10))


def write_decks(chapters: list[Chapter], folder: Path, cache: Path, edition: str) -> None:
    folder.mkdir(exist_ok=True)
    wanted = {folder / f"{chapter.stem}.html": chapter for chapter in chapters}
    for dropped in set(folder.glob("*.html")) - wanted.keys():
        dropped.unlink()
    for path, chapter in wanted.items():
        made_from = hashlib.sha256(f"{edition}{nbformat.writes(chapter.notebook())}".encode())
        stamp = f"\n<!-- {made_from.hexdigest()} -->\n"
        if not (path.exists() and path.read_text(encoding="utf-8").endswith(stamp)):
            path.write_text(deck_html(executed(chapter, cache), edition) + stamp, encoding="utf-8")


def deck_html(chapter: Chapter, edition: str) -> str:
    deck = slides(chapter)
    return str(render("slides/deck.html", chapter=chapter, deck=deck, edition=edition, curve=CURVE))
