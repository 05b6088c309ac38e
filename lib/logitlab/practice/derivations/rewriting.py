"""Judges a line that should have the same value as the one above."""

from contextlib import suppress

from logitlab.formulas import arrays
from logitlab.formulas.compare import POINTS, Difference, counterexample, failure, thorough
from logitlab.formulas.errors import FormulaError, ShapeError
from logitlab.formulas.point import Point
from logitlab.formulas.tree import BLANK, Node
from logitlab.practice.derivations import examples
from logitlab.practice.derivations.forms import without
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.setting import Setting
from logitlab.practice.derivations.slips import slip_in
from logitlab.practice.derivations.verdicts import LineVerdict, line_verdict, wrong

SEARCH_BUDGET = 160


class Rewriting:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.start = setting.line(setting.stage.start).parts[-1]

    def judge(self, statement: Node, above: Node) -> tuple[LineVerdict, Node]:
        """The verdict, and the line that the next one must follow from."""
        sides, relations = list(statement.parts), statement.relations
        relations = [relation.replace("←", "=") for relation in relations]
        if sides[0] == BLANK or (sides[0].name.endswith("←") and self.is_right(sides[0])):
            sides[0] = above
        elif not relations:
            sides, relations = [above, *sides], ["="]
        is_step = sides[0] is above or self.is_right(sides[0])
        if not is_step and relations == ["="] and self.is_right(sides[1]):
            return wrong(say("left-side")), above
        current, is_equal = sides[0] if is_step else above, is_step
        for place, (relation, side) in enumerate(zip(relations, sides[1:], strict=True)):
            is_equal = is_equal and relation == "="
            before = current if is_equal else sides[place]
            is_first = is_equal and place == 0
            try:
                # Every right line equals the start, whose values are already known.
                found = self.difference(self.start if is_equal else before, relation, side)
            except ShapeError as error:
                remark = examples.misfit(error, Node("chain", side), self.setting)
                return wrong(remark, slip_in(side, before, self) if is_equal else None), above
            if found:
                remark = self.example(before, relation, side, found, is_first)
                return wrong(remark, slip_in(side, before, self) if is_equal else None), above
            current = side if is_equal else current
        if not is_step or (relations[0] != "=" and current is above):
            return line_verdict("aside", say("aside")), above
        return line_verdict("right", say("repeat" if current == above else "right")), current

    def to_do(self, line: Node) -> Remark | None:
        rules = [without("derivative"), *self.setting.stage.form]
        return next(filter(None, (rule(line) for rule in rules)), None)

    def difference(self, left: Node, relation: str, right: Node) -> Difference | None:
        points = thorough(self.setting.points, [right], SEARCH_BUDGET)
        return counterexample(left, relation, right, points, must_be_defined=POINTS)

    def example(
        self, left: Node, relation: str, right: Node, found: Difference, is_first: bool
    ) -> Remark:
        """The same failure at round numbers, if they show it."""
        for point in [*self.setting.round_points(), found.point.fresh()]:
            with suppress(ArithmeticError, FormulaError):
                simpler = point.decide(lambda at: failure(left, relation, right, at))
                if simpler and (simpler.right is None) == (found.right is None):
                    found = simpler
                    break
        where = examples.where(found.point, found.indices, [left, right])
        if found.right is None:
            is_shown = where and is_first
            remark = say("no-value", where=where, left=examples.shown(found.left))
            return remark if is_shown else say("never-a-value")
        if arrays.shape(found.left) != arrays.shape(found.right):
            shapes = {"left": arrays.described(found.left), "right": arrays.described(found.right)}
            return say("other-shape" if is_first else "sides-shape", **shapes)
        name = "numbers-differ" if not where else "differs" if is_first else "sides-differ"
        return say(name, where=where, relation=relation, **examples.apart(found.left, found.right))

    def is_right(self, line: Node) -> bool:
        return self.amounts_to(line, self.start)

    def amounts_to(self, line: Node, wrong: Node) -> bool:
        try:
            return not counterexample(wrong, "=", line, self.setting.points, must_be_defined=POINTS)
        except FormulaError:
            return False

    def is_mistake(self, line: Node, wrong: Node) -> bool:
        return self.amounts_to(line, wrong)

    def forgets_minus(self, line: Node, above: Node) -> bool:
        def agrees(point: Point) -> bool:
            careless = point.branch()
            careless.forgets_minus = True
            return all(
                point.each_index(
                    lambda at: arrays.related(
                        careless.value_of(above, at), "=", point.value_of(line, at)
                    )
                )
            )

        try:
            return all(point.decide(agrees) for point in self.setting.points)
        except (ArithmeticError, FormulaError):
            return False
