"""What the review page and the self-tests fetch. `web/src/review/` is the other half."""

import json
from pathlib import Path

from logitlab.book import Book
from logitlab.book.recall import objectives, prompts
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.publish.typeset.rendering import render


def write_prompts(folder: Path, book: Book) -> None:
    """An index, and each item's card in a file of its own, so that only those asked are fetched."""
    folder.mkdir(exist_ok=True)
    index = []
    for prompt in prompts(book):
        card = render("review/card.html", prompt=prompt)
        (folder / f"{prompt.key.replace('/', '-')}.html").write_text(card, encoding="utf-8")
        index.append(
            {
                "key": prompt.key,
                "minutes": prompt.minutes,
                "isShort": prompt.is_short,
                "place": f"{prompt.chapter.topic}/{prompt.section.id}",
                "chapter": prompt.chapter.number or prompt.chapter.name,
                "section": prompt.section.title,
            }
        )
    cures = {name: idea.cure for name, idea in MISCONCEPTIONS.items()}
    data = json.dumps({"prompts": index, "cures": cures}, separators=(",", ":"))
    (folder / "index.json").write_text(data, encoding="utf-8")


def self_test(book: Book, stem: str) -> str:
    """The test of the Part that lists the page called `stem`."""
    part = next((page.part for page in book.pages if page.path.stem == stem), None)
    if part is None:
        raise ValueError(f"A self-test is named after its page, and {stem!r} is not in _toc.yml.")
    every = prompts(book)
    chapters = [(chapter, objectives(chapter, every)) for chapter in book.parts.get(part, [])]
    return render("review/test.html", name=stem, chapters=chapters)


def reminder(book: Book) -> str:
    """For the welcome page. It is left out with the review page."""
    has_review = any(page.name == "chapters/practice/review" for page in book.pages)
    return render("review/due.html") if has_review else ""
