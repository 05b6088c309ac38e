"""Reads sums and products over an index, and where each one stops."""

from typing import TYPE_CHECKING

from logitlab.formulas import shorthand
from logitlab.formulas.cursor import RELATIONS
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.functions import FOLDS
from logitlab.formulas.tokens import Token
from logitlab.formulas.tree import BLANK, ONE, Node, call, minus, number, symbol

if TYPE_CHECKING:
    from logitlab.formulas.reader import Reader


def over(reader: "Reader", token: Token) -> Node:
    name, span = token.text, span_of(reader)
    if not span and reader.sees("(", "[", "{"):
        start = reader.place
        if name in ("max", "min"):
            return call(name, *reader.inputs(), at=token.at)
        if whole := called_over(reader, token):
            return whole
        reader.place = start
    is_call = not span and reader.sees("(", "[")
    reader.take("of")
    start, is_negative = reader.place, reader.take("-")
    factors = reader.factors()
    if not span:
        body = factors[0][1] if is_call else reader.product(factors)
        is_call = is_call and not token.latex
        letter = shorthand.unnamed_index(body, reader.meanings, reader.is_numpy)
        if not letter and is_call:
            reader.place = start
            return call(name, *reader.inputs(), at=token.at)
        if not letter:
            body = reader.product(factors)
            return call(name, Node("neg", body) if is_negative else body, at=token.at)
        span = [letter, BLANK, BLANK]
    if name != "prod" or is_call:
        while factors[1:] and not shorthand.mentions(factors[-1][1], span[0]):
            factors.pop()
        reader.place = factors[-1][2]
    body = reader.product(factors)
    if is_call and not factors[1:] and body.kind == "pow" and reader.peek(-1).text != ")":
        reader.place = start  # sum(x_i)^2 squares the sum.
        body = reader.atom()
    body = Node("neg", body) if is_negative else body
    is_followed = reader.sees("+", "-") and not is_call
    if is_followed and reader.fork("sum", runs_on(reader, span[0].name)):
        body = Node("add", body, reader.expression())
    return reader.meanings.ranged(Node("over", body, *span, name=name, at=token.at))


def runs_on(reader: "Reader", letter: str) -> bool:
    """Whether a sum's letter is still in use after its end, as in sum_i p_i - y_i."""
    for token in reader.tokens[reader.place :]:
        if token.text in FOLDS:
            break
        if token.text == letter or (token.kind == "subscripts" and letter in token.text):
            return True
    return False


def span_of(reader: "Reader") -> list[Node]:
    """The letter, its first and last values, and any conditions on it."""
    is_marked = reader.take("_", "over")
    is_opened = reader.sees("{", "(", "[")
    has_start = reader.peek(is_opened).kind == "name" and reader.sees("=", ahead=is_opened + 1)
    if not is_marked and not has_start:
        return []
    opening = reader.next() if is_opened else None
    letter, first, last, conditions = bound_letter(reader), BLANK, BLANK, []
    if reader.take("=") or (reader.take("over") and reader.peek().kind == "number"):
        first = reader.argument()
        if reader.take("…", "to", ":", ","):
            while reader.take(",", "…"):
                pass
            last = reader.expression() if opening else reader.argument()
    elif opening and reader.sees(*RELATIONS):
        reader.place -= 1
        conditions.append(reader.inner())
    if opening and not is_marked and reader.take(","):
        # In sum(i=1..n, body), the bracket stays open for the body.
        reader.place -= 1
        reader.tokens[reader.place] = opening
    elif opening:
        while reader.take(":", ","):
            conditions.append(reader.inner())
        reader.close(opening)
    if reader.take("^"):
        first, last = ONE if first == BLANK else first, reader.argument()
    return [letter, first, last, *conditions]


def bound_letter(reader: "Reader") -> Node:
    if reader.peek().kind != "name":
        raise FormulaError("which-index", reader.peek().at)
    return symbol(reader.peek().text, at=reader.next().at)


def called_over(reader: "Reader", token: Token) -> Node | None:
    """sum(… for i in range(n)), sum(…, i, 1, n) or sum(…, axis=0)."""
    opening = reader.next()
    depth, ahead = 1, 0
    while depth and not (reader.sees("for", ahead=ahead) or reader.peek(ahead).kind == "end"):
        if depth == 1 and reader.sees(",", ahead=ahead):
            break
        depth += reader.sees(*"([{", ahead=ahead) - reader.sees(*")]}", ahead=ahead)
        ahead += 1
    if not depth:
        return None
    listed = reader.take("[") if depth == 2 else None
    with reader.nested(bar=""):
        body, span = reader.expression(), [BLANK, BLANK]
        if reader.take("for"):
            letter = bound_letter(reader)
            reader.expect("in")
            reader.expect("range")
            *first, stop = reader.inputs()
            if first[1:]:
                raise FormulaError("arguments", token.at, text="range", count=len(first) + 1)
            is_next = stop.kind == "add" and stop.parts[1:] == (ONE,)
            span = [*(first or [number(0)]), stop.parts[0] if is_next else minus(stop, ONE)]
            span += [reader.inner()] if reader.take("if") else []
        elif reader.take(",") and reader.sees("axis"):
            axis = axis_of(reader)
            reader.close(opening)
            return call(token.text, body, *axis, at=token.at)
        elif reader.peek(-1).text == ",":
            listed, letter = reader.take("("), bound_letter(reader)
            if reader.take(",", "="):
                span[0] = reader.argument()
                reader.take(",", "…", "to", ":")
                span[1] = reader.expression()
        else:
            return None
    for bracket in filter(None, [listed, opening]):
        reader.close(bracket)
    return reader.meanings.ranged(Node("over", body, letter, *span, name=token.text, at=token.at))


def axis_of(reader: "Reader") -> list[Node]:
    if reader.take("axis"):
        reader.expect("=")
    return [] if reader.sees(")") else [reader.signed(reader.argument)]
