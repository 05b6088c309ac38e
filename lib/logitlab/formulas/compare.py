"""Says whether two formulas agree, and finds a point at which they differ if not."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from logitlab.formulas import arrays
from logitlab.formulas.arrays import Value
from logitlab.formulas.edges import EdgeSearch, edges
from logitlab.formulas.errors import Extreme, FormulaError, Undefined
from logitlab.formulas.meanings import CONSTANTS, Index, Layer, Meanings, Whole
from logitlab.formulas.normalise import normalise
from logitlab.formulas.numbers import PRECISIONS
from logitlab.formulas.parse import alternatives_to_try, parse, parse_meanings
from logitlab.formulas.point import Indices, Point
from logitlab.formulas.tree import BLANK, Node, free_symbols

POINTS, MAX_TOTAL_WORK = 6, 300_000
SIGMOID_OF_Z = re.compile(r"(σ|sigma|sigmoid)'*\s*(\\left)?\(\s*z\s*(\\right)?\)")
SHORT_RUN = re.compile(r"(?<![A-Za-z\\])(?:[A-Za-z](?![A-Za-z])|[A-Za-z]{2,3}(?![A-Za-z]| *\())")
SCALES = [Decimal(text) for text in ("1", "0.1", "1", "7", "0.001", "40", "1000", "1e6", "1e12")]


class Difference(NamedTuple):
    """Where a relation fails. `right` is None if that side has no value there."""

    point: Point
    indices: Indices
    left: Value
    right: Value | None


def failure(left: Node, relation: str, right: Node, point: Point) -> Difference | None:
    """How a relation fails at one point, for any free index. Call it within `point.compute`."""

    def check(indices: Indices) -> Difference | None:
        a = point.value_of(left, indices)
        try:
            b = point.value_of(right, indices)
        except Undefined:
            return Difference(point, indices, a, None)
        return None if arrays.related(a, relation, b) else Difference(point, indices, a, b)

    return next(filter(None, point.each_index(check)), None)


def counterexample(
    left: Node, relation: str, right: Node, points: Iterable[Point], must_be_defined: int = 0
) -> Difference | None:
    """The first point at which a relation fails, among those where both sides have a value.

    At the first `must_be_defined` points, a right side that has no value fails too.
    """
    decided = extreme = undefined = work = 0
    for count, point in enumerate(points):
        if work > MAX_TOTAL_WORK:
            raise FormulaError("too-much-work")
        # The highest precision is slow, so it is kept for a formula that needs it everywhere.
        digits = PRECISIONS[-1] if decided < 2 and extreme < 2 else PRECISIONS[1]
        try:
            found = point.compute(lambda at: failure(left, relation, right, at), digits)
        except Undefined:
            undefined += 1
            continue
        except Extreme:
            extreme += 1
            continue
        finally:
            work += point.work[0]
        if not found:
            decided += 1
        elif found.right is not None or count < must_be_defined:
            return found
        else:
            undefined += 1
    if not decided or (extreme > undefined and decided < 2):
        raise FormulaError("too-extreme" if extreme > undefined else "nowhere")
    return None


def with_edge_points(points: list[Point], formulas: list[Node], budget: int) -> Iterator[Point]:
    """The points, and then more wherever the formulas have edges."""
    yield from points
    meanings = points[0].meanings
    if quantities := edges(formulas, with_logs=not meanings.is_strict):
        for seed in range(POINTS, POINTS + budget // 40):
            yield Point(meanings, seed, scale=SCALES[seed % len(SCALES)])
        search = EdgeSearch(quantities, budget)
        for point in points[:2]:
            yield from search.around(point.fresh())
        if not meanings.is_strict:  # (−1)ⁿ is real only at whole numbers.
            yield from (Point(meanings, seed, is_round=True) for seed in range(POINTS + 6))


def _implied(formulas: list[Node], given: Meanings) -> Layer:
    """What a sum or a factorial shows about its letters: they are whole numbers."""
    implied: dict[str, object] = {}
    for node in (node for formula in formulas for node in formula.walk()):
        ends = node.parts[2:4] if node.kind == "over" else ()
        counts = node.parts if node.name in ("factorial", "binom") else ends
        for letter in (s for part in counts for s in free_symbols(part) if len(s.name) == 1):
            if letter.name not in CONSTANTS and not letter.parts:
                implied.setdefault(letter.name, Whole(1, 7))
        if node.kind == "over" and len(node.parts[1].name) == 1:
            letter = node.parts[1]
            is_subscript = any(letter in s.parts for f in formulas for s in free_symbols(f))
            if node.parts[3] == BLANK or is_subscript:
                implied |= {letter.name: Index(1, "n"), "n": Whole(1, 7)}
    return {name: found for name, found in implied.items() if name not in given.names}


def same(first: str, second: str, meanings: Layer | None = None) -> bool:
    """Whether two formulas, typed as text or LaTeX, agree wherever both are real and defined.

    Each letter but e is a real number unless `meanings` says otherwise, and `log` is the natural
    logarithm. It raises `FormulaError` for what it cannot read, if there is no such point, or if
    the answer depends on which of two natural readings is meant, as it may with e^-2z.
    """
    text = " ".join(normalise(formula)[0] for formula in (first, second))
    layer, seen = meanings or {}, "".join(SHORT_RUN.findall(text))
    given = parse_meanings(layer, seen=seen, has_score=bool(SIGMOID_OF_Z.search(text)))

    def agree(left: Node, right: Node) -> bool:
        implied = _implied([left, right], given)
        known = parse_meanings(implied, layer, seen=seen) if implied else given
        points = [Point(known, seed) for seed in range(POINTS * (3 if implied else 1))]
        return not counterexample(
            left, "=", right, with_edge_points(points, [left, right], budget=1200)
        )

    sides, doubts = [], []
    for formula in (first, second):
        parsed = parse(formula, given)
        sides.append(parsed.expression())
        doubts += [(name, at, formula) for name, at in parsed.doubts]
    answer = agree(*sides)
    for names in alternatives_to_try([name for name, _, _ in doubts]):
        try:
            other_answer = agree(*(parse(f, given, names).expression() for f in (first, second)))
        except FormulaError:
            continue  # A reading with no value is not a natural one.
        if other_answer != answer:
            _, at, formula = next(doubt for doubt in doubts if doubt[0] in names)
            raise FormulaError("two-readings", at, text=formula)
    return answer
