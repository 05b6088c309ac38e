"""Makes the program that has two known mistakes, by merging their changes to the solution."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations

from logitlab.practice.cells.syntax import parse
from logitlab.practice.items import Exercise, Mistake

TOKEN = re.compile(r"""\n *|"[^"\n]*"|\d[\d.]*(?:e-?\d+)?|\w+|\*\*|//|[-+*/<>=!]=|\S""")
# A mistake that rewrites more of the solution than this is another program, not a change to it.
MAX_PLACES = 2

Change = tuple[int, int, list[str]]


def pairs_of_mistakes(exercise: Exercise) -> Iterator[tuple[Mistake, Mistake, str]]:
    base = TOKEN.findall(exercise.solution)
    changes = [(m, _changes(base, m.source)) for m in exercise.mistakes if not m.written]
    local = [(mistake, found) for mistake, found in changes if len(found) <= MAX_PLACES]
    for (first, actual), (second, theirs) in combinations(local, 2):
        if all(a[1] < b[0] or b[1] < a[0] for a in actual for b in theirs):
            tokens = list(base)
            for start, end, new in sorted(actual + theirs, reverse=True):
                tokens[start:end] = new
            source = " ".join(tokens).replace("\n ", "\n")
            if parse(source).body:
                yield first, second, source


def _changes(base: list[str], source: str) -> list[Change]:
    tokens = TOKEN.findall(source)
    steps = SequenceMatcher(None, base, tokens, autojunk=False).get_opcodes()
    return [(start, end, tokens[a:b]) for kind, start, end, a, b in steps if kind != "equal"]
