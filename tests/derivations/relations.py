"""Checks every relation of a displayed formula, at several seeded points."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import sympy as sp
from lark import Tree

from logitlab.book.steps import split_steps
from tests.derivations.arithmetic import compare, is_array, paired_entries, read_number
from tests.derivations.evaluate import evaluate, seeded_scope
from tests.derivations.latex import BRACED, Unreadable, as_symbol, parse, unwrap
from tests.derivations.meanings import Meanings, updated
from tests.derivations.scope import Scope

SEEDS = range(3)
# For an ≈ with no plain number on either side, such as a finite difference.
APPROXIMATELY = 0.005


class Relation(NamedTuple):
    left: Tree
    sign: str
    right: Tree

    def __str__(self) -> str:
        return f"{self.left.text}  {self.sign}  {self.right.text}"


def statements(block: str) -> list[str]:
    """A block without its reasons, with each row that carries on joined to the one before."""
    joined = []
    for left, right, _ in split_steps(block):
        right = re.sub(r"^(\\q?quad\s*)+", "", right).rstrip(",. ")
        if left or not joined:
            joined.append(f"{left} {right}")
        else:
            joined[-1] += f" {right}"
    return joined or [block]


def relations(statement: str) -> list[Relation]:
    found = []
    for chain in parse(statement):
        parts = chain.children
        if len(parts) == 1:
            raise Unreadable(f"{parts[0].text} is in no relation, so there is nothing to check")
        found += map(Relation, parts[::2], map(str, parts[1::2]), parts[2::2])
    return found


def last_digits(side: Tree) -> list[sp.Rational]:
    """The size of the last digit of a plain number, or of each in an array of plain numbers."""
    plain = {"sum", "term", "number", "matrix", "row", "brackets", "chain"}
    for node in side.iter_subtrees():
        operands = [part for part in node.children if isinstance(part, Tree)]
        if node.data not in plain or (node.data in ("sum", "term") and len(operands) > 1):
            return []
    numbers = side.scan_values(lambda token: token.type == "NUMBER")
    return [sp.Rational(str(read_number(number)[1])) for number in numbers]


def is_close(relation: Relation, left, right) -> bool:
    pairs = paired_entries(left, right)
    units = last_digits(relation.right) or last_digits(relation.left)
    if len(units) == len(pairs):
        return all(abs(a - b) <= unit / 2 for (a, b), unit in zip(pairs, units, strict=True))
    return all(abs(a - b) <= APPROXIMATELY * abs(b) for a, b in pairs)


def as_floats(value):
    if not is_array(value):
        return int(value) if value.is_Integer else float(value)
    table = np.array(value.evalf(), dtype=float)
    return table[:, 0] if value.cols == 1 else table


def disagreement(relation: Relation, scope: Scope) -> str | None:
    if relation.sign == r"\leftarrow":
        left = scope.look_up(updated(as_symbol(unwrap(relation.left))))
    else:
        left = evaluate(relation.left, scope)
    right = evaluate(relation.right, scope)
    if relation.sign == r"\approx":
        holds = is_close(relation, left, right)
    else:
        holds = compare(left, relation.sign.replace(r"\leftarrow", "="), right)
    if holds:
        return None
    where = "".join(f", {letter} = {value}" for letter, value in scope.indices.items())
    return f"is false: left {as_floats(left)}, right {as_floats(right)}{where}"


def counterexample(relation: Relation, scopes: list[Scope]) -> str | None:
    for scope in scopes:
        for found in filter(None, scope.for_free_indices(partial(disagreement, relation))):
            if scope.unexplained:
                found += (
                    f" (no meaning, so drawn at random: {', '.join(sorted(scope.unexplained))})"
                )
            return found
    return None


def block_relations(block: str) -> list[Relation]:
    return [relation for text in statements(block) for relation in relations(text)]


def faults(block: str, meanings: Meanings, unchanged: str = "") -> Iterator[str]:
    """Each relation that is false or cannot be read, less those also in the block `unchanged`."""
    scopes = [seeded_scope(meanings, seed) for seed in SEEDS]
    try:
        settled = set(map(str, block_relations(unchanged))) if unchanged else set()
        found = [each for each in block_relations(block) if str(each) not in settled]
    except (Unreadable, ValueError) as error:
        yield str(error)
        return
    for relation in found:
        try:
            if fault := counterexample(relation, scopes):
                yield f"{relation}\n      {fault}"
        except (Unreadable, TypeError, ValueError) as error:
            yield f"{relation}\n      has no value: {error}"


def equations(block: str) -> list[Relation]:
    return [each for each in block_relations(block) if each.sign in ("=", r"\leftarrow")]


def is_arithmetic(relation: Relation) -> bool:
    """Whether both sides have a value though no symbol has a meaning."""
    scope = seeded_scope(Meanings(), seed=0)
    try:
        evaluate(relation.left, scope), evaluate(relation.right, scope)
    except (Unreadable, TypeError, ValueError):
        return False
    return not scope.unexplained


def with_a_sign_flipped(block: str) -> Iterator[str]:
    """The block once for each plus or minus in its mathematics, with that one sign wrong.

    The sign of a 0, or one in a name or a reason, cannot make a step false.
    """
    for match in re.finditer(rf"(?:\\text|_){BRACED}|\^\{{\(.*?\)\}}|([+-])(?! *0(?!\.\d))", block):
        if match[1]:
            yield block[: match.start()] + {"+": "-", "-": "+"}[match[1]] + block[match.end() :]


def is_refuted(block: str, meanings: Meanings, unchanged: str = "") -> bool:
    """Whether a relation is shown false, as opposed to being unreadable."""
    return any("is false" in fault for fault in faults(block, meanings, unchanged))
