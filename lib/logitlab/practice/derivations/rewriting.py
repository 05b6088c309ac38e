"""Judges a line that should have the same value as the one above."""

from contextlib import suppress

from logitlab.formulas import arrays
from logitlab.formulas.compare import POINTS, counterexample, failure, with_edge_points
from logitlab.formulas.errors import FormulaError, ShapeError
from logitlab.formulas.tree import BLANK, Node
from logitlab.practice.derivations import examples
from logitlab.practice.derivations.forms import first_unmet
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.setting import Judged, Setting
from logitlab.practice.derivations.verdicts import line_verdict

SEARCH_BUDGET = 160


class Rewriting:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.start = setting.line(setting.stage.start).parts[-1]

    def judge(self, statement: Node, above: Node) -> Judged:
        sides = list(statement.parts)
        relations = [relation.replace("←", "=") for relation in statement.relations]
        if sides[0] == BLANK or (sides[0].name.endswith("←") and self.is_right(sides[0])):
            sides[0] = above
        elif not relations:
            sides, relations = [above, *sides], ["="]
        is_step = sides[0] is above or self.is_right(sides[0])
        if not is_step and relations == ["="] and self.is_right(sides[1]):
            return Judged(line_verdict("wrong", say("left-side")), above)
        current, is_equal = sides[0] if is_step else above, is_step
        for i, (relation, side) in enumerate(zip(relations, sides[1:], strict=True)):
            is_equal = is_equal and relation == "="
            before = current if is_equal else sides[i]
            if remark := self.fault(before, relation, side, is_equal, is_first=is_equal and i == 0):
                step = (side, before) if is_equal else None
                return Judged(line_verdict("wrong", remark), above, step)
            current = side if is_equal else current
        if not is_step or (relations[0] != "=" and current is above):
            return Judged(line_verdict("aside", say("aside")), above)
        remark = say("repeat" if current == above else "right")
        return Judged(line_verdict("right", remark), current)

    def to_do(self, line: Node) -> Remark | None:
        return first_unmet(self.setting.stage.form, line)

    def fault(
        self, left: Node, sign: str, right: Node, is_equal: bool, is_first: bool
    ) -> Remark | None:
        """Numbers that show a relation to fail, if it does. They are round ones if possible."""
        points = with_edge_points(self.setting.points, [right], SEARCH_BUDGET)
        try:
            # Every right line equals the start, whose values are already known.
            found = counterexample(self.start if is_equal else left, sign, right, points, POINTS)
        except ShapeError as error:
            return examples.shape_remark(error, Node("chain", right), self.setting)
        if not found:
            return None
        for point in [*self.setting.round_points(), found.point.fresh()]:
            with suppress(ArithmeticError, FormulaError):
                simpler = point.compute(lambda at: failure(left, sign, right, at))
                if simpler and (simpler.right is None) == (found.right is None):
                    found = simpler
                    break
        where = examples.where(found.point, found.indices, [left, right])
        if found.right is None:
            if where and is_first:
                return say("no-value", where=where, left=examples.shown(found.left))
            return say("never-a-value")
        if arrays.shape(found.left) != arrays.shape(found.right):
            shapes = {"left": arrays.described(found.left), "right": arrays.described(found.right)}
            return say("other-shape" if is_first else "sides-shape", **shapes)
        values = examples.told_apart(found.left, found.right)
        if not where:
            return say("numbers-differ", relation=sign, **values)
        name = "differs" if is_first else "sides-differ"
        return say(name, where=where, relation=sign, **values)

    def is_right(self, line: Node) -> bool:
        return self.amounts_to(line, self.start)

    def amounts_to(self, line: Node, wrong: Node) -> bool:
        with suppress(FormulaError):
            return not counterexample(wrong, "=", line, self.setting.points, must_be_defined=POINTS)
        return False
