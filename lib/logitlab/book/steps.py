"""Splits a displayed derivation into its steps, for the page, the slides and the tests."""

import re
from typing import NamedTuple

ALIGNED = re.compile(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", re.DOTALL)
ROW_END = re.compile(r"\\\\(?:\[\w+\])?[ \t]*\n")
ROW = re.compile(r"([^&]*)&(.*?)(?:&&\s*\\text\{(.*)\})?\s*", re.DOTALL)


class AlignedRow(NamedTuple):
    """One row. `left` is empty where a chain goes on, and `right` starts with its relation."""

    left: str
    right: str
    reason: str


def split_steps(tex: str) -> list[AlignedRow]:
    """The rows of an `aligned` block with an & in each; none for any other formula."""
    block = ALIGNED.fullmatch(tex)
    if block is None:
        return []
    steps = []
    for row in filter(str.strip, ROW_END.split(block[1])):
        parts = ROW.fullmatch(row)
        if parts is None:
            return []
        steps.append(AlignedRow(*(part.strip() for part in parts.groups(default=""))))
    return steps
