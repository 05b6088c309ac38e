"""Cuts a file's bytes into rows and cells with NumPy, a block of rows at a time."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from logitlab.tables.limits import MAX_CELLS, MAX_FILE_COLUMNS
from logitlab.tables.messages import Progress, TableError
from logitlab.tables.raw_cells import WORD, Cells, Indices

BLOCK_BYTES = 500_000
QUOTE, NEWLINE = b'"\n'
LINE = re.compile(r"[^\n]*+\n|[^\n]++")
Row = list[str]


@dataclass(frozen=True)
class Rows:
    """`columns` has the indices that hold anything. A row may be `used` for less than its size."""

    columns: dict[int, Cells]
    lines: Indices
    sizes: Indices
    used: Indices

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | Indices) -> "Rows":
        columns = {index: cells[rows] for index, cells in self.columns.items()}
        return Rows(columns, self.lines[rows], self.sizes[rows], self.used[rows])

    def row(self, k: int) -> Row:
        cells = [""] * self.sizes[k]
        for index, column in self.columns.items():
            if index < len(cells):
                cells[index] = column[[k]].texts()[0]
        return cells


class _NonStandardQuotes(Exception):
    """A quotation mark stands where the CSV standard has none, as in 5" or after padding."""


def records(text: str, separator: str, top: int = 1) -> Iterator[tuple[int, Row]]:
    """Each row from line `top`, with its line. This is forgiving, and too slow for a whole file."""
    lines = islice(map(re.Match.group, LINE.finditer(text)), top - 1, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = top
    try:
        for row in reader:
            yield line, row
            line = top + reader.line_num
    except csv.Error:  # A sample may be split at the wrong separator.
        return


def split(data: bytes, separator: str, top: int, keep_blank: bool, progress: Progress) -> Rows:
    """The rows from line `top` on. Lines must end in a line feed alone."""
    start = 0
    for _ in range(top - 1):
        start = data.index(b"\n", start) + 1
    ending = (b"" if data.endswith(b"\n") else b"\n") + bytes(WORD)
    try:
        if separator == " " or not separator.isascii():
            raise _NonStandardQuotes
        return _split(data + ending, start, ord(separator), top, keep_blank, progress)
    except _NonStandardQuotes:
        standard = _standardised(data[start:].decode(), separator, top)
        return _split(standard + bytes(WORD), 0, ord(","), top, keep_blank, progress)


def _standardised(text: str, separator: str, top: int) -> bytes:
    """The same rows on the same lines, with commas, and quoted as the standard says."""
    # Strict parsing stops a stray quotation mark from swallowing rows, but it rejects padding.
    text = re.sub(rf'" ++(?=[\n{re.escape(separator)}]|$)', '"', text)
    lines = map(re.Match.group, LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    written, line = io.StringIO(), top
    writer = csv.writer(written, lineterminator="\n")
    try:
        for row in reader:
            writer.writerow(row)
            line = top + reader.line_num
    except csv.Error as error:
        raise _unclosed_quote(line) from error
    return written.getvalue().encode()


def _unclosed_quote(line: int) -> TableError:
    return TableError(
        f"Line {line} has a quotation mark that is not closed where its cell ends, or a "
        f"cell of more than {csv.field_size_limit():,} characters."
    )


def _blocks(data: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Stretches of whole rows."""
    last = len(data) - WORD
    while start < last:
        end = data.index(b"\n", min(start + BLOCK_BYTES, last - 1)) + 1
        quotes = data.count(b'"', start, end)
        while quotes % 2:
            if (closing := data.find(b'"', end)) < 0:
                raise _NonStandardQuotes
            end = data.index(b"\n", closing) + 1
            quotes += data.count(b'"', closing, end)
        yield start, end
        start = end


def _split(
    data: bytes, start: int, separator: int, line: int, keep_blank: bool, progress: Progress
) -> Rows:
    parts: list[Rows] = []
    indices: set[int] = set()
    for first, end in _blocks(data, start):
        progress("Finding the rows", first / len(data))
        parts.append(_split_block(data, first, end, separator, line, keep_blank))
        indices.update(parts[-1].columns)
        _check_limits(sum(map(len, parts)), len(indices))
        line += data.count(b"\n", first, end)
    columns = {}
    for index in sorted(indices):
        pieces = [part.columns.pop(index, blank_cells(data, len(part))) for part in parts]
        starts, ends = zip(*((piece.starts, piece.ends) for piece in pieces), strict=True)
        columns[index] = Cells(data, np.concatenate(starts), np.concatenate(ends))
    by_row = zip(*((part.lines, part.sizes, part.used) for part in parts), strict=True)
    return Rows(columns, *map(np.concatenate, by_row))


def blank_cells(data: bytes, count: int) -> Cells:
    return Cells(data, np.zeros(count, np.int32), np.zeros(count, np.int32))


def _split_block(
    data: bytes, first: int, end: int, separator: int, line: int, keep_blank: bool
) -> Rows:
    block = np.frombuffer(data, np.uint8, end - first, first)
    is_end, is_quote = (block == separator) | (block == NEWLINE), block == QUOTE
    if is_quote.any():
        marks = np.flatnonzero(is_end | is_quote)
        quotes = is_quote[marks]
        opening, closing = marks[quotes].reshape(-1, 2).T
        beside = np.concatenate([opening - 1, closing + 1])  # -1 is the block's last line feed
        if not (is_end[beside] | is_quote[beside]).all():
            raise _NonStandardQuotes
        ends = marks[~(quotes | np.logical_xor.accumulate(quotes))]
    else:
        ends = np.flatnonzero(is_end)
    starts = np.append(0, ends[:-1] + 1)
    lasts = np.flatnonzero(block[ends] == NEWLINE)
    firsts = np.append(0, lasts[:-1] + 1)
    lines = line + np.searchsorted(np.flatnonzero(block == NEWLINE), starts[firsts])
    if (lengths := ends - starts).max() > csv.field_size_limit():
        raise _unclosed_quote(lines[np.searchsorted(lasts, lengths.argmax())])

    is_content = (block > ord(" ")) & ~is_end & ~is_quote
    filled = is_content[starts] | is_content[np.minimum(starts + 1, ends)]
    if (~filled & (lengths > 2)).any():  # padded, so that only the whole cell can tell
        filled = np.logical_or.reduceat(is_content, starts)
    sizes = lasts - firsts + 1
    reach = (np.arange(1, len(ends) + 1) - np.repeat(firsts, sizes)) * filled
    used = np.maximum.reduceat(reach, firsts)
    kept = (used > 0) | keep_blank
    firsts, lasts = firsts[kept], lasts[kept]
    indices = np.flatnonzero(np.bincount(reach)[1:]).tolist()
    _check_limits(len(firsts), len(indices))
    starts, ends = (starts + first).astype(np.int32), (ends + first).astype(np.int32)
    columns = {}
    for index in indices:
        cells = np.minimum(firsts + index, lasts)
        # A row that stops short gets an empty cell.
        own_starts = np.where(firsts + index > lasts, ends[cells], starts[cells])
        columns[index] = Cells(data, own_starts, ends[cells])
    return Rows(columns, *(by_row[kept].astype(np.int32) for by_row in (lines, sizes, used)))


def check_width(columns: int) -> None:
    if columns > MAX_FILE_COLUMNS:
        raise TableError(
            f"The file has {columns:,} columns, and the limit is {MAX_FILE_COLUMNS:,}."
        )


def _check_limits(rows: int, columns: int) -> None:
    check_width(columns)
    if (rows - 1) * columns > MAX_CELLS:
        raise TableError(
            f"The file has too many cells: the limit is {MAX_CELLS:,}. "
            "Save a random sample of its rows, or fewer columns."
        )
