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
from logitlab.book.blocks import Task
from logitlab.grading.assignment import Assignment
from logitlab.grading.class_results import ClassResults
from logitlab.grading.cures import Cure, cure_of
from logitlab.grading.marking import Result
from logitlab.grading.roster import RosterRow
from logitlab.publish.guide.homework import Assignable
from logitlab.publish.typeset.markdown import inline
from logitlab.publish.typeset.rendering import TEMPLATES

NOT_IN_FILE_NAMES = re.compile(r"""[\s<>:"/\\|?*.\u202a-\u202e\u2066-\u2069]+""")
# Comments and strings, where learners put their names. The code may be broken or a fragment, so
# this reads it as a tokenizer would, and lets an unclosed string run to the end of its line.
COMMENT_OR_STRING = re.compile(
    r"""(\#[^\n]*
    | "{3}(?:\\.|.)*?(?:"{3}|\Z) | '{3}(?:\\.|.)*?(?:'{3}|\Z)
    | "(?:\\.|[^"\n])*"? | '(?:\\.|[^'\n])*'?)""",
    re.DOTALL | re.VERBOSE,
)


class Report:
    """The report being written. Learners' sections wait in the file `spool`, to save memory."""

    def __init__(
        self,
        book: Book,
        assignment: Assignment,
        entries: Sequence[Assignable],
        spool: IO[str],
        feedback: ZipFile,
    ) -> None:
        self.spool, self.feedback, self.totals = spool, feedback, ClassResults()
        self.numbers: dict[RosterRow, int] = {}
        by_task = {entry.task: entry for entry in entries}

        @cache
        def cure(misconception: str, task: Task) -> Cure:
            return cure_of(misconception, book, by_task[task].chapter, by_task[task].block.id)

        self.context = {
            "assignment": assignment,
            "entries": entries,
            "cure": cure,
            "prose": _prose,
            "message_html": _message_html,
            "code_html": _code_html,
            "figure": lambda value: f"{round(value, 2):g}",
        }

    def add(self, row: RosterRow, results: Sequence[Result]) -> None:
        self.totals.add(results)
        number = self.numbers[row] = self.totals.learners
        name = NOT_IN_FILE_NAMES.sub("-", f"{row.name[:40]} {row.id[:20]}").strip("-")
        file = f"{number}-{name}.html"
        values = {"row": row, "results": results, "number": number, "file": file}
        work = Markup("".join(self._render("work.html", **values)))
        self.spool.writelines(self._render("learner.html", work=work, **values))
        page = "".join(self._render("feedback.html", work=work, **values))
        self.feedback.writestr(file, page.encode(errors="replace"), ZIP_DEFLATED)

    def write(self, path: Path, rows: Sequence[RosterRow], absent: Sequence[str]) -> None:
        self.spool.seek(0)
        parts = map(Markup, iter(partial(self.spool.read, 2**16), ""))
        noted = [(row, self.numbers.get(row)) for row in rows if row.notes]
        with path.open("w", encoding="utf-8", errors="replace") as file:
            values = {"totals": self.totals, "rows": rows, "noted": noted, "absent": absent}
            file.writelines(self._render("report.html", parts=parts, **values))

    def _render(self, template: str, **values: object) -> Iterator[str]:
        return TEMPLATES.get_template(f"grading/{template}").generate(self.context | values)


@lru_cache(maxsize=1024)
def _prose(markdown: str) -> Markup:
    """HTML for the book's Markdown, never a learner's. Maths is MathML, which needs no fonts."""
    page = BeautifulSoup(inline(markdown), "html.parser")
    for drawn in page.select(".katex-html, annotation"):
        drawn.decompose()
    return Markup(page.decode())


def _message_html(message: str) -> Markup:
    """HTML for a plain-text message, in which backticks mark code."""
    return _wrap_odd_parts(re.split("`([^`]+)`", message), "<code>{}</code>", _code_html)


def _code_html(code: str) -> Markup:
    """HTML for code, with a span around each part that **Hide names** hides."""
    return _wrap_odd_parts(COMMENT_OR_STRING.split(code), '<span class="who">{}</span>', escape)


def _wrap_odd_parts(parts: Sequence[str], tag: str, to_html: Callable[[str], Markup]) -> Markup:
    """Join the result of `re.split`, with each captured part in the tag."""
    html = (Markup(tag).format(to_html(part)) if i % 2 else part for i, part in enumerate(parts))
    return Markup().join(html)
