"""An analysis, and the progress towards it, as text for a terminal."""

import sys
import time
from typing import Self, TextIO

from logitlab.estimator.summary import text_width
from logitlab.tables import Analysis, Scored, TableError, sheets
from logitlab.tables.choices import in_a_terminal
from logitlab.tables.folds import FOLDS
from logitlab.tables.messages import advise

PATIENCE = 1.0  # seconds for which work may go on without a word


class Ticker:
    """Shows progress once work has taken a while: on one line of a terminal, or in a log."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.due, self.width = stream, time.monotonic() + PATIENCE, 0

    def __enter__(self) -> Self:
        return self

    def __call__(self, doing: str, share: float) -> None:
        if time.monotonic() < self.due:
            return
        line = f"{doing}: {share:.0%}"
        if self.stream.isatty():
            print(f"\r{line:{self.width}}", end="", file=self.stream, flush=True)
            self.width = len(line)
        else:
            print(line, file=self.stream, flush=True)
            self.due = time.monotonic() + PATIENCE

    def __exit__(self, *_: object) -> None:
        if self.width:
            print(f"\r{'':{self.width}}\r", end="", file=self.stream, flush=True)


def show(text: str) -> None:
    # Windows redirects output in a code page that may lack the table's letters.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def analysis_text(analysis: Analysis, scored: Scored | None) -> str:
    parts = ["\n".join(advise(note, in_a_terminal) for note in analysis.notes)]
    parts += [*map(_table, sheets.fit_sheets(analysis)), sheets.fit_remark(analysis)]
    # A category, or a number with two values, is fitted exactly.
    if lines := [p for p in analysis.profiles if not (p.feature.levels or p.feature.pair)]:
        parts += [_table(sheets.profile_sheet(p, analysis.design.classes)) for p in lines]
        parts.append(sheets.profile_remark(analysis))
    if isinstance(held_out := analysis.held_out, TableError):
        parts.append(advise(held_out, in_a_terminal))
    else:
        parts.append(_table(sheets.score_sheet(f"Held out ({FOLDS} folds)", held_out, analysis)))
        parts += [held_out.method] * bool(held_out.unknown)
    parts.append(sheets.threshold_remark(analysis))
    if scored:
        parts.append("\n".join(scored.notes))
    if scored and scored.trial:
        parts.append(_table(sheets.score_sheet("Test set", scored.trial, analysis)))
    return "\n\n".join(parts)


def _table(sheet: sheets.Sheet) -> str:
    rows = [sheet.head, *sheet.rows]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]

    def padded(place: int, cell: str) -> str:
        space = " " * (widths[place] - text_width(cell))
        return cell + space if place in (0, *sheet.words) else space + cell

    lines = ("  ".join(padded(*pair) for pair in enumerate(row)).rstrip() for row in rows)
    return "\n".join([sheet.caption, *lines])
