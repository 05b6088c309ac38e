"""A seeded place at which every symbol has a value. Meanings are expanded only when asked for."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from decimal import Decimal
from itertools import product
from typing import TypeVar

from logitlab.formulas import arrays, numbers
from logitlab.formulas.arrays import Value
from logitlab.formulas.errors import FormulaError, NeedsDigits, ShapeError
from logitlab.formulas.evaluate import evaluate
from logitlab.formulas.latex import plain_name
from logitlab.formulas.meanings import (
    REAL,
    Between,
    Entries,
    EntryOf,
    Index,
    Meanings,
    OneOf,
    Through,
    Whole,
)
from logitlab.formulas.numbers import ONE, PRECISIONS, ZERO, Dual
from logitlab.formulas.tree import Node, symbol

Key = tuple[str, tuple[int | str, ...]]
Indices = Mapping[str, int]
Result = TypeVar("Result")
# Work is counted in operations, so that a refusal does not depend on the machine.
MOST_WORK, MOST_WORK_IN_A_TASK, HIGHEST_DERIVATIVE = 60_000, 20_000, 4
ROUND = [Decimal(text) for text in ("1", "2", "-1", "3", "-2", "0.2", "0.6", "0.8", "0.3")]


class FreeIndex(Exception):
    """An index letter that no sum binds. Whoever catches this tries each of its values."""


class Point:
    """`fixed` overrides draws, `scale` spreads them, and `is_round` makes them easy to read."""

    def __init__(
        self,
        meanings: Meanings,
        seed: int,
        fixed: Mapping[Key, Decimal] | None = None,
        scale: Decimal = ONE,
        is_round: bool = False,
        digits: int = PRECISIONS[0],
    ) -> None:
        self.meanings, self.seed, self.fixed = meanings, seed, fixed or {}
        self.scale, self.is_round, self.digits = scale, is_round, digits
        self.drawn: dict[Key, Decimal] = {}
        self.work = [0]
        self.expanding: list[Key] = []
        self.held: dict[Key, Value] = {}
        self.nudges: tuple[tuple[Key, int], ...] = ()
        self.depth = 0
        # To recognise a slip, the chain rule can be made to drop an inner −1.
        self.forgets_minus = False
        self.known: dict[object, Value] = {}
        self.nearby: dict[object, Point] = {}

    def fresh(self, fixed: Mapping[Key, Decimal] | None = None, digits: int = 0) -> "Point":
        fixed = {**self.fixed, **(fixed or {})}
        return Point(
            self.meanings, self.seed, fixed, self.scale, self.is_round, digits or self.digits
        )

    def decide(self, compute: Callable[["Point"], Result], most_digits: int = 2000) -> Result:
        """What `compute` gives here, at the first precision at which rounding can hide nothing."""
        point = self
        while True:
            point.work[0] = 0
            if len(point.known) > 5000:
                point.known, point.nearby = {}, {}
            try:
                with numbers.precision(point.digits):
                    return compute(point)
            except NeedsDigits:
                more = [digits for digits in PRECISIONS if point.digits < digits <= most_digits]
                if not more:
                    raise
                point = self.nearby.setdefault(more[0], self.fresh(digits=more[0]))

    def each_index(
        self, compute: Callable[[Indices], Result], indices: Indices | None = None
    ) -> Iterator[Result]:
        """What `compute` gives for every value of every index that it leaves free."""
        try:
            yield compute(indices or {})
        except FreeIndex as free:
            if free.args[0] in (indices or {}):
                raise FormulaError("which-index") from None
            for value in self.values_of(free.args[0]):
                yield from self.each_index(compute, {**(indices or {}), free.args[0]: value})

    def spend(self, work: int) -> None:
        self.work[0] += work << self.depth
        most = MOST_WORK_IN_A_TASK if self.meanings.is_closed else MOST_WORK
        if self.work[0] > most or self.depth > HIGHEST_DERIVATIVE:
            raise FormulaError("too-much-work")

    def branch(self) -> "Point":
        branch = copy(self)
        branch.known, branch.nearby, branch.expanding = {}, {}, []
        return branch

    def nudged(self, key: Key) -> "Point":
        """The same place, with an ε added to one symbol."""
        if key not in self.nearby:
            branch = self.nearby[key] = self.branch()
            branch.depth += 1
            branch.nudges += ((key, branch.depth),)
        return self.nearby[key]

    def holding(self, node: Node, value: Value, indices: Indices) -> "Point":
        """The same place, with one symbol set to a value instead of its meaning."""
        key = self.key(node, indices)
        layout = self.layout(key) or [[key]]
        if arrays.shape(value) != (len(layout), len(layout[0])):
            raise ShapeError("needs-array", shape=arrays.described(value))
        held = dict(zip((k for row in layout for k in row), arrays.flat(value), strict=True))
        branch = self.branch()
        branch.held = {**self.held, **held}
        branch.nudges = tuple(nudge for nudge in self.nudges if nudge[0] not in held)
        return branch

    def whole(self, given: object, indices: Indices | None = None) -> int:
        return numbers.whole(arrays.scalar(self.value_of(given, indices)))

    def values_of(self, letter: str) -> range:
        index = self.meanings.find(letter, ())[1]
        if not isinstance(index, Index):
            raise FormulaError("which-index")
        return range(self.whole(index.first), self.whole(index.last) + 1)

    def axis_of(self, letter: str, length: int) -> range:
        """If k runs from 1 to d, it picks from an axis that runs, as j does, from 0 to d."""
        indices = {name: self.meanings.find(name, ())[1] for name in sorted(self.meanings.indices)}
        ends = {name: index.last for name, index in indices.items() if isinstance(index, Index)}
        alike = [letter, *(name for name, last in ends.items() if last == ends[letter])]
        axes = [self.values_of(name) for name in alike]
        return next((axis for axis in axes if len(axis) == length), axes[0])

    def key(self, node: Node, indices: Indices) -> Key:
        """xᵢⱼ as, say, x₂₀. A subscript that has no meaning is part of the name."""
        subscripts: list[int | str] = []
        for part in node.parts:
            if part.kind == "symbol" and part.name in indices:
                subscripts.append(indices[part.name])
            elif part.kind == "symbol" and self.meanings.meaning(part) is None:
                subscripts.append(part.name)
            else:
                subscripts.append(self.whole(part, indices))
        return node.name, tuple(subscripts)

    def own_indices(self, pattern: Node | None, key: Key) -> dict[str, int]:
        pairs = zip(pattern.parts if pattern else (), key[1], strict=False)
        own = {p.name: value for p, value in pairs if p.kind == "symbol" and isinstance(value, int)}
        for letter in own.keys() & self.meanings.indices if self.meanings.is_closed else ():
            if own[letter] not in (values := self.values_of(letter)):
                text = f"{key[0]}_{''.join(map(str, key[1]))}"
                raise FormulaError("no-entry", text=text, first=values[0], last=values[-1])
        return own

    def misfit(self, node: Node, key: Key) -> FormulaError | None:
        """Why a symbol's subscript letters ask for an entry that is not there."""
        pattern = self.meanings.definitions[node.name, len(node.parts)][0][0]
        text, usual = plain_name(node), plain_name(pattern)
        if node.parts == pattern.parts[::-1] != pattern.parts:
            return FormulaError("swapped-subscripts", node.at, text=text, usual=usual)
        for typed, letter, value in zip(node.parts, pattern.parts, key[1], strict=True):
            index = self.meanings.meaning(letter)
            is_letter = typed.kind == "symbol" and typed != letter
            if is_letter and isinstance(index, Index) and value not in self.values_of(letter.name):
                slots = {"letter": letter.name, "first": index.first, "last": index.last}
                return FormulaError("wrong-subscript", node.at, text=text, usual=usual, **slots)
        return None

    def symbol_value(self, node: Node, indices: Indices) -> Value:
        key = self.key(node, indices)
        try:
            return self.look_up(key, indices)
        except FormulaError as error:
            if error.name == "no-entry" and (misfit := self.misfit(node, key)):
                raise misfit from None
            raise

    def layout(self, key: Key) -> list[list[Key]]:
        """The symbols that a vector or matrix is laid out from; none for a number."""
        pattern, meaning = self.meanings.find(*key)
        if not isinstance(meaning, Entries):
            return []
        own, ranges = self.own_indices(pattern, key), list(map(self.values_of, meaning.over))
        keys = [
            self.key(meaning.entry, own | dict(zip(meaning.over, values, strict=True)))
            for values in product(*ranges)
        ]
        width = len(keys) // len(ranges[0])
        return [keys[start : start + width] for start in range(0, len(keys), width)]

    def look_up(self, key: Key, indices: Indices) -> Value:
        if key in self.known:
            return self.known[key]
        pattern, meaning = self.meanings.find(*key)
        if isinstance(meaning, Index):
            raise FreeIndex(key[0])
        if key in self.expanding:
            raise FormulaError("circular", text=key[0])
        own = self.own_indices(pattern, key)
        borrows = False
        self.expanding.append(key)
        try:
            value = self.held[key] if key in self.held else self.expand(key, meaning, own)
        except FreeIndex:
            # A name such as P(yᵢ | xᵢ) takes its index from the line that it stands in.
            value, borrows = self.expand(key, meaning, {**indices, **own}), True
        finally:
            self.expanding.pop()
        for moved, tag in self.nudges:
            if moved == key:
                value = numbers.add(arrays.scalar(value), Dual(tag, ZERO, ONE))
        if not borrows:
            self.known[key] = value
        return value

    def expand(self, key: Key, meaning: object, own: Indices) -> Value:
        match meaning:
            case None if key == ("e", ()):
                return numbers.exp(ONE)
            case None if key == ("π", ()):
                return numbers.pi()
            case None if key == ("∞", ()):
                return numbers.INFINITY
            case None if "mathbf" in key[0] or key[0].endswith("←"):
                raise FormulaError("no-meaning", text=key[0])
            case None:
                return self.expand(key, REAL, own)
            case Between() | Whole() | OneOf():
                if key not in self.drawn:
                    self.drawn[key] = (
                        self.fixed[key] if key in self.fixed else self.draw(key, meaning)
                    )
                return self.drawn[key]
            case Entries():
                rows = self.layout(key)
                return arrays.table([arrays.scalar(self.look_up(k, own)) for k in r] for r in rows)
            case EntryOf(array, over):
                if isinstance(array, Between | Whole | OneOf):
                    return self.expand(key, array, own)
                whole = self.value_of(array)
                entry = Node("entry", symbol(key[0]), *map(symbol, over))
                return whole if whole == ZERO else self.entry(whole, entry, own)
            case Through(formula):
                return self.value_of(formula, own)
        return self.value_of(meaning, own)

    def draw(self, key: Key, meaning: Between | Whole | OneOf) -> Decimal:
        # Seeded by name, so that a value doesn't depend on the order of evaluation.
        draws = random.Random(f"{self.seed} {key}")
        if isinstance(meaning, OneOf):
            # Taking turns makes sure that every value is met.
            turn = self.seed + sum(n * 7 // 5 for n in key[1] if isinstance(n, int)) + self.is_round
            turn = turn if self.seed < 4 else draws.randrange(60)
            return self.number(meaning.values[turn % len(meaning.values)])
        low, high = self.number(meaning.low), self.number(meaning.high)
        if isinstance(meaning, Whole):
            if self.is_round and meaning.shown is not None:
                return Decimal(meaning.shown)
            return (
                (high, low)[self.seed] if self.seed < 2 else low + draws.randint(0, int(high - low))
            )
        if self.is_round:
            fitting = [v for v in ROUND if low < v < high or (v >= high and 1 in meaning.beyond)]
            fitting = [v for v in fitting if v == int(v)] or fitting
            if fitting:
                return fitting[0] if not self.drawn and not self.seed else draws.choice(fitting)
        share = Decimal(draws.randrange(1, 10**9)) / 10**9
        share = Decimal(str(meaning.edge)) if meaning.edge and not self.seed else share
        return (low + (high - low) * share) * (self.scale if meaning.beyond else ONE)

    def number(self, given: object) -> Decimal:
        return numbers.plain(arrays.scalar(self.value_of(given)))

    def entry(self, array: Value, node: Node, indices: Indices) -> Value:
        """One entry, row or column. Each index letter says where its own counting starts."""
        for part in node.parts[1:]:
            height = arrays.shape(array)[0]
            if part.kind != "blank":
                place = self.whole(part, indices)
                is_index = part.name in self.meanings.indices
                values = self.axis_of(part.name, height) if is_index else range(height)
                if len(values) != height or place not in values:
                    raise ShapeError("needs-array", shape=arrays.described(array))
                array = arrays.table([arrays.rows_of(array)[place - values.start]])
            array = arrays.transpose(array)
        if arrays.shape(array) == (1, 1):
            return arrays.scalar(array)
        return arrays.column(arrays.flat(array))

    def value_of(self, given: object, indices: Indices | None = None) -> Value:
        """Of a formula, a number, or a list or array of numbers."""
        if isinstance(given, str | Node):
            node = self.meanings.formula(given) if isinstance(given, str) else given
            return evaluate(node, self, indices or {})
        given = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(given, Sequence):
            return arrays.table(arrays.flat(self.value_of(row)) for row in given)
        return Decimal(str(given))
