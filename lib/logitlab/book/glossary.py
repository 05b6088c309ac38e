"""The glossary's entries, as `chapters/reference/glossary.md` lists them."""

import re
from dataclasses import dataclass

from logitlab.book.chapter import Section
from logitlab.book.contents import Book, Page

ENTRY = re.compile(r"^(?P<term>\S.*)\n: (?P<body>.*(?:\n +\S.*)*)", re.MULTILINE)
TRANSLATION = re.compile(r'<span lang="([\w-]+)">(.*?)</span>')
LAST_LINK = re.compile(r"\s*\[[^\[\]]*\]\(([\w./-]+\.(?:ipynb|md))(?:#cell-([\w-]+))?\)$")


@dataclass(frozen=True)
class TermLocation:
    """Where a term is taught. `cell` is the id of the block that defines it."""

    page: Page
    section: Section
    cell: str

    @property
    def address(self) -> str:
        """Its URL from the root of the site."""
        return f"{self.page.name}.html#cell-{self.cell}"


@dataclass(frozen=True)
class Entry:
    """One term. `definition` is Markdown, and `place` is None if its chapter has been dropped.

    `translations` has the term's names by language, such as "zh-Hans".
    """

    term: str
    definition: str
    translations: dict[str, list[str]]
    place: TermLocation | None

    @property
    def names(self) -> list[str]:
        return self.term.split(", ")

    @property
    def anchor(self) -> str:
        return "term-" + "-".join(re.findall(r"\w+", self.names[0].lower().replace("'", "")))


def glossary_page(book: Book) -> Page | None:
    return next((page for page in book.pages if page.topic == "glossary"), None)


def read_glossary(book: Book) -> list[Entry]:
    if not (page := glossary_page(book)):
        return []
    entries = ENTRY.finditer(page.path.read_text(encoding="utf-8"))
    return [read_entry(entry, page, book) for entry in entries]


def read_entry(entry: re.Match[str], glossary: Page, book: Book) -> Entry:
    names, _, text = entry["body"].rstrip().rpartition("<br>")
    translations = {lang: words.split("，") for lang, words in TRANSLATION.findall(names)}
    location = None
    if link := LAST_LINK.search(text):
        target = (glossary.path.parent / link[1]).resolve()
        page = next((page for page in book.pages if page.path == target), None)
        if page and page.chapter:
            cell = link[2] if link[2] in page.chapter.section_of else page.chapter.blocks[0].id
            location = TermLocation(page, page.chapter.section_of[cell], cell)
        # Any other link stays in the definition, where a misspelt one is reported.
        if location or book.has_dropped(target):
            text = text[: link.start()]
    return Entry(entry["term"], text.strip(), translations, location)
