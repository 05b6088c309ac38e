"""What the reader can choose for a table, and what is chosen to begin with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitlab.tables import Table, TableError
from logitlab.tables.columns import Column
from logitlab.tables.labels import as_target
from logitlab.tables.limits import MAX_CATEGORIES, MAX_CLASSES
from logitlab.tables.table import ENCODINGS

PENALTIES = {0.0: "none"} | {l2: f"{l2:g}" for l2 in (0.0001, 0.001, 0.01, 0.1, 1.0, 10.0)}
DECIMAL_MARKS = {"": "detect", ".": "point (1,234.5)", ",": "comma (1.234,5)"}
TEXT_ENCODINGS = {"": "detect"} | ENCODINGS


@dataclass(frozen=True)
class Choices:
    """`columns` may hold the target, so that it is still ticked when the target changes."""

    target: str
    columns: Sequence[str]
    categorical: Sequence[str] = ()
    positive: str = ""
    l2: float = 0.0


@dataclass(frozen=True)
class Example:
    title: str
    choices: Choices


EXAMPLES = {
    "penguins.csv": Example(
        "Penguins: male or female?", Choices("sex", ["bill_depth_mm", "body_mass_g"])
    ),
    "german_credit.csv": Example(
        "Loans: which went bad?",
        Choices("bad", ["duration_months", "amount_dm", "age_years", "checking_status"]),
    ),
    "breast_cancer.csv": Example(
        "Tumours: malignant or benign?", Choices("malignant", ["mean_radius", "mean_texture"])
    ),
    "challenger.csv": Example(
        "Shuttle flights: any distress?", Choices("any_distress", ["temperature_f"])
    ),
}
FIRST_EXAMPLE = next(iter(EXAMPLES))


def settle(table: Table, choices: Choices | None) -> Choices:
    """The choices as far as they suit this table, or a first guess at them."""
    names = {column.name for column in table.columns}
    if choices is None or not names >= {choices.target, *choices.columns, *choices.categorical}:
        # The last column with two classes, or else with any.
        sizes = {column.name: len(_classes(column)) for column in reversed(table.columns)}
        target = max(sizes, key=lambda name: (sizes[name] == 2, sizes[name] > 2))
        choices = Choices(target, [column.name for column in table.columns if not column.doubt])
    options = positive_options(table, choices.target)
    if choices.positive in options:
        return choices
    return replace(choices, positive=next(iter(options)))


def positive_options(table: Table, target: str) -> dict[str, str]:
    """The values that may count as 1, with their labels. The first is the default."""
    classes = _classes(table.column(target))
    if len(classes) == 2:
        return {name: name for name in reversed(classes)}
    return {"": "keep every class"} | {name: f"{name}, against the rest" for name in classes}


def describe(column: Column) -> str:
    """A few words to stand beside a column's tick box."""
    if column.doubt:
        return re.split("[:,] ", column.doubt)[0]  # The notes give the rest.
    if column.fault:
        return "has a cell that needs a look"
    kind = f"{len(column.levels)} categories" if column.levels else "numbers"
    missing = np.isnan(column.values).sum()
    return f"{kind}, {missing:,} missing" if missing else kind


def may_be_codes(column: Column) -> bool:
    """Whether to offer the column's numbers as categories."""
    if column.levels or column.fault:
        return column.is_mixed
    present = column.values[~np.isnan(column.values)]
    return not np.any(present % 1) and 2 < len(np.unique(present)) <= MAX_CLASSES


def _classes(column: Column) -> Sequence[str]:
    try:
        return as_target(column).levels[:MAX_CATEGORIES]
    except TableError:
        return []
