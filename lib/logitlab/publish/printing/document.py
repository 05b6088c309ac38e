"""The whole book as one HTML document: cover, contents, pages and solutions."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote

import yaml
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from myst_parser.mdit_to_docutils.base import default_slugify
from pygments.formatters import HtmlFormatter

from logitlab.book import Book
from logitlab.publish.execution import executed
from logitlab.publish.paths import ASSETS
from logitlab.publish.printing.pages import chapter_html, markdown_html
from logitlab.publish.typeset.rendering import render

# The teaching guide gives the answers away, and the PDF is for learners too. Review and the
# self-tests are drawn in the browser.
LEFT_OUT = ("teaching", "practice")


@dataclass(frozen=True)
class PrintedSection:
    """One page of the site in print. `headings` maps the id of each main heading to its text."""

    name: str
    part: str
    title: str
    headings: dict[str, str]
    body: Markup
    is_chapter: bool = False

    @property
    def running_head(self) -> Markup:
        """Its title as a string of CSS."""
        return Markup(json.dumps(self.title, ensure_ascii=False).replace("<", r"\3c "))


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    sections: list[PrintedSection]
    html: str


def assemble(book: Book, cache_folder: Path) -> Document:
    config = yaml.safe_load((book.folder / "_config.yml").read_text(encoding="utf-8"))
    first, *others = _sections(book, cache_folder)
    # The first page's heading is the course's full title, which belongs on the cover.
    welcome = render("print/welcome.html", body=first.body.partition(Markup("</h1>"))[2])
    renamed = _section(first.name, first.part, welcome).title
    sections = [replace(first, title=renamed, body=welcome), *others]
    style = HtmlFormatter(style="a11y-high-contrast-light").get_token_style_defs(".highlight")
    values = {"book": book, "config": config, "style": style, "assets": ASSETS}
    html = render("print/document.html", title=first.title, sections=sections, **values)
    return Document(first.title, config.get("author", ""), sections, str(html))


def _sections(book: Book, cache_folder: Path) -> list[PrintedSection]:
    pages = [page for page in book.pages if page.path.parent.name not in LEFT_OUT]
    names = {page.path: f"page-{index}" for index, page in enumerate(pages)}
    sections, solutions = [], {}
    for page in pages:
        if page.chapter:
            html, solved = chapter_html(executed(page.chapter, cache_folder))
            if solved:
                solutions[page.chapter.title] = _linked(solved, page.path, names)
        else:
            html = markdown_html(page, book)
        section = _section(names[page.path], page.part, _linked(html, page.path, names))
        sections.append(replace(section, is_chapter=bool(page.chapter)))
    if solutions:
        back = render("print/solutions.html", solutions=solutions)
        sections.append(_section("solutions", "At the back", back))
    return sections


def _linked(html: str, page: Path, names: dict[Path, str]) -> Markup:
    """Open every fold, and make links internal. A link to an unprinted page becomes text."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select('a[href]:not([href^="#"], [href*=":"])'):
        file, _, heading = str(link["href"]).partition("#")
        target = (page.parent / file).resolve()
        if target in names and heading and target.suffix == ".md":
            link["href"] = f"#{_anchor(names[target], unquote(heading))}"
        elif target in names:
            link["href"] = f"#{names[target]}"
        else:
            link.unwrap()
    for fold in soup.select("details"):
        fold["open"] = ""
    return Markup(str(soup))


def _section(name: str, part: str, html: str) -> PrintedSection:
    soup = BeautifulSoup(html, "html.parser")
    # KaTeX writes each formula twice, and only the drawn one prints.
    for hidden in soup.select(".katex-mathml"):
        hidden.decompose()
    headings = {}
    for heading in soup.find_all(["h2", "h3"], recursive=False):
        anchor = heading["id"] = _anchor(name, default_slugify(_text(heading)))
        if heading.name == "h2":
            headings[anchor] = _text(heading)
    return PrintedSection(name, part, _text(soup.select("h1")[0]), headings, Markup(str(soup)))


def _anchor(section: str, slug: str) -> str:
    """A heading's id. It is ASCII, or the PDF's name for it would differ from the page's."""
    return f"{section}-{quote(slug).replace('%', '_')}"


def _text(heading: Tag) -> str:
    return heading.get_text().replace("\u2060", "").replace("\u200b", "")
