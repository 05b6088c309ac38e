"""The value of an answer that is left as a sum to do, such as ln(7/3) or 1/(1 + e^2)."""

from logitlab.formulas import FormulaError
from logitlab.formulas.errors import Extreme, Undefined
from logitlab.formulas.meanings import Meanings
from logitlab.formulas.parse import parse
from logitlab.formulas.point import Point
from logitlab.formulas.tree import Node, free_symbols

NO_LETTERS = Meanings(is_strict=True)


def values_of(text: str) -> set[float]:
    """Two if it can be bracketed in two ways, and none if it is not a real number."""
    try:
        usual = parse(text, NO_LETTERS)
        others = [parse(text, NO_LETTERS, frozenset([name])) for name in usual.ambiguities]
        return {_value(*reading.statements) for reading in [usual, *others]}
    except (FormulaError, Undefined, Extreme):
        return set()


def _value(chain: Node, *others: Node) -> float:
    letters = {symbol.name for symbol in free_symbols(chain)} - {"e", "π"}
    if others or letters or len(chain.parts) > 1:
        raise FormulaError("one-expression")
    return float(Point(NO_LETTERS, 0).compute(lambda at: at.number(chain.parts[0])))
