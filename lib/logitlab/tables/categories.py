"""Reads a column as categories: which spellings are one level, and which are missing values."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from logitlab.tables.column import Coding, Column, RawColumn, level_name, normalised
from logitlab.tables.formats import (
    ANSWERS,
    MISSING,
    MISSING_OR_CATEGORY,
    MISSING_OR_NAME,
    NO,
    YES,
    are_yes_and_no,
)
from logitlab.tables.messages import Note, TableError, counted, listing, printable, quote
from logitlab.tables.raw_cells import CellGroups

ABBREVIATION = re.compile(r"[A-Z]{2,5}")
GENOTYPE = re.compile(r"(?:([a-z])/?\1)+")
SHORT_CODE = re.compile(r"(?:[a-z]{1,2}|([a-z])\1+)[\d+-]*")
MANY_MISSING = 0.1  # the share of rows from which NA among words is worth a question


def as_categories(column: Column) -> Column:
    """The same column with each different value as a level, whatever it looked like."""
    if column.levels:
        return replace(column, fault=None)
    if column.fault:
        raw = column.raw
        return from_words(raw, CellGroups.of_spellings(raw.cells, raw.lines))
    numbers = np.unique(column.present)
    values = np.where(np.isnan(column.values), np.nan, np.searchsorted(numbers, column.values))
    levels = list(map(level_name, numbers))
    coding = replace(column.coding, levels=levels, spellings={n: k for k, n in enumerate(levels)})
    return replace(column, values=values, coding=coding, question=None)


def from_words(raw: RawColumn, grouped: CellGroups) -> Column:
    """Levels in alphabetical order, each under its commonest spelling. No comes before yes."""
    present = grouped.without(raw.options.missing_values(MISSING))
    present.sort(key=lambda k: -grouped.counts[k])
    texts = {k: printable(grouped.texts[k]) for k in present}
    words = set(map(normalised, texts.values()))
    yes_no = next(filter(are_yes_and_no, [words, words - MISSING_OR_CATEGORY]), set())
    case_matters, question = (False, None) if yes_no else _case_sensitivity(raw, grouped, texts)
    # Among N, F and Y, the reference level is the no that goes with the yes.
    reference = next((no for yes, no in ANSWERS[1:3] if yes & words and not yes_no), set())

    members: dict[tuple[int, str, str], list[int]] = defaultdict(list)  # by each level's sort key
    for k, text in texts.items():
        word = normalised(text)
        if word in yes_no:
            key = (1 if word in YES else 0, "", "")
        elif word in reference and not case_matters:
            key = (0, "", "")
        else:
            key = (2, word, text if case_matters else "")
        members[key].append(k)
    groups = [members[key] for key in sorted(members)]
    level_of = {k: level for level, group in enumerate(groups) for k in group}
    levels = [texts[group[0]] for group in groups]
    spellings = {texts[k]: level for k, level in level_of.items()}

    notes: list[str] = []
    alike = [list(dict.fromkeys(texts[k] for k in group)) for group in groups]
    if merged := [" = ".join(map(quote, group[:4])) for group in alike if len(group) > 1]:
        notes.append(f"In {quote(raw.name)}, these are read as one: {listing(merged, 3)}.")
    if case_matters:
        notes.append(f"In {quote(raw.name)}, capital and small letters are different levels.")
    missing_notes, missing_question = _missing_words(raw, grouped, levels, bool(yes_no))
    return Column(
        raw,
        grouped.spread(list(level_of), list(level_of.values())),
        Coding(levels, spellings, options=raw.options),
        [*notes, *missing_notes],
        question=missing_question or question,
    )


def _case_sensitivity(
    raw: RawColumn, grouped: CellGroups, texts: dict[int, str]
) -> tuple[bool, TableError | None]:
    """Whether capitals tell levels apart, as in AA, Aa and aa. York and york are one town."""
    forms: dict[str, dict[str, int]] = defaultdict(dict)
    for k, text in texts.items():
        forms[text.casefold()].setdefault(text, k)
    varied = {word: found for word, found in forms.items() if len(found) > 1}
    if raw.options.ignore_case or forms.keys() <= {"m", "f", "w", "d"}:  # the sexes
        return False, None
    if raw.options.keep & varied.keys() or (varied and all(map(GENOTYPE.fullmatch, forms))):
        return True, None
    for word, found in varied.items():
        if word not in YES | NO and (SHORT_CODE.fullmatch(word) or GENOTYPE.fullmatch(word)):
            usual, *_, rare = found.values()
            return False, TableError(
                f"Column {quote(raw.name)} has {grouped.cite(rare)} and {grouped.cite(usual)}. "
                "Is the first a level of its own?",
                raw.remedy("keep", texts[rare]),
                raw.remedy("ignore_case"),
            )
    return False, None


def _missing_words(
    raw: RawColumn, grouped: CellGroups, levels: list[str], is_yes_no: bool
) -> tuple[list[str], TableError | None]:
    """Notes, and perhaps a question, on the words that could be missing values or levels."""
    notes: list[str] = []
    question, settled = None, raw.options.missing | raw.options.keep
    among_abbreviations = 2 * sum(bool(ABBREVIATION.fullmatch(n)) for n in levels) > len(levels)
    groups = defaultdict(list)
    for k, text in enumerate(grouped.texts):
        if text and text.casefold() in (MISSING | MISSING_OR_CATEGORY) - settled:
            groups[text.casefold()].append(k)
    for word, group in groups.items():
        text, rows = grouped.texts[group[0]], grouped.count_rows(group)
        keep, missing = raw.remedy("keep", text), raw.remedy("missing", text)
        where = f"In {quote(raw.name)}, {quote(text)} ({counted(rows, 'row')})"
        may_be_name = (among_abbreviations and word == "na") or text in ("Na", "Nan")
        may_be_name |= word in MISSING_OR_NAME and rows >= max(3, MANY_MISSING * len(grouped.codes))
        if word in MISSING_OR_CATEGORY:
            if word != "none" and len(levels) > 2:
                notes.append(Note(f"{where} is kept as a category.", missing))
        elif may_be_name and levels and not is_yes_no:
            question = TableError(
                f"Column {quote(raw.name)} has {grouped.cite(group[0])}, and in "
                f"{counted(rows, 'row')} in all. Is it a category, like {quote(levels[0])}, or a "
                "missing value?",
                keep,
                missing,
            )
        else:
            notes.append(Note(f"{where} is read as missing.", keep))
    return notes, question
