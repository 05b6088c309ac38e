"""Judges a line that should be true for just the same values of the unknown as the one above."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from logitlab.formulas import arrays, numbers
from logitlab.formulas.compare import Difference, counterexample, failure
from logitlab.formulas.edges import DIGITS, EdgeSearch
from logitlab.formulas.errors import Extreme, FormulaError, ShapeError, Undefined
from logitlab.formulas.latex import plain_name
from logitlab.formulas.meanings import Between
from logitlab.formulas.point import Point
from logitlab.formulas.tree import BLANK, Node, minus, negative
from logitlab.practice.derivations import examples
from logitlab.practice.derivations.forms import first_unmet, quantities
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.setting import Judged, Setting
from logitlab.practice.derivations.verdicts import line_verdict

FRACTIONS = [Decimal(text) for text in ("0.5", "0.05", "0.95", "0.25", "0.75")]
TINY = Decimal("1e-15")


class Candidate(NamedTuple):
    """One value of the unknown: whether the start is true there, and how the line fails."""

    point: Point
    solves: bool
    fault: Difference | None


def _fault(line: Node, point: Point) -> Difference | None:
    try:
        links = zip(line.parts, line.relations, line.parts[1:], strict=False)
        return next(filter(None, (failure(*link, point) for link in links)), None)
    except Undefined:
        return Difference(point, {}, numbers.ZERO, None)


def _residual(line: Node) -> Node:
    return minus(line.parts[0], line.parts[-1])


class Solving:
    def __init__(self, setting: Setting) -> None:
        self.setting, stage = setting, setting.stage
        self.start = setting.line(stage.start)
        self.unknown = setting.line(stage.unknown).parts[0]
        self.solution = setting.line(stage.route[-1].line).parts[-1]
        self.name = plain_name(self.unknown)
        self.draw = setting.meanings.meaning(self.unknown)

    def judge(self, statement: Node, above: Node) -> Judged:
        if not statement.name:
            needs = "needs-equation" if self.start.name == "=" else "needs-inequality"
            return Judged(line_verdict("unreadable", say(needs, unknown=self.name)), above)
        line = statement
        if line.parts[0] == BLANK:
            first, *others = line.relations
            name = " ".join([above.name if first == "=" else first, *others]).strip()
            line = Node("chain", above.parts[0], *line.parts[1:], name=name)
        links = [relation for relation in line.relations if relation != "="]
        current = Node("chain", line.parts[0], line.parts[-1], name=links[0] if links else "=")
        try:
            candidates = self.candidates(line, self.setting.points)
        except ShapeError as error:
            remark = examples.shape_remark(error, line, self.setting)
            return Judged(line_verdict("wrong", remark), above, (current, above))
        if lost := [c for c in candidates if c.solves and c.fault]:
            return Judged(line_verdict("wrong", self.loss(line, lost[0])), above, (current, above))
        if not any(c.fault and c.fault.right is not None for c in candidates):
            return Judged(line_verdict("aside", say("always-true", unknown=self.name)), above)
        if gain := self.gain(line, candidates):
            return Judged(line_verdict("gains", gain), above)
        if len(links) > 1:  # In 1 ≥ p ≥ t, one link says it all.
            pairs = zip(line.parts, line.relations, line.parts[1:], strict=False)
            each = (Node("chain", left, right, name=sign) for left, sign, right in pairs)
            current = next(filter(self.is_right, each), current)
        remark = say("repeat" if current == above else "right")
        return Judged(line_verdict("right", remark), current)

    def to_do(self, line: Node) -> Remark | None:
        answer = line.parts[1] if line.parts[0] == self.unknown else line.parts[0]
        if self.unknown not in line.parts or self.unknown in quantities(answer):
            return say("isolate", unknown=self.name)
        return first_unmet(self.setting.stage.form, answer)

    def solved(self, point: Point, solution: Node) -> Point:
        if solution not in point.branches:
            point.branches[solution] = point.holding(self.unknown, point.value_of(solution), {})
        return point.branches[solution]

    def points_to_try(self, point: Point) -> Iterator[Point]:
        """The solution, and other values of the unknown, some of them very near it."""
        values: list[Decimal] = []
        if isinstance(self.draw, Between):
            low, high = point.number(self.draw.low), point.number(self.draw.high)
            exact = point.number(self.solution)
            rounded = [round(low + (high - low) * fraction, 1) for fraction in FRACTIONS]
            values = [value for value in rounded if low < value < high]
            if self.start.name != "=":
                values += [exact + TINY, exact - TINY]
        others = [point.holding(self.unknown, value, {}) for value in values]
        solved = [self.solved(point, self.solution)]
        yield from (solved + others if self.start.name == "=" else others + solved)
        if not point.is_round:
            yield point

    def candidates(self, line: Node, points: list[Point]) -> list[Candidate]:
        def at_one(point: Point) -> list[Candidate]:
            tried = self.points_to_try(point)
            return [Candidate(at, not _fault(self.start, at), _fault(line, at)) for at in tried]

        found: list[Candidate] = []
        for point in points:
            with suppress(Undefined):
                try:
                    found += point.compute(at_one, numbers.PRECISIONS[1])
                except Extreme:
                    raise FormulaError("too-extreme") from None
            if any(c.solves and c.fault for c in found):
                break
        return found

    def loss(self, line: Node, found: Candidate) -> Remark:
        with suppress(FormulaError):
            simpler = self.candidates(line, list(self.setting.round_points()))
            found = next((c for c in simpler if c.solves and c.fault), found)
        assert found.fault
        _, indices, left, right = found.fault
        where = examples.where(found.point, indices, [])
        if right is None:
            return say("loses-value", where=where)
        if arrays.shape(left) != arrays.shape(right) and numbers.ZERO not in (left, right):
            return say("sides-shape", left=arrays.described(left), right=arrays.described(right))
        return say("loses", where=where, **examples.told_apart(left, right))

    def gain(self, line: Node, candidates: list[Candidate]) -> Remark | None:
        def extra(found: list[Candidate]) -> Point | None:
            return next((c.point for c in found if not c.solves and not c.fault), None)

        rounded = list(self.setting.round_points())[:3]
        if point := extra(candidates):
            simpler = extra(self.candidates(line, rounded))
            return say("gains", where=examples.where(simpler or point, {}, []))
        if set(line.relations) != {"="}:
            return None
        if not isinstance(self.draw, Between):
            is_short = self.setting.points[0].compute(partial(self.has_too_few, line))
            return say("too-few", unknown=self.name) if is_short else None
        if root := self.other_root(line, self.setting.points[:3]):
            simpler = self.other_root(line, rounded)
            return say("gains", where=examples.where(simpler or root, {}, []))
        return None

    def other_root(self, line: Node, points: list[Point]) -> Point | None:
        assert isinstance(self.draw, Between)
        for point in points:
            search, key = EdgeSearch({}, budget=60), point.key(self.unknown, {})
            with numbers.precision(DIGITS, checked=False):
                probe = point.fresh()
                exact, low, high = map(probe.number, (self.solution, self.draw.low, self.draw.high))
                for fraction in FRACTIONS[:3]:
                    x = search.root(_residual(line), point, key, low + (high - low) * fraction)
                    if x is None or abs(x - exact) < Decimal("1e-5"):
                        continue
                    is_too_low = x <= low / 100 and -1 not in self.draw.beyond
                    is_too_high = x >= high and 1 not in self.draw.beyond
                    if not is_too_low and not is_too_high:
                        return probe.holding(self.unknown, x, {})
        return None

    def has_too_few(self, line: Node, point: Point) -> bool:
        """Whether there are fewer equations than entries. A sum of squares counts as enough."""
        solved, residual = self.solved(point, self.solution), _residual(line)

        def entries(node: Node) -> Iterator[numbers.Real]:
            for value in solved.each_index(partial(solved.value_of, node)):
                yield from arrays.flat(value)

        if len(list(entries(residual))) >= len(arrays.flat(solved.value_of(self.unknown))):
            return False
        with suppress(Undefined):
            return any(entries(Node("derivative", residual, self.unknown, name="∇")))
        return False

    def is_right(self, line: Node) -> bool:
        if self.start.name == "=" and not self.holds_at(line, self.solution):
            return False
        with suppress(FormulaError):
            candidates = self.candidates(line, self.setting.points)
            return all(c.solves == (not c.fault) for c in candidates)
        return False

    def holds_at(self, line: Node, solution: Node) -> bool:
        """Whether the two sides are equal there."""

        def holds(point: Point) -> bool:
            return not failure(line.parts[0], "=", line.parts[-1], self.solved(point, solution))

        with suppress(ArithmeticError, FormulaError):
            return all(point.compute(holds) for point in self.setting.points)
        return False

    def amounts_to(self, line: Node, wrong: Node) -> bool:
        points, own = self.setting.points, _residual(line)
        either_sign = _residual(wrong), negative(_residual(wrong))
        with suppress(FormulaError):
            return any(not counterexample(r, "=", own, points, len(points)) for r in either_sign)
        return False
