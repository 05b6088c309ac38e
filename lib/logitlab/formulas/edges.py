"""Finds points on each side of the places where a formula starts, stops or changes its rule.

Two smooth formulas that agree at a few random points agree everywhere. But √(x²) and x part at
0, and ln(x − 50) starts at 50. Each such edge is where some inner quantity is 0, so Newton's
method can find it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise

from logitlab.formulas import arrays, numbers
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.meanings import REAL, Between
from logitlab.formulas.point import Key, Point
from logitlab.formulas.tree import ONE, E, Node, minus

DIGITS, MOST_STEPS = 40, 70
OFFSETS = [Decimal(text) for text in ("1e-7", "0.0137", "0.731")]


def edges(formulas: Sequence[Node], with_logs: bool) -> dict[Node, bool]:
    """Each inner quantity whose sign matters, innermost first, and whether it must be positive."""
    found: dict[Node, bool] = {}
    for node in (node for formula in formulas for node in formula.walk()):
        name = node.name if node.kind == "call" else ""
        if node.kind == "pow" and node.parts[0] != E:
            exponent = node.parts[1].parts[0] if node.parts[1].kind == "neg" else node.parts[1]
            is_fraction = exponent.kind in ("div", "number") and not exponent.name.isdigit()
            if is_fraction or (with_logs and exponent.kind != "number"):
                found[node.parts[0]] = True
        elif name == "sqrt" or (with_logs and name in ("ln", "log", "logit")):
            found[node.parts[0]] = True
            if name == "logit":
                found[minus(ONE, node.parts[0])] = True
        elif name in ("abs", "sign", "norm"):
            found.setdefault(node.parts[0], False)
        elif name in ("max", "min") or node.kind == "chain":
            for pair in combinations(node.parts[:4], 2):
                found.setdefault(minus(*pair), False)
    return dict(sorted(found.items(), key=lambda item: item[0].height))


class Search:
    """`budget` is how many times it may work out an inner quantity."""

    def __init__(self, quantities: dict[Node, bool], budget: int) -> None:
        self.quantities, self.budget = quantities, budget
        self.roots: dict[Key, set[Decimal]] = {}

    def measure(self, node: Node, point: Point, key: Key | None = None) -> tuple[Decimal, Decimal]:
        """The quantity and its slope along one symbol. They are NaN where it has no value."""
        moved = point.nudged(key) if key else point
        try:
            with numbers.precision(DIGITS, watched=False):
                found = next(moved.each_index(lambda indices: moved.value_of(node, indices)))
            value, slope = map(numbers.plain, numbers.split(arrays.flat(found)[-1], 1))
        except (ArithmeticError, FormulaError):
            return Decimal("NaN"), Decimal("NaN")
        finally:
            self.budget -= 1 + point.work[0] // 200
        return value, slope

    def root(self, node: Node, point: Point, key: Key, x: Decimal) -> Decimal | None:
        value, slope = self.measure(node, point.fresh({key: x}), key)
        share, stalls = Decimal(1), 0
        for _ in range(MOST_STEPS):
            if not (value.is_finite() and slope.is_finite()) or self.budget < 0 or stalls > 3:
                return None
            if not value:
                return x
            if not slope or (value / slope).adjusted() > 60:
                return None
            step = value / slope
            if abs(step) <= max(abs(x), Decimal("1e-4")).scaleb(-10):
                return round(x - step, 12 - max(x.adjusted(), -8)).normalize()
            ahead = x - share * step
            new, new_slope = self.measure(node, point.fresh({key: ahead}), key)
            if new.is_finite() and abs(new) < abs(value):
                stalls = stalls + 1 if abs(new) > abs(value) * Decimal("0.99") else 0
                # Halving at each step marks a double root, which a double step lands on.
                is_double = share == 1 and abs(new / value - Decimal("0.25")) < Decimal("1e-9")
                x, value, slope, share = ahead, new, new_slope, Decimal(1 + is_double)
            else:
                share /= 4
        return None

    def places(self, node: Node, point: Point, key: Key, draw: Between) -> list[Decimal]:
        here = point.drawn[key]
        starts = [here, *(side * (100 + abs(here) * 3) for side in draw.beyond)]
        known = self.roots.setdefault(key, set())
        found = {x for start in starts if (x := self.root(node, point, key, start)) is not None}
        known |= found
        places = [(a + b) / 2 for a, b in pairwise(sorted(known)) if {a, b} & found]
        for x in sorted(found):
            places += [x + s * (abs(x) or 1) * offset for offset in OFFSETS for s in (1, -1)] + [x]
        low, high = sorted([point.number(draw.low), point.number(draw.high)])
        if draw.beyond:
            return [x for x in places if x > 0 or -1 in draw.beyond]
        return [x for x in places if low < x < high]

    def is_positive(self, node: Node, point: Point) -> bool:
        value = self.measure(node, point)[0]
        return value.is_finite() and value > 0

    def standing(self, point: Point) -> list[bool]:
        """Which quantities that must be positive are. The innermost count for most, since
        mending ln a may for now spoil ln(abc)."""
        return [self.is_positive(q, point) for q, must in self.quantities.items() if must]

    def around(self, point: Point) -> Iterator[Point]:
        """Points about each edge. The search moves on from the best, and so enters the domain."""
        wanted = [True] * sum(self.quantities.values())
        standing = self.standing(point)
        for _ in range(3):
            before = standing
            for node, must_be_positive in self.quantities.items():
                # Outside the domain, the budget goes on the way in.
                if standing < wanted and must_be_positive and self.is_positive(node, point.fresh()):
                    continue
                probe = point.fresh()
                self.measure(node, probe)
                for key in list(probe.drawn)[-4:]:
                    draw = probe.meanings.find(*key)[1] or REAL
                    if not isinstance(draw, Between) or self.budget < 0:
                        continue
                    with numbers.precision(DIGITS, watched=False):
                        places = self.places(node, probe, key, draw)
                    for near in (probe.fresh({key: x}) for x in places):
                        if standing < wanted and (now := self.standing(near.fresh())) > standing:
                            point, standing = near, now
                        yield near
            if standing == before:
                return
