"""Finds points on each side of a formula's edges, where its domain ends or its rule changes.

Two smooth formulas that agree at a few random points agree everywhere. But √(x²) and x differ
below 0, and ln(x − 50) starts at 50. Each such edge is where some inner quantity is 0, so
Newton's method can find it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise

from logitlab.formulas import arrays, numbers
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.meanings import REAL, Between
from logitlab.formulas.point import Key, Point
from logitlab.formulas.tree import ONE, E, Node, minus

DIGITS, MAX_ITERATIONS = 40, 70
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


class EdgeSearch:
    """A search for edges, which may evaluate an inner quantity `budget` times."""

    def __init__(self, quantities: dict[Node, bool], budget: int) -> None:
        self.quantities, self.budget = quantities, budget
        self.roots: dict[Key, set[Decimal]] = {}

    def measure(self, node: Node, point: Point, key: Key | None = None) -> tuple[Decimal, Decimal]:
        """The quantity and its derivative along one symbol. They are NaN where it has no value."""
        moved = point.perturbed(key) if key else point
        try:
            with numbers.precision(DIGITS, checked=False):
                found = next(moved.each_index(lambda indices: moved.value_of(node, indices)))
            value, derivative = map(numbers.primal, numbers.split(arrays.flat(found)[-1], 1))
        except (ArithmeticError, FormulaError):
            return Decimal("NaN"), Decimal("NaN")
        finally:
            self.budget -= 1 + point.work[0] // 200
        return value, derivative

    def root(self, node: Node, point: Point, key: Key, x: Decimal) -> Decimal | None:
        """A root along one symbol, by Newton's method from x, with backtracking."""
        value, derivative = self.measure(node, point.fresh({key: x}), key)
        rate, stalls = Decimal(1), 0
        for _ in range(MAX_ITERATIONS):
            if not (value.is_finite() and derivative.is_finite()) or self.budget < 0 or stalls > 3:
                return None
            if not value:
                return x
            if not derivative or (value / derivative).adjusted() > 60:
                return None
            step = value / derivative
            if abs(step) <= max(abs(x), Decimal("1e-4")).scaleb(-10):
                return round(x - step, 12 - max(x.adjusted(), -8)).normalize()
            ahead = x - rate * step
            new, new_derivative = self.measure(node, point.fresh({key: ahead}), key)
            if new.is_finite() and abs(new) < abs(value):
                stalls = stalls + 1 if abs(new) > abs(value) * Decimal("0.99") else 0
                # Halving at each step marks a double root, which a double step lands on.
                is_double = rate == 1 and abs(new / value - Decimal("0.25")) < Decimal("1e-9")
                x, value, derivative = ahead, new, new_derivative
                rate = Decimal(2 if is_double else 1)
            else:
                rate /= 4
        return None

    def near_roots(self, node: Node, point: Point, key: Key, draw: Between) -> list[Decimal]:
        """Values of one symbol at, beside and between the roots of a quantity."""
        here = point.drawn[key]
        starts = [here, *(side * (100 + abs(here) * 3) for side in draw.beyond)]
        known = self.roots.setdefault(key, set())
        found = {x for start in starts if (x := self.root(node, point, key, start)) is not None}
        known |= found
        values = [(a + b) / 2 for a, b in pairwise(sorted(known)) if {a, b} & found]
        for x in sorted(found):
            values += [x + s * (abs(x) or 1) * offset for offset in OFFSETS for s in (1, -1)] + [x]
        low, high = sorted([point.number(draw.low), point.number(draw.high)])
        if draw.beyond:
            return [x for x in values if x > 0 or -1 in draw.beyond]
        return [x for x in values if low < x < high]

    def is_positive(self, node: Node, point: Point) -> bool:
        value = self.measure(node, point)[0]
        return value.is_finite() and value > 0

    def signs(self, point: Point) -> list[bool]:
        """For each quantity that must be positive, whether it is."""
        # The innermost count most, since making `a` positive may for now make `abc` negative.
        return [self.is_positive(q, point) for q, must in self.quantities.items() if must]

    def around(self, point: Point) -> Iterator[Point]:
        """Points near each edge. The search goes on from the best, and so enters the domain."""
        wanted = [True for must in self.quantities.values() if must]
        signs = self.signs(point)
        for _ in range(3):
            before = signs
            for node, must_be_positive in self.quantities.items():
                # Outside the domain, only a quantity that is not yet positive is searched.
                if signs < wanted and must_be_positive and self.is_positive(node, point.fresh()):
                    continue
                probe = point.fresh()
                self.measure(node, probe)
                for key in list(probe.drawn)[-4:]:
                    draw = probe.meanings.find(*key)[1] or REAL
                    if not isinstance(draw, Between) or self.budget < 0:
                        continue
                    with numbers.precision(DIGITS, checked=False):
                        values = self.near_roots(node, probe, key, draw)
                    for near in (probe.fresh({key: x}) for x in values):
                        if signs < wanted and (now := self.signs(near.fresh())) > signs:
                            point, signs = near, now
                        yield near
            if signs == before:
                return
