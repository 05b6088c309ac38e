"""Judges a line that should be true for just the same values of the unknown as the one above."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from logitlab.formulas import arrays, numbers
from logitlab.formulas.arrays import Array, Value
from logitlab.formulas.compare import Difference, counterexample, failure
from logitlab.formulas.edges import DIGITS, Search
from logitlab.formulas.errors import Extreme, FormulaError, ShapeError, Undefined
from logitlab.formulas.latex import plain_name
from logitlab.formulas.meanings import Between
from logitlab.formulas.point import Point
from logitlab.formulas.tree import BLANK, Node, minus, negative
from logitlab.practice.derivations import examples
from logitlab.practice.derivations.forms import quantities, without
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.setting import Setting
from logitlab.practice.derivations.slips import slip_in
from logitlab.practice.derivations.verdicts import LineVerdict, line_verdict, wrong

SHARES = [Decimal(text) for text in ("0.5", "0.05", "0.95", "0.25", "0.75")]
HAIR = Decimal("1e-15")


class Trial(NamedTuple):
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


def _gap(line: Node) -> Node:
    return minus(line.parts[0], line.parts[-1])


class Solving:
    def __init__(self, setting: Setting) -> None:
        self.setting, stage = setting, setting.stage
        self.start = setting.line(stage.start)
        self.unknown = setting.line(stage.unknown).parts[0]
        self.solution = setting.line(stage.route[-1].line).parts[-1]
        self.name = plain_name(self.unknown)
        self.draw = setting.meanings.meaning(self.unknown)

    def judge(self, statement: Node, above: Node) -> tuple[LineVerdict, Node]:
        """The verdict, and the line that the next one must follow from."""
        if not statement.name:
            needs = "needs-equation" if self.start.name == "=" else "needs-inequality"
            return line_verdict("unreadable", say(needs, unknown=self.name)), above
        line = statement
        if line.parts[0] == BLANK:
            name = " ".join(line.relations[1:] if line.relations[0] == "=" else line.relations)
            name = f"{above.name} {name}".strip() if line.relations[0] == "=" else name
            line = Node("chain", above.parts[0], *line.parts[1:], name=name)
        links = [relation for relation in line.relations if relation != "="]
        current = Node("chain", line.parts[0], line.parts[-1], name=(links or ["="])[0])
        try:
            trials = self.trials(line, self.setting.points)
        except ShapeError as error:
            remark = examples.misfit(error, line, self.setting)
            return wrong(remark, slip_in(current, above, self)), above
        if lost := [trial for trial in trials if trial.solves and trial.fault]:
            return wrong(self.loss(line, lost[0]), slip_in(current, above, self)), above
        if not any(trial.fault and trial.fault.right is not None for trial in trials):
            return line_verdict("aside", say("always-true", unknown=self.name)), above
        if gain := self.gain(line, trials):
            return line_verdict("gains", gain), above
        if links[1:]:  # In 1 ≥ p ≥ t, one link says it all.
            pairs = zip(line.parts, line.relations, line.parts[1:], strict=False)
            each = (Node("chain", left, right, name=sign) for left, sign, right in pairs)
            current = next(filter(self.is_right, each), current)
        return line_verdict("right", say("repeat" if current == above else "right")), current

    def to_do(self, line: Node) -> Remark | None:
        answer = line.parts[line.parts[0] == self.unknown]
        if self.unknown not in line.parts or self.unknown in quantities(answer):
            return say("isolate", unknown=self.name)
        rules = [without("derivative"), *self.setting.stage.form]
        return next(filter(None, (rule(answer) for rule in rules)), None)

    def at(self, point: Point, solution: Node) -> Point:
        if solution not in point.nearby:
            point.nearby[solution] = point.holding(self.unknown, point.value_of(solution), {})
        return point.nearby[solution]

    def places(self, point: Point) -> Iterator[Point]:
        """The solution, and other values of the unknown, some of them a hair away from it."""
        values: list[Value] = []
        if isinstance(self.draw, Between):
            low, high = point.number(self.draw.low), point.number(self.draw.high)
            exact = point.number(self.solution)
            values += [round(low + (high - low) * share, 1) for share in SHARES]
            values = [
                value
                for value in values
                if not isinstance(value, Array) and low < numbers.plain(value) < high
            ]
            values += [] if self.start.name == "=" else [exact + HAIR, exact - HAIR]
        others = [point.holding(self.unknown, value, {}) for value in values]
        solved = [self.at(point, self.solution)]
        yield from (solved + others if self.start.name == "=" else others + solved)
        if not point.is_round:
            yield point

    def trials(self, line: Node, points: list[Point]) -> list[Trial]:
        def at_one(point: Point) -> list[Trial]:
            places = self.places(point)
            return [Trial(at, not _fault(self.start, at), _fault(line, at)) for at in places]

        found: list[Trial] = []
        for point in points:
            with suppress(Undefined):
                try:
                    found += point.decide(at_one, numbers.PRECISIONS[1])
                except Extreme:
                    raise FormulaError("too-extreme") from None
            if any(trial.solves and trial.fault for trial in found):
                break
        return found

    def loss(self, line: Node, found: Trial) -> Remark:
        with suppress(FormulaError):
            simpler = self.trials(line, list(self.setting.round_points()))
            found = next((trial for trial in simpler if trial.solves and trial.fault), found)
        assert found.fault
        _, indices, left, right = found.fault
        where = examples.where(found.point, indices, [])
        if right is None:
            return say("loses-value", where=where)
        if arrays.shape(left) != arrays.shape(right) and numbers.ZERO not in (left, right):
            return say("sides-shape", left=arrays.described(left), right=arrays.described(right))
        return say("loses", where=where, **examples.apart(left, right))

    def gain(self, line: Node, trials: list[Trial]) -> Remark | None:
        def extra(found: list[Trial]) -> Point | None:
            return next((t.point for t in found if not t.solves and not t.fault), None)

        rounded = list(self.setting.round_points())[:3]
        if point := extra(trials):
            return say(
                "gains", where=examples.where(extra(self.trials(line, rounded)) or point, {}, [])
            )
        if set(line.relations) != {"="}:
            return None
        if not isinstance(self.draw, Between):
            is_short = self.setting.points[0].decide(partial(self.has_too_few, line))
            return say("too-few", unknown=self.name) if is_short else None
        for point in filter(None, map(partial(self.other_root, line), self.setting.points[:3])):
            point = next(filter(None, map(partial(self.other_root, line), rounded)), point)
            return say("gains", where=examples.where(point, {}, []))
        return None

    def other_root(self, line: Node, point: Point) -> Point | None:
        assert isinstance(self.draw, Between)
        search, key = Search({}, budget=60), point.key(self.unknown, {})
        with numbers.precision(DIGITS, watched=False):
            probe = point.fresh()
            exact, low, high = map(probe.number, (self.solution, self.draw.low, self.draw.high))
            for share in SHARES[:3]:
                x = search.root(_gap(line), point, key, low + (high - low) * share)
                if x is None or abs(x - exact) < Decimal("1e-5"):
                    continue
                if (x > low / 100 or -1 in self.draw.beyond) and (
                    x < high or 1 in self.draw.beyond
                ):
                    return probe.holding(self.unknown, x, {})
        return None

    def has_too_few(self, line: Node, point: Point) -> bool:
        """Fewer equations than entries, and not by the trick of a sum of squares."""
        solved, gap = self.at(point, self.solution), _gap(line)
        gaps = list(solved.each_index(partial(solved.value_of, gap)))
        if sum(len(arrays.flat(g)) for g in gaps) >= len(
            arrays.flat(solved.value_of(self.unknown))
        ):
            return False
        slope = Node("derivative", gap, self.unknown, name="∇")
        try:
            return any(
                any(arrays.flat(s)) for s in solved.each_index(partial(solved.value_of, slope))
            )
        except Undefined:
            return False

    def is_right(self, line: Node) -> bool:
        try:
            if self.start.name == "=" and not self.holds_at(line, self.solution):
                return False
            trials = self.trials(line, self.setting.points)
        except FormulaError:
            return False
        return all(trial.solves == (not trial.fault) for trial in trials)

    def holds_at(self, line: Node, solution: Node) -> bool:
        """Whether the two sides are equal there."""

        def holds(point: Point) -> bool:
            return not failure(line.parts[0], "=", line.parts[-1], self.at(point, solution))

        try:
            return all(point.decide(holds) for point in self.setting.points)
        except (ArithmeticError, FormulaError):
            return False

    def is_mistake(self, line: Node, wrong: Node) -> bool:
        return self.holds_at(line, wrong) and not self.holds_at(line, self.solution)

    def amounts_to(self, line: Node, wrong: Node) -> bool:
        points, gaps = self.setting.points, (_gap(wrong), negative(_gap(wrong)))
        try:
            return any(
                not counterexample(gap, "=", _gap(line), points, len(points)) for gap in gaps
            )
        except FormulaError:
            return False

    def forgets_minus(self, line: Node, above: Node) -> bool:
        # In an equation the result is the same as for any other lost sign.
        return False
