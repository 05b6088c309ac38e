"""Reads derivatives, gradients and limits."""

from typing import TYPE_CHECKING

from logitlab.formulas.cursor import CLOSING, TIMES
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.read_sums import bound_letter
from logitlab.formulas.tokens import Token
from logitlab.formulas.tree import Node, call, number, symbol

if TYPE_CHECKING:
    from logitlab.formulas.reader import Reader


def differential(reader: "Reader") -> int:
    """The order of the d, ∂ or d² that comes next, or 0."""
    if reader.peek()[:2] not in (("name", "d"), ("sign", "∂")):
        return 0
    reader.next()
    return order_of(reader)


def order_of(reader: "Reader") -> int:
    for spelt in (["^", "{", "#", "}"], ["^", "#"], ["#"]):
        texts = [reader.peek(ahead).text for ahead in range(len(spelt))]
        if spelt == ["#" if text in ("2", "3", "4") else text for text in texts]:
            reader.place += len(spelt)
            return int(texts[spelt.index("#")])
    return 1


def derivative(reader: "Reader") -> Node | None:
    start = reader.place
    mark = next((reader.peek(a) for a in range(4) if not reader.sees(*"({", "frac", ahead=a)), None)
    if not mark or mark.text not in ("d", "∂") or start in reader.not_derivatives:
        return None
    if not (found := leibniz(reader)):
        reader.not_derivatives.add(start)
        reader.place = start
        return None
    quantity, variables = found
    node = Node(
        "derivative", quantity or operand_of(reader), *variables, name=mark.text, at=mark.at
    )
    return reader.with_suffixes(node) if quantity else node


def leibniz(reader: "Reader") -> tuple[Node | None, list[Node]] | None:
    """dJ/dw as (J, [w]), and d/dz or (d/dz) as (None, [z])."""
    outer = reader.take("(") if reader.sees("frac", ahead=1) or reader.sees("/", ahead=2) else None
    is_fraction, top = reader.take("frac"), reader.take("{", "(")
    at, order = reader.peek().at, differential(reader)
    if not order or (is_fraction and not top):
        return None

    def stops() -> bool:
        # The bracket of (∂c/∂z) holds a whole derivative, and that of (∂c)/(∂z) only its top.
        below = reader.peek(1 + reader.sees("(", "{", ahead=1)).text
        return reader.sees("/") and below in ("d", "∂") if top else not reader.starts_factor()

    quantity = None
    if reader.peek().text in ("σ", "sigmoid") and reader.sees("/", "}", ahead=1):
        reader.next()
        quantity = call("sigmoid", symbol("z", at=at), at=at)
    elif reader.starts_factor():
        quantity = reader.product(reader.factors(stops))
    if (top and not reader.take(CLOSING[top.text])) or not (is_fraction or reader.take("/")):
        return None
    bottom, variables = reader.take("{", "("), list[Node]()
    while len(variables) < order and reader.peek().text in ("d", "∂"):
        reader.next()
        if reader.peek().kind != "name" and not reader.sees("(", "{", "hat", "bar"):
            return None
        if reader.peek().kind == "name":
            token, subscripts = reader.next(), reader.subscripts()
            times = 2 if order == 2 and subscripts == [number(2)] and token.text in "zpt" else 0
            variable = symbol(token.text, *subscripts[times:], at=token.at)
            variables += [reader.meanings.resolved(variable)] * (times or 1)
        else:
            variables.append(reader.atom())
        if len(variables) < order:
            variables += variables[-1:] * (order_of(reader) - 1)
        if bottom and len(variables) < order:
            reader.take("*", "·")
    if not variables:
        return None
    is_closed = not bottom or reader.take(CLOSING[bottom.text])
    if len(variables) != order or not is_closed or any(v.kind != "symbol" for v in variables):
        raise FormulaError("derivative", at)
    if outer and (quantity or not reader.take(")")):
        return None
    return quantity, variables


def operand_of(reader: "Reader") -> Node:
    """d/dz reaches to the next + or −, or to a times sign after a bracket."""
    reader.take("of")
    start, is_bracket = reader.place, reader.sees("(", "[")
    is_square = reader.sees("[")

    def stops() -> bool:
        if not (reader.starts_factor() or reader.sees(*TIMES, "/")):
            return True
        ahead = reader.sees(*TIMES)
        texts = [reader.peek(ahead + more).text for more in range(3)]
        is_next = texts[0] in ("d", "∂") or (texts[0] == "frac" and texts[2] in ("d", "∂"))
        is_end = is_next or is_square or (is_bracket and reader.sees(*TIMES))
        is_doubtful = is_bracket and not is_end and reader.peek().kind in ("name", "function")
        return is_end != reader.fork("derivative", is_doubtful)

    if reader.peek(start - reader.place).kind == "end":
        raise reader.surprise()
    return reader.signed(lambda: reader.product(reader.factors(stops)))


def gradient(reader: "Reader", token: Token) -> Node:
    variable = reader.argument() if reader.take("_") else reader.meanings.weights
    order = order_of(reader) if reader.sees("^") else 1
    if variable.kind != "symbol":
        raise FormulaError("derivative", token.at)
    if reader.peek().kind != "name" or reader.peek().text == "σ":
        return Node("derivative", operand_of(reader), *[variable] * order, name="∇", at=token.at)
    quantity = reader.atom()
    if quantity.kind == "apply" and not quantity.name and quantity.parts[1:] != (variable,):
        # ∇J(a) is the gradient of J, taken at a.
        slope = Node("derivative", quantity.parts[0], *[variable] * order, name="∇")
        return Node("apply", slope, *quantity.parts[1:], at=token.at)
    return Node("derivative", quantity, *[variable] * order, name="∇", at=token.at)


def limit(reader: "Reader", token: Token) -> Node:
    reader.take("_")
    opening = reader.take("{", "(")
    if not opening or reader.peek().kind != "name" or not reader.sees("→", ahead=1):
        raise FormulaError("limit", token.at)
    variable, side = bound_letter(reader), ""
    reader.next()
    target = reader.signed(reader.argument)
    if reader.take("^") or reader.sees("+", "-"):
        braced, sign = reader.take("{"), reader.take("+", "-")
        if not sign or (braced and not reader.take("}")):
            raise FormulaError("limit", token.at)
        side = sign.text
    reader.close(opening)
    return Node("limit", reader.signed(reader.term), variable, target, name=side, at=token.at)
