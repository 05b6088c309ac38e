"""Reads new rows' columns as the fitted table's were read. A bad cell affects only its row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array
from logitlab.tables.codes import MISSING_CODES, is_far_code
from logitlab.tables.column import Coding, level_name
from logitlab.tables.features import Feature, Values
from logitlab.tables.formats import ANY_MISSING, MISSING, DecimalMark, value_of
from logitlab.tables.limits import MAX_NUMBER
from logitlab.tables.messages import quote
from logitlab.tables.numerals import Numerals
from logitlab.tables.raw_cells import CellGroups, Cells, Indices

Findings = list[tuple[Values, str]]  # which rows, and what is to be said of them
MARKS: Sequence[DecimalMark] = (".", ",")


@dataclass(frozen=True)
class NewColumn:
    """A column of new rows. A row with a fault can't be scored, but one with a remark can."""

    values: Values
    faults: Findings
    remarks: Findings


def read_levels(name: str, coding: Coding, cells: Cells, lines: Indices) -> NewColumn:
    """Positions among the levels, with -1 for anything else."""
    grouped, missing = CellGroups.of_spellings(cells, lines), coding.options.missing_values(MISSING)
    levels, faults = [], []
    for text, rows in zip(grouped.texts, grouped.members(), strict=True):
        is_missing = text.casefold() in missing
        levels.append(level := None if is_missing else coding.find(text))
        if level is None:
            unseen = f"{quote(text)}, which no fitted row was"
            faults.append((rows, f"{quote(name)} is {'missing' if is_missing else unseen}."))
    codes = np.array([-1 if level is None else level for level in levels], np.intp)
    return NewColumn(codes.take(grouped.codes), faults, [])


def plain_mark(columns: Sequence[Numerals]) -> DecimalMark | None:
    """The decimal mark that fits more of these cells than the other, if one does."""
    point, comma = (sum(c.shapes.count_rows(c.fitted_by(mark)) for c in columns) for mark in MARKS)
    if point == comma:
        return None
    return "." if point > comma else ","


def read_numbers(
    feature: Feature, numerals: Numerals, mark: DecimalMark | None, fitted: Array
) -> NewColumn:
    """Numbers, with NaN for anything else. `mark` is what the rest of the file suggests."""
    name, low, high = quote(feature.name), fitted.min(), fitted.max()
    mark = plain_mark([numerals]) or mark or _plausible_mark(numerals, low, high)
    values = numerals.values(mark or ".")
    faults = list(_unreadable(feature, numerals, mark))
    options = feature.coding.options
    missing, kept = (set(map(value_of, said)) for said in (options.missing, options.keep))
    if (coded := np.isin(values, [code for code in missing if code is not None])).any():
        faults.append((coded, f"{name} is missing."))
    for code in np.unique(values[np.isin(values, list(MISSING_CODES)) & ~coded]):
        if code not in kept and abs(code) > 9 and is_far_code(code, low, high):
            reason = f"{name} is {level_name(code)}, which looks like a code for a missing value."
            faults.append((values == code, reason))
    faults.append((np.abs(values) > MAX_NUMBER, f"{name} is too large."))
    if feature.log_shift is not None:
        too_low = ~coded & (values + feature.log_shift <= 0)
        faults.append((too_low, f"{name} is too low to have a log."))
    for rows, _ in faults:
        values[rows] = np.nan
    beyond = f"{name} is outside the fitted range, {low:g} to {high:g}."
    return NewColumn(values, faults, [((values < low) | (values > high), beyond)])


def _plausible_mark(numerals: Numerals, low: float, high: float) -> DecimalMark | None:
    """The one decimal mark, if any, that puts numbers such as 1,234 near the fitted range."""
    if not numerals.ambiguous():
        return None
    reach, rows = high - low, np.isin(numerals.shapes.codes, numerals.ambiguous())
    sizes = {mark: np.abs(numerals.values(mark)[rows]) for mark in MARKS}
    least, most = max(low, 0) / 10, max(abs(low), abs(high)) + reach
    near = [mark for mark, size in sizes.items() if least <= np.median(size) <= most]
    return near[0] if len(near) == 1 else None


def _unreadable(
    feature: Feature, numerals: Numerals, mark: DecimalMark | None
) -> Iterator[tuple[Values, str]]:
    name, shapes, unit = quote(feature.name), numerals.shapes, feature.coding.unit
    missing, fitting = ANY_MISSING | feature.coding.options.missing, numerals.fitted_by(mark or ".")
    for k, rows in enumerate(shapes.members()):
        if k not in numerals.digits:
            is_missing = shapes.texts[k].casefold() in missing
            yield rows, f"{name} is {'missing' if is_missing else 'not a number'}."
        elif k not in fitting or (mark is None and set(numerals.digits[k]) & {".", ","}):
            yield rows, f"In {name}, the mark could set off decimals or thousands."
        elif (own := numerals.unit(k)) != unit and ("%" in (own, unit) or (own and unit)):
            fitted = f"in {unit}" if unit else "plain numbers"
            yield rows, f"{name} has another unit than the fitted rows, which were {fitted}."
