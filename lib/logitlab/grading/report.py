"""Writes the class's report, and a page of feedback for each learner."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from bs4 import BeautifulSoup
from markupsafe import Markup, escape

from logitlab.book import Book
from logitlab.grading.assignment import Assignment
from logitlab.grading.cures import cure_of
from logitlab.grading.marking import Result
from logitlab.grading.roll import Row
from logitlab.grading.tally import Tally
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.publish.guide.homework import Assignable
from logitlab.publish.typeset.markdown import inline
from logitlab.publish.typeset.rendering import TEMPLATES

NOT_IN_FILE_NAMES = re.compile(r"""[\s<>:"/\\|?*.\u202a-\u202e\u2066-\u2069]+""")
# Comments and strings, which are where people sign their code.
FREE_TEXT = re.compile(r"""(#.*|"{3}(?s:.*?)(?:"{3}|\Z)|'{3}(?s:.*?)(?:'{3}|\Z)|".*?"|'.*?')""")


class Report:
    """Each learner's part waits in the file `parts`, so that memory holds only the totals."""

    def __init__(
        self,
        book: Book,
        assignment: Assignment,
        entries: Sequence[Assignable],
        parts: IO[str],
        feedback: ZipFile,
    ) -> None:
        self.parts, self.feedback, self.tally = parts, feedback, Tally()
        self.numbers: dict[int, int] = {}

        @cache
        def cure(idea: str, place: int) -> object:
            return cure_of(idea, book, entries[place].chapter, entries[place].block.id)

        places = {entry.task: place for place, entry in enumerate(entries)}
        self.known = {
            "assignment": assignment,
            "entries": entries,
            "MISCONCEPTIONS": MISCONCEPTIONS,
            "cure": lambda idea, entry: cure(idea, places[entry.task]),
            "prose": _prose,
            "told": _told,
            "discreet": _discreet,
            "figure": lambda value: f"{round(value, 2):g}",
        }

    def add(self, row: Row, results: Sequence[Result]) -> None:
        self.tally.add(results)
        number = self.numbers[id(row)] = self.tally.learners
        name = NOT_IN_FILE_NAMES.sub("-", f"{row.name[:40]} {row.id[:20]}").strip("-")
        values = {"row": row, "results": results, "number": number, "file": f"{number}-{name}.html"}
        work = Markup("".join(self._pieces("work.html", **values)))
        self.parts.writelines(self._pieces("learner.html", work=work, **values))
        page = "".join(self._pieces("feedback.html", work=work, **values))
        self.feedback.writestr(f"{values['file']}", page.encode(errors="replace"), ZIP_DEFLATED)

    def write(self, path: Path, rows: Sequence[Row], absent: Sequence[str]) -> None:
        self.parts.seek(0)
        parts = map(Markup, iter(partial(self.parts.read, 2**16), ""))
        noted = [(row, self.numbers.get(id(row))) for row in rows if row.notes]
        with path.open("w", encoding="utf-8", errors="replace") as file:
            values = {"tally": self.tally, "rows": rows, "noted": noted, "absent": absent}
            file.writelines(self._pieces("report.html", parts=parts, **values))

    def _pieces(self, template: str, **values: object) -> Iterator[str]:
        return TEMPLATES.get_template(f"grading/{template}").generate(self.known | values)


@lru_cache(maxsize=1024)
def _prose(markdown: str) -> Markup:
    """The book's own words, never a learner's. As MathML alone, maths needs no fonts."""
    page = BeautifulSoup(inline(markdown), "html.parser")
    for drawn in page.select(".katex-html, annotation"):
        drawn.decompose()
    return Markup(page.decode())


def _told(message: str) -> Markup:
    """Plain text, in which backticks mark code."""
    return _alternating(re.split("`([^`]+)`", message), "<code>{}</code>", _discreet)


def _discreet(code: str) -> Markup:
    """Marks what **Hide names** should hide."""
    return _alternating(FREE_TEXT.split(code), '<span class="who">{}</span>', escape)


def _alternating(parts: Sequence[str], tag: str, inside: Callable[[str], Markup]) -> Markup:
    """Every second part goes in the tag."""
    return Markup().join(
        Markup(tag).format(inside(part)) if place % 2 else part for place, part in enumerate(parts)
    )
