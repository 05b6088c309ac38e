"""A stage's meanings, and the points at which its lines are tried."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from logitlab.formulas import arrays
from logitlab.formulas.arrays import Array
from logitlab.formulas.compare import POINTS
from logitlab.formulas.errors import FormulaError, OutOfWork
from logitlab.formulas.latex import Shown, latex, plain_name
from logitlab.formulas.meanings import Alias, Index, Through, shown_as
from logitlab.formulas.parse import ParsedLine, parse, parse_meanings
from logitlab.formulas.point import Point
from logitlab.formulas.tree import Node
from logitlab.practice.derivations.items import Stage
from logitlab.practice.derivations.messages import listed
from logitlab.practice.derivations.verdicts import LineVerdict

Names = tuple[tuple[str, Node], ...]
ROUND_POINTS, WORK_FOR_TYPESETTING = 10, 5_000


class Judged(NamedTuple):
    verdict: LineVerdict
    line: Node  # What the next line must follow from.
    wrong_step: tuple[Node, Node] | None = None  # A wrong line and the one above, to find a slip.


class Setting:
    """A stage, with the `names` that the learner has defined, as in u = 1 + e^-z."""

    def __init__(self, stage: Stage, names: Names) -> None:
        variable = stage.meanings.get("'")
        own = {name: Through(node, str(variable)) if variable else node for name, node in names}
        self.stage, self.meanings = stage, parse_meanings(stage.meanings, own, is_strict=True)
        self.points = [Point(self.meanings, seed) for seed in range(POINTS)]
        self.finds_examples = True
        # The same lines are asked for again and again, above all the task's own.
        self.parse = lru_cache(maxsize=128)(self._parse)

    def round_points(self) -> Iterator[Point]:
        """Points at round numbers. Each is new, so that it draws only what one example needs."""
        count = ROUND_POINTS if self.finds_examples else 0
        return (Point(self.meanings, seed, is_round=True) for seed in range(count))

    def _parse(self, text: str, alternatives: frozenset[str] = frozenset()) -> ParsedLine:
        parsed = parse(text, self.meanings, alternatives, typed=True)
        for statement in parsed.statements:
            if unknown := self.meanings.unknown(statement):
                node = unknown[0]
                raise FormulaError("symbol", node.at, text=plain_name(node), known=self.symbols())
        return parsed

    def line(self, text: str) -> Node:
        """One of the task's own lines."""
        return self.parse(text).statements[-1]

    def symbols(self) -> str:
        names = []
        for found in self.meanings.definitions.values():
            # x_i0 is one of the x_ij, but z_1 and z_2 are each a symbol.
            general = [item for item in found if all(p.kind != "number" for p in item[0].parts)]
            for key, means in general[-1:] or found:
                if not (isinstance(means, Alias | Index) or shown_as(means)):
                    names.append(plain_name(key))
        names = [name for name in names if not name.isdigit() and name != "one_i"]
        return listed([f"`{name}`" for name in dict.fromkeys(names)])

    @contextmanager
    def limited(self, work: int, finds_examples: bool = True) -> Iterator[None]:
        """Raises `OutOfWork` once the points have made this many operations between them.

        Finding an example in round numbers is most of the work of a wrong line's verdict.
        """
        before = self.meanings.work_left, self.finds_examples
        self.meanings.work_left, self.finds_examples = work, finds_examples
        try:
            yield
        finally:
            self.meanings.work_left, self.finds_examples = before

    def latex(self, node: Node, shown: Shown | None = None) -> str:
        with self.limited(WORK_FOR_TYPESETTING):
            return latex(node, self.is_entrywise, shown)

    def is_entrywise(self, product: Node) -> bool:
        if not self.meanings.has_arrays or product.name in ("@", "·"):
            return False
        if not all(any(map(self.meanings.is_array, part.walk())) for part in product.parts):
            return False
        point, indices = self.points[0], dict.fromkeys(self.meanings.indices, 1)
        try:
            a, b = point.compute(lambda at: [at.value_of(part, indices) for part in product.parts])
        except (ArithmeticError, FormulaError, OutOfWork):
            return False
        is_arrays = isinstance(a, Array) and isinstance(b, Array)
        return is_arrays and arrays.is_entrywise(product.name, a, b)


@lru_cache(maxsize=32)
def setting_of(stage: Stage, names: Names) -> Setting:
    return Setting(stage, names)
