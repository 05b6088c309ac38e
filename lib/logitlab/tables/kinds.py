"""Decides what each column holds: numbers, categories, or something that a model can't use."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logitlab.tables.categories import MANY_GAPS, from_words
from logitlab.tables.cells import Tally
from logitlab.tables.codes import FEW_LABELS, with_gap_codes_checked, with_labels_found
from logitlab.tables.column import Coding, Column, Source
from logitlab.tables.limits import MAX_CATEGORIES, MAX_NUMBER
from logitlab.tables.messages import DECIMAL_MARKS, Note, Remedy, TableError, counted, quote
from logitlab.tables.numerals import Numerals, usual_mark
from logitlab.tables.spelling import (
    ANY_MISSING,
    DATE,
    MISSING,
    MISSING_OR_ZERO,
    DecimalMark,
    is_number,
    value_of,
)

MEASUREMENT = re.compile(r"[-+]?\d[\d.,]*+ ?([^\d\s@]{1,8}|/ \d+)")
ZERO_PADDED = re.compile(r"0\d+")
GLANCE = 2_000  # rows that are enough to know a long column for free text


def find_numerals(source: Source) -> Numerals | None:
    """The column's numbers, if it holds nothing else but gaps."""
    gaps = (ANY_MISSING - source.answers.kept_here) | source.answers.missing
    opening = (text.strip() for text in source.cells[:20].texts())
    if not all(text.casefold() in gaps or is_number(text) for text in opening):
        return None
    shapes = Tally.of_shapes(source.cells, source.lines)
    # A missing value that is a number is known by its value, since its shape has other members.
    present = [
        k for k, cell in enumerate(shapes.texts) if cell.casefold() not in gaps or is_number(cell)
    ]
    if present and all(is_number(shapes.texts[k]) for k in present):
        return Numerals.among(shapes, present)
    return None


def read_column(
    source: Source, numerals: Numerals | None, mark: DecimalMark | None, separator: str
) -> Column:
    """`mark` is the table's decimal mark, if it is known."""
    if numerals is None:
        return _with_doubt(_text_column(source))
    column = _with_doubt(_number_column(source, numerals, mark, separator))
    if column.fault:
        return column
    if fault := _unknown_answer(column, numerals.shapes):
        return replace(column, fault=fault)
    column = with_gap_codes_checked(column)
    if mark and numerals.marks != [mark] and len(numerals.marks) == 1:
        return _against_the_mark(column, numerals, mark)
    padded = any(map(ZERO_PADDED.fullmatch, numerals.digits.values()))
    return column if column.doubt else with_labels_found(column, padded)


def _faulty(source: Source, cause: str, *remedies: Remedy, doubt: str = "") -> Column:
    fault = TableError(f"Column {quote(source.name)} {cause}", *remedies)
    return Column(source, np.empty(0), doubt=doubt, fault=fault)


def _unusable(source: Source, doubt: str, levels: int) -> Column:
    remedies = [source.remedy("categorical")] * (1 < levels <= MAX_CATEGORIES)
    return _faulty(source, f"{doubt}.", *remedies, source.remedy("drop"), doubt=doubt)


def _number_column(
    source: Source, numerals: Numerals, mark: DecimalMark | None, separator: str
) -> Column:
    shapes, name, drop = numerals.shapes, quote(source.name), source.remedy("drop")
    notes: list[str] = []
    if not numerals.marks:
        one, other = (min(numerals.digits.keys() - numerals.fitted_by(m)) for m in (".", ","))
        both = f"{shapes.cite(one)} and {shapes.cite(other)}"
        return _faulty(source, f"mixes decimal marks: {both}. Use one throughout.", drop)
    if len(numerals.marks) == 1:
        mark = numerals.marks[0]
    elif (doubtful := numerals.doubtful()) and not (
        mark := mark or usual_mark(numerals, separator)
    ):
        cause = (
            f"has {shapes.cite(doubtful[0])}, where the mark could set off decimals or thousands."
        )
        return _faulty(source, cause, *(Remedy("decimal", word) for word in DECIMAL_MARKS))

    values = numerals.values(mark or ".")
    for shape in numerals.doubtful()[:1]:
        if (mark, separator) != (".", ",") or "," in numerals.digits[shape]:
            example, value = quote(numerals.digits[shape]), values[shapes.firsts[shape]]
            notes.append(f"In {name}, {example} is read as {value:.15g}.")
    if codes := [v for v in map(value_of, source.answers.missing) if v is not None]:
        values[np.isin(values, codes)] = np.nan
    if (huge := np.abs(values) > MAX_NUMBER).any():
        return _faulty(
            source, f"has {shapes.cite_row(int(huge.argmax()))}, which is too large.", drop
        )

    units = _units(numerals, np.abs(values) > 0)
    if len(units) > 1:
        both = " and ".join(map(shapes.cite_row, list(units.values())[:2]))
        return _faulty(source, f"mixes units: {both}. Use one throughout.", drop)
    if "%" in units:
        notes.append(f"In {name}, percentages are read as fractions: 50% is 0.5.")
    notes += [
        f"In {name}, {quote(cell)} is read as missing. If it means 0, write 0."
        for cell in shapes.texts
        if cell.casefold() in MISSING_OR_ZERO - source.answers.missing
    ][:1]
    coding = Coding(mark=mark, unit=next(iter(units), ""), answers=source.answers)
    return Column(source, values, coding, notes)


def _units(numerals: Numerals, matters: np.ndarray) -> dict[str, int]:
    """A row for each unit. A bare number agrees with any currency, and a zero with anything."""
    if not any(map(numerals.unit, numerals.digits)):
        return {}
    rows = np.flatnonzero(matters)
    shapes, firsts = np.unique(numerals.shapes.codes[rows], return_index=True)
    units = {numerals.unit(k): int(rows[first]) for k, first in zip(shapes, firsts, strict=True)}
    return {unit: row for unit, row in units.items() if unit or "%" in units}


def _unknown_answer(column: Column, shapes: Tally) -> TableError | None:
    """Among measurements, "unknown" is a gap. Beside 0 and 1, and often, it may be an answer."""
    source = column.source
    found = [k for k, text in enumerate(shapes.texts) if text.casefold() == "unknown"]
    if "unknown" in source.answers.missing or shapes.rows(found) < MANY_GAPS * len(shapes.codes):
        return None
    if len(np.unique(column.present)) > FEW_LABELS / 2:
        return None
    return TableError(
        f"Column {quote(source.name)} has {shapes.cite(found[0])}, and in "
        f"{counted(shapes.rows(found), 'row')} in all. Is it an answer, or a missing value?",
        *(source.remedy(choice, shapes.texts[found[0]]) for choice in ("keep", "missing")),
    )


def _against_the_mark(numbers: Column, numerals: Numerals, mark: DecimalMark) -> Column:
    """Beside decimal points, "1,2" is more likely a list of two choices than a number."""
    source = numbers.source
    example = numerals.shapes.cite(min(numerals.digits.keys() - numerals.fitted_by(mark)))
    found = f"has {example}, but the table's decimal mark is {quote(mark)}"
    numeric, different = source.remedy("numeric"), len(np.unique(numbers.present))
    if different > min(FEW_LABELS, len(numbers.present) / 2):
        remedies = [numeric, source.remedy("categorical")][: 1 + (different <= MAX_CATEGORIES)]
        cause = f"{found}. Does it hold numbers?"
        column = _faulty(source, cause, *remedies, source.remedy("drop"), doubt=numbers.doubt)
        return replace(column, numbers=numbers)
    column = _with_doubt(from_words(source, Tally.of_spellings(source.cells, source.lines)))
    note = Note(f"Column {quote(source.name)} {found}, so its values are categories.", numeric)
    return replace(column, notes=[*column.notes, note], numbers=numbers)


def _text_column(source: Source) -> Column:
    glance = source[:: max(1, len(source.cells) // GLANCE)]
    tally = Tally.of_spellings(glance.cells, glance.lines)
    # With this many spellings it can't be categories, and its other rows need not be read,
    # unless the word that stands among its numbers has still to be found.
    is_varied = len(tally.firsts) > 5 * MAX_CATEGORIES
    if len(glance.cells) < len(source.cells) and not (is_varied and _words(source, tally)):
        tally = (Tally.of_shapes if is_varied else Tally.of_spellings)(source.cells, source.lines)
    present = tally.without(source.answers.gaps(MISSING))
    if not present:
        return _unusable(source, "is empty", 0)
    texts, rows = [tally.texts[k] for k in present], tally.rows(present)
    different = max(len({text.casefold() for text in texts}), is_varied * 5 * MAX_CATEGORIES)
    dates = [k for k in present[:200] if DATE.fullmatch(tally.texts[k])]
    if len(dates) > len(present[:200]) / 2:
        doubt = (
            f"holds dates or times, such as {tally.cite(dates[0])}, which would first have to "
            "become numbers (days since the start, say)"
        )
        return _unusable(source, doubt, different)

    words = _words(source, tally)
    numbers = tally.rows([k for k in present if is_number(tally.texts[k])])
    word_share = tally.rows(words) / max(1, numbers + tally.rows(words))
    is_small = different <= min(MAX_CATEGORIES, rows / 2)
    # Many different words among the numbers are codes, as on tickets, and not slips.
    is_scale = set(texts) <= {"+", "-", "−", "0"}
    if words and not is_scale and (word_share < 0.1 or (word_share <= 0.5 and len(words) <= 10)):
        column = from_words(source, tally) if different <= MAX_CATEGORIES else None
        if column and len(column.levels) == 2 and len(column.coding.spellings) > 2:
            return column  # yes and no, partly as 1 and 0
        remedies = [source.remedy("missing", tally.texts[words[0]])]
        remedies += [source.remedy("categorical")] * is_small + [source.remedy("drop")]
        cause = f"holds numbers, but has {tally.cite(words[0])}. If that is a slip, correct it."
        faulty = _faulty(source, cause, *remedies)
        if column:
            return replace(column, fault=faulty.fault)
        return replace(faulty, doubt=_mostly_missing(rows, len(tally.codes)))

    example = tally.cite((words or present)[0])
    variety = f"{different:,} different values in {rows:,} rows, such as {example}"
    like_ids = different > max(3, rows / 2) or different == rows > 2
    if (like_ids or different > MAX_CATEGORIES) and _share_a_unit(texts[:200]):
        doubt = f"holds numbers with a unit, such as {example}, which would first have to move"
        return _unusable(source, f"{doubt} to the column's name", different)
    if like_ids:
        return _unusable(source, f"looks like an ID or free text: it has {variety}", different)
    if different > MAX_CATEGORIES:
        doubt = f"is past the limit of {MAX_CATEGORIES} categories, with {variety}"
        return _unusable(source, doubt, different)
    return from_words(source, tally)


def _words(source: Source, tally: Tally) -> list[int]:
    """The groups that are neither numbers nor could be gaps."""
    groups = tally.without(ANY_MISSING | source.answers.missing)
    return [k for k in groups if not is_number(tally.texts[k])]


def _share_a_unit(texts: Sequence[str]) -> bool:
    units = {found and found[1] for found in map(MEASUREMENT.fullmatch, texts)}
    return len(units) == 1 and None not in units


def _with_doubt(column: Column) -> Column:
    """Mark a column that could be fitted, but probably should not be."""
    if column.doubt or not len(column.values):
        return column
    present = column.present
    if column.question and column.levels and 10 * len(present) > len(column.values):
        return column  # The answer may change both of the counts below.
    if not len(present) or present.min() == present.max():
        return replace(column, doubt="never varies")
    return replace(column, doubt=_mostly_missing(len(present), len(column.values)))


def _mostly_missing(present: int, rows: int) -> str:
    return f"is missing in {rows - present:,} of {rows:,} rows" * (present < rows / 2)
