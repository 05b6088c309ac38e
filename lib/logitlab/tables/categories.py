"""Reads a column as categories: which spellings are one level, and which mark a gap."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from logitlab.tables.cells import Tally
from logitlab.tables.column import Coding, Column, Source, level_name, loose
from logitlab.tables.messages import Note, TableError, counted, listing, printable, quote
from logitlab.tables.spelling import (
    ANSWERS,
    MISSING,
    MISSING_OR_CATEGORY,
    MISSING_OR_NAME,
    NO,
    YES,
    are_yes_and_no,
)

ABBREVIATION = re.compile(r"[A-Z]{2,5}")
GENOTYPE = re.compile(r"(?:([a-z])/?\1)+")
SHORT_CODE = re.compile(r"(?:[a-z]{1,2}|([a-z])\1+)[\d+-]*")
MANY_GAPS = 0.1  # the share of rows from which NA among words is worth a question


def as_categories(column: Column) -> Column:
    """The same column with each different value as a level, whatever it looked like."""
    if column.levels:
        return replace(column, fault=None)
    if column.fault:
        source = column.source
        return from_words(source, Tally.of_spellings(source.cells, source.lines))
    numbers = np.unique(column.present)
    values = np.where(np.isnan(column.values), np.nan, np.searchsorted(numbers, column.values))
    levels = list(map(level_name, numbers))
    coding = replace(column.coding, levels=levels, spellings={n: k for k, n in enumerate(levels)})
    return replace(column, values=values, coding=coding, question=None)


def from_words(source: Source, tally: Tally) -> Column:
    """Levels in alphabetical order, each under its commonest spelling. No comes before yes."""
    present = sorted(tally.without(source.answers.gaps(MISSING)), key=lambda k: -tally.counts[k])
    texts = {k: printable(tally.texts[k]) for k in present}
    words = set(map(loose, texts.values()))
    answers = words if are_yes_and_no(words) else words - MISSING_OR_CATEGORY
    answers = answers if are_yes_and_no(answers) else set()
    case_matters, question = (False, None) if answers else _case(source, tally, texts)
    # Among N, F and Y, the level to compare with is the no that goes with the yes.
    plain_no = next((no for yes, no in ANSWERS[1:3] if yes & words and not answers), set())

    members: dict[tuple[int, str, str], list[int]] = defaultdict(list)
    for k, text in texts.items():
        word = loose(text)
        key = (int(word in YES), "", "") if word in answers else (2, word, text * case_matters)
        key = (0, "", "") if word in plain_no and not case_matters else key
        members[key].append(k)
    groups = [members[key] for key in sorted(members)]
    level_of = {k: level for level, group in enumerate(groups) for k in group}
    levels = [texts[group[0]] for group in groups]
    spellings = {texts[k]: level for k, level in level_of.items()}

    notes: list[str] = []
    alike = [list(dict.fromkeys(texts[k] for k in group)) for group in groups]
    if merged := [" = ".join(map(quote, group[:4])) for group in alike if group[1:]]:
        notes.append(f"In {quote(source.name)}, these are read as one: {listing(merged, 3)}.")
    if case_matters:
        notes.append(f"In {quote(source.name)}, capital and small letters are different levels.")
    gap_notes, gap_question = _gaps(source, tally, levels, bool(answers))
    return Column(
        source,
        tally.spread(list(level_of), list(level_of.values())),
        Coding(levels, spellings, answers=source.answers),
        [*notes, *gap_notes],
        question=gap_question or question,
    )


def _case(source: Source, tally: Tally, texts: dict[int, str]) -> tuple[bool, TableError | None]:
    """Whether capitals tell levels apart, as in AA, Aa and aa. York and york are one town."""
    forms: dict[str, dict[str, int]] = defaultdict(dict)
    for k, text in texts.items():
        forms[text.casefold()].setdefault(text, k)
    varied = {word: found for word, found in forms.items() if len(found) > 1}
    if source.answers.ignore_case or forms.keys() <= {"m", "f", "w", "d"}:  # the sexes
        return False, None
    if source.answers.keep & varied.keys() or (varied and all(map(GENOTYPE.fullmatch, forms))):
        return True, None
    for word, found in varied.items():
        if word not in YES | NO and (SHORT_CODE.fullmatch(word) or GENOTYPE.fullmatch(word)):
            usual, *_, rare = found.values()
            return False, TableError(
                f"Column {quote(source.name)} has {tally.cite(rare)} and {tally.cite(usual)}. "
                "Is the first a level of its own?",
                source.remedy("keep", texts[rare]),
                source.remedy("ignore_case"),
            )
    return False, None


def _gaps(
    source: Source, tally: Tally, levels: list[str], is_yes_no: bool
) -> tuple[list[str], TableError | None]:
    """Say what was made of each word that could be either a gap or a level, or ask."""
    notes: list[str] = []
    question, settled = None, source.answers.missing | source.answers.keep
    among_abbreviations = 2 * sum(bool(ABBREVIATION.fullmatch(n)) for n in levels) > len(levels)
    groups = defaultdict(list)
    for k, text in enumerate(tally.texts):
        if text and text.casefold() in (MISSING | MISSING_OR_CATEGORY) - settled:
            groups[text.casefold()].append(k)
    for word, group in groups.items():
        text, rows = tally.texts[group[0]], tally.rows(group)
        keep, missing = source.remedy("keep", text), source.remedy("missing", text)
        where = f"In {quote(source.name)}, {quote(text)} ({counted(rows, 'row')})"
        may_be_name = (among_abbreviations and word == "na") or text in ("Na", "Nan")
        may_be_name |= word in MISSING_OR_NAME and rows >= max(3, MANY_GAPS * len(tally.codes))
        if word in MISSING_OR_CATEGORY:
            if word != "none" and len(levels) > 2:
                notes.append(Note(f"{where} is kept as a category.", missing))
        elif may_be_name and levels and not is_yes_no:
            question = TableError(
                f"Column {quote(source.name)} has {tally.cite(group[0])}, and in "
                f"{counted(rows, 'row')} in all. Is it a category, like {quote(levels[0])}, or a "
                "missing value?",
                keep,
                missing,
            )
        else:
            notes.append(Note(f"{where} is read as missing.", keep))
    return notes, question
