"""Writes CSV that a spreadsheet will open as it is, and never run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from logitlab.tables.spelling import is_number

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]\s*\S|[\t\r]")


def inert(cell: str) -> str:
    """An apostrophe keeps a cell from being taken for a formula. A number needs none."""
    return f"'{cell}" if FORMULA.match(cell) and not is_number(cell.strip(" ")) else cell


def csv_bytes(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    written = io.StringIO()
    writer = csv.writer(written, delimiter=separator, lineterminator="\n")
    writer.writerows(list(map(inert, row)) for row in rows)
    text = written.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel goes by the mark.
