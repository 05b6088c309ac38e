"""What a symbol can mean: a formula, a number, a seeded draw, an index, or an array of entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from logitlab.formulas.errors import FormulaError
from logitlab.formulas.reader import read_expression
from logitlab.formulas.tree import BLANK, Node, bold, free_symbols, symbol, unbold

Bound = float | str
Layer = Mapping[str, object]
CONSTANTS = ("e", "π", "∞")


@dataclass(frozen=True)
class Between:
    """A seeded draw between two numbers or formulas.

    `edge` is a share of the way that the first point tries. `beyond` says on which sides the
    symbol may really go further: -1 for below, 1 for above.
    """

    low: Bound
    high: Bound
    edge: float | None = None
    beyond: tuple[int, ...] = ()


@dataclass(frozen=True)
class Whole:
    """A seeded whole number. `shown` is a small value for the examples that a learner reads."""

    low: Bound
    high: Bound
    shown: int | None = None


@dataclass(frozen=True)
class OneOf:
    """If the draw only serves to build another symbol, a learner sees `shown_as` instead."""

    values: tuple[Bound, ...]
    shown_as: str = ""


@dataclass(frozen=True)
class Index:
    """A subscript letter. A line must hold for each value, unless a sum binds the letter."""

    first: Bound
    last: Bound


@dataclass(frozen=True)
class Entries:
    """A vector or matrix, laid out from its entry over one or two index letters."""

    entry: Node
    over: str


@dataclass(frozen=True)
class EntryOf:
    """One entry of an array that was given as a whole."""

    array: object
    over: str


@dataclass(frozen=True)
class Through:
    """A formula that moves only when `source` does: d/dp is then d/dz divided by dp/dz."""

    formula: str | Node
    source: str


@dataclass(frozen=True)
class Alias:
    """Another spelling of a symbol. The line is typeset with the symbol itself."""

    target: str


REAL = Between(-2, 2, beyond=(-1, 1))
POSITIVE = Between(0.2, 3, beyond=(1,))
PROBABILITY = Between(0.05, 0.95)
LABEL = OneOf((0, 1))


def one_of(*values: Bound, shown_as: str = "") -> OneOf:
    return OneOf(values, shown_as)


def shown_as(meaning: object) -> str:
    return meaning.shown_as if isinstance(meaning, OneOf) else ""


def above(threshold: Bound, up_to: Bound) -> Between:
    """Values past a threshold, one of them by a hair."""
    return Between(threshold, up_to, edge=1e-12)


def below(threshold: Bound, down_to: Bound) -> Between:
    return Between(threshold, down_to, edge=1e-12)


def entries(entry: str, over: str = "") -> Entries:
    node = read_key(entry)[0]
    return Entries(node, over or "".join(part.name for part in node.parts))


def updated(node: Node) -> Node:
    """The symbol under which the right side of `w ← …` has its meaning."""
    return symbol(node.name + "←", *node.parts, at=node.at)


@lru_cache(maxsize=1024)
def read_key(key: str) -> tuple[Node, tuple[Node, ...]]:
    """The symbol that a key defines, and its parameters if it is a function."""
    name = key.removesuffix(r"\leftarrow").removesuffix("←")
    node = read_expression(name, Meanings(is_naming=True))
    node, *parameters = node.parts if node.kind == "apply" else [node]
    if any(part.kind != "symbol" for part in [node, *parameters]):
        raise ValueError(f"Only a symbol, or a function such as f(x), can have a meaning: {key}")
    return (node if name == key else updated(node)), tuple(parameters)


class Meanings:
    """Layers of meanings, each overriding those before it.

    Two keys are not symbols: "'" names the variable of a prime, and "∇" that of a gradient.
    With `is_closed`, a symbol that has no meaning is refused. Otherwise it is a real number.
    `seen` are letters known to be symbols, and `is_naming` is for reading the keys themselves.
    With `has_score`, or where p means σ(z), a σ with no input is σ(z).
    """

    def __init__(
        self,
        *layers: Layer,
        is_closed: bool = False,
        is_naming: bool = False,
        seen: frozenset[str] = frozenset(),
        has_score: bool = False,
    ) -> None:
        self.layers, self.is_closed, self.is_naming = layers, is_closed, is_naming
        self.definitions: dict[tuple[str, int], list[tuple[Node, object]]] = {}
        self.parameters: dict[tuple[str, int], tuple[Node, ...]] = {}
        self.formulas: dict[str, Node] = {}
        merged = {key: meaning for layer in layers for key, meaning in layer.items()}
        for layer in layers:
            keyed = [(*read_key(k), meaning) for k, meaning in layer.items() if k not in ("'", "∇")]
            # Within a layer, x_{i0} overrides x_{ij} wherever it stands.
            keyed.sort(key=lambda item: sum(part.kind == "number" for part in item[0].parts))
            for node, parameters, meaning in keyed:
                self.define(node, meaning)
                if parameters:
                    self.parameters[node.name, len(parameters)] = parameters
        latest = {key: found[-1][1] for key, found in self.definitions.items()}
        self.names = {name for name, _ in latest}
        self.letters = self.names | {unbold(name) for name in self.names} | seen
        self.indices = {name for (name, _), found in latest.items() if isinstance(found, Index)}
        self.has_arrays = any(isinstance(found, Entries) for found in latest.values())
        self.has_updates = any(name.endswith("←") for name in self.names)
        chance = latest.get(("p", 0))
        chance = chance.formula if isinstance(chance, Through) else chance
        self.has_score = has_score or (isinstance(chance, str) and chance == "σ(z)")
        self.variable = read_key(str(merged["'"]))[0] if "'" in merged else None
        self.weights = read_key(str(merged["∇"]))[0] if "∇" in merged else symbol(bold("w"))

    def define(self, node: Node, meaning: object) -> None:
        layout = self.meaning(node)
        if isinstance(layout, Entries) and not isinstance(meaning, Entries | Alias):
            # An array given as a whole sets its entries, so that the two cannot disagree.
            node, meaning = layout.entry, EntryOf(meaning, layout.over)
        self.definitions.setdefault((node.name, len(node.parts)), []).append((node, meaning))

    def find(self, name: str, subscripts: tuple[object, ...]) -> tuple[Node | None, object]:
        """The key that covers a symbol with these subscripts, and its meaning."""
        for key, meaning in reversed(self.definitions.get((name, len(subscripts)), [])):
            pairs = zip(key.parts, subscripts, strict=True)
            if all(part.name == str(given) for part, given in pairs if part.kind == "number"):
                return key, meaning
        return None, None

    def meaning(self, node: Node) -> object:
        return self.find(node.name, tuple(part.name for part in node.parts))[1]

    def formula(self, text: str) -> Node:
        if text not in self.formulas:
            self.formulas[text] = read_expression(text, self)
        return self.formulas[text]

    def is_array(self, node: Node) -> bool:
        return node.kind == "symbol" and isinstance(self.meaning(node), Entries)

    def spellings(self, name: str, count: int) -> list[str]:
        """w may be 𝐰, 𝐰ⱼ may be wⱼ, Xᵢⱼ may be xᵢⱼ, and a keyboard's l may be ℓ."""
        bare = unbold(name)
        names = [name, bare, bold(bare), *["ℓ"] * (name == "l" and self.is_closed)]
        if count and bare.isupper() and self.is_array(symbol(bare)):
            names += [bare.lower(), bold(bare.lower())]
        return [found for found in names if (found, count) in self.definitions]

    def resolves(self, name: str, count: int) -> bool:
        return bool(self.spellings(name, count))

    def resolved(self, node: Node) -> Node:
        """The symbol that a spelling stands for."""
        if self.is_naming:
            return node
        names = self.spellings(node.name, len(node.parts))
        if not self.is_closed and self.has_arrays:
            names = [name for name in names if name == node.name]
        name = names[0] if names else node.name if self.has_arrays else unbold(node.name)
        key, meaning = self.find(name, tuple(part.name for part in node.parts))
        if key and isinstance(meaning, Alias):
            target, given = (
                read_key(meaning.target)[0],
                dict(zip(key.parts, node.parts, strict=True)),
            )
            return symbol(target.name, *(given.get(p, p) for p in target.parts), at=node.at)
        return symbol(name, *node.parts, at=node.at)

    def assigned(self, left: Node, relation: str) -> tuple[Node, str]:
        """The left side of a statement. In a task, a programmer's w = w − … is an update too."""
        if left.kind != "symbol" or relation not in ("=", "←"):
            return left, relation
        if left.name.endswith("←"):
            return left, "←"
        is_update = self.meaning(updated(left)) is not None
        if relation == "←" and self.is_closed and not is_update:
            return left, "="
        if relation == "←" or (self.is_closed and is_update):
            return updated(left), "←"
        return left, relation

    def may_take_inputs(self, node: Node) -> bool:
        is_function = any(name == node.name for name, _ in self.parameters)
        return is_function or (self.is_closed and isinstance(self.meaning(node), str | Through))

    def depends(self, node: Node, other: Node, depth: int = 0) -> bool:
        """Whether p(z) can only be p itself, because p's formula leads back to z."""
        meaning = self.meaning(node)
        meaning = meaning.formula if isinstance(meaning, Through) else meaning
        if other.kind != "symbol" or not isinstance(meaning, str | Node) or depth > 8:
            return False
        used = free_symbols(self.formula(meaning) if isinstance(meaning, str) else meaning)
        name = unbold(other.name)
        return any(unbold(s.name) == name or self.depends(s, other, depth + 1) for s in used)

    def primed(self, node: Node, at: int) -> Node:
        """X′ is a transpose, and (…)′ a derivative."""
        used = [found for found in free_symbols(node) if found.name not in CONSTANTS]
        if self.variable is None and any(map(self.is_array, used)):
            return Node("transpose", node, at=at)
        if parameters := self.parameters.get((node.name, 1)):
            return Node("derivative", node, *parameters, name="d", at=at)
        if self.variable or (len(set(used)) == 1 and node.kind != "symbol"):
            return Node("derivative", node, self.variable or used[0], name="d", at=at)
        raise FormulaError("prime", at)

    def ranged(self, over: Node) -> Node:
        """In a task, Σₖ wₖ runs over the weights, whichever letter is used."""
        body, letter, first, last, *conditions = over.parts
        if last != BLANK or not self.is_closed:
            return over
        for node in free_symbols(body):
            key = self.find(node.name, tuple(part.name for part in node.parts))[0]
            if key and letter in node.parts:
                index = self.meaning(key.parts[node.parts.index(letter)])
                if isinstance(index, Index) and index != self.meaning(letter):
                    first = self.formula(str(index.first)) if first == BLANK else first
                    last = self.formula(str(index.last))
                break
        return over.with_parts(body, letter, first, last, *conditions)

    def unknown(self, node: Node) -> list[Node]:
        """The symbols in a formula that have no meaning."""
        free = free_symbols(node)
        return [s for s in free if self.meaning(s) is None and (s.parts or s.name not in CONSTANTS)]
