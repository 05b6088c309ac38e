"""What a symbol can mean: a formula, a number, a seeded draw, an index, or an array of entries."""

from collections import defaultdict
from typing import NamedTuple

from logitlab.formulas import meanings as shared
from tests.derivations.latex import Symbol, Unreadable, as_symbol, parse_expression, unwrap

Bound = float | str


class Between(NamedTuple):
    """A seeded draw between two numbers or formulas. `edge` is a share that is always tried."""

    low: Bound
    high: Bound
    edge: float | None = None


class OneOf(NamedTuple):
    values: tuple[Bound, ...]


class Index(NamedTuple):
    """A subscript letter. A row must hold for each value, unless a sum binds the letter."""

    first: Bound
    last: Bound


class Entries(NamedTuple):
    """A vector or matrix, laid out from its scalar entry over one or two index letters."""

    entry: Symbol
    over: str


class EntryOf(NamedTuple):
    """One entry of an array that was given as a whole."""

    array: object
    over: str


REAL = Between(-2, 2)
POSITIVE = Between(0.2, 3)
PROBABILITY = Between(0.05, 0.95)
LABEL = OneOf((0, 1))


def one_of(*values: Bound) -> OneOf:
    return OneOf(values)


def above(threshold: Bound, up_to: Bound) -> Between:
    """For solving an inequality: values past the threshold, one of them by a hair."""
    return Between(threshold, up_to, edge=1e-12)


def below(threshold: Bound, down_to: Bound) -> Between:
    return Between(threshold, down_to, edge=1e-12)


def entries(entry: str, over: str = "") -> Entries:
    symbol = as_symbol(parse_expression(entry))
    return Entries(symbol, over or "".join(symbol.subscripts))


def updated(symbol: Symbol) -> Symbol:
    """The name under which the right side of `symbol ← ...` has its meaning."""
    return Symbol(symbol.name + "←", symbol.subscripts)


def read_key(key: str) -> tuple[Symbol, list[Symbol]]:
    """The symbol that a key defines, and its parameters if it is a function."""
    if key.endswith(r"\leftarrow"):
        return updated(as_symbol(parse_expression(key.removesuffix(r"\leftarrow")))), []
    tree = unwrap(parse_expression(key))
    if tree.data == "symbol":
        return as_symbol(tree), []
    if tree.data == "term" and [part.data for part in tree.children] == ["symbol", "brackets"]:
        name, parameters = tree.children
        return as_symbol(name), [as_symbol(parameter) for parameter in parameters.children]
    raise Unreadable(f"only a symbol or a function such as f(x) can be given a meaning: {key}")


class Meanings:
    """Layers of meanings, each overriding those before it."""

    def __init__(self, *layers: dict[str, object]) -> None:
        self.definitions = defaultdict(list)
        self.parameters = {}
        for layer in layers:
            keyed = [(*read_key(key), meaning) for key, meaning in layer.items()]
            # Within a layer, x_{i0} overrides x_{ij} wherever it stands.
            keyed.sort(key=lambda item: sum(map(str.isdigit, item[0].subscripts)))
            for symbol, parameters, meaning in keyed:
                self.define(symbol, meaning)
                if parameters:
                    self.parameters[symbol.name, len(parameters)] = parameters

    def define(self, symbol: Symbol, meaning: object) -> None:
        match meaning:
            case shared.Between():
                meaning = Between(meaning.low, meaning.high, meaning.edge)
            case shared.OneOf():
                meaning = OneOf(meaning.values)
            case shared.Index():
                meaning = Index(meaning.first, meaning.last)
            case shared.Entries():
                meaning = entries(f"{meaning.entry.name}_{{{meaning.over}}}")
        layout, _ = self.find(symbol)
        if isinstance(layout, Entries) and not isinstance(meaning, Entries):
            # An array given as a whole sets its entries, so that the two cannot disagree.
            symbol, meaning = layout.entry, EntryOf(meaning, layout.over)
        self.definitions[symbol.name, len(symbol.subscripts)].append((symbol.subscripts, meaning))

    def find(self, symbol: Symbol) -> tuple[object, dict[str, str]]:
        """The symbol's meaning (None if it has none), and what its index letters stand for."""
        for pattern, meaning in reversed(self.definitions[symbol.name, len(symbol.subscripts)]):
            pairs = list(zip(pattern, symbol.subscripts, strict=True))
            if all(wanted == given for wanted, given in pairs if wanted.isdigit()):
                return meaning, {letter: given for letter, given in pairs if not letter.isdigit()}
        return None, {}

    def is_function(self, name: str, arguments: int) -> bool:
        return (name, arguments) in self.parameters
