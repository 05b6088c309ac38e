"""The one reader of formulas, whether they are typed as code, as plain text or as LaTeX.

Where a spelling could be taken two ways, it follows one convention and notes the `fork`. A caller
can then ask for the other reading, to see whether that is what the writer meant. A fork is a
`doubt` too if writers really do mean either, as with e^-2z but not x^2y.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from logitlab.formulas import read_calculus, read_sums, shorthand
from logitlab.formulas.cursor import CLOSING, RELATIONS, TIMES, Cursor
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.functions import FOLDS, OF_A_NUMBER
from logitlab.formulas.shorthand import DOTS
from logitlab.formulas.tokens import Scanner, Token
from logitlab.formulas.tree import BLANK, ONE, E, Node, call, number, symbol

if TYPE_CHECKING:
    from logitlab.formulas.meanings import Meanings

DEEPEST, TALLEST, MOST_STEPS = 40, 100, 5000
OPENERS = (*"([{⟨⟪∂∇√…", *FOLDS, "lim", "frac", "choose", "root", "underbrace")
OPENERS += ("hat", "bar", "tilde", "begin matrix", "begin cases")

Factors = list[tuple[str, Node, int]]  # The sign before each, and the place after it.


class Reading(NamedTuple):
    """Each statement is a chain. One that carries on from the line above starts with a blank."""

    statements: tuple[Node, ...]
    forks: frozenset[str]
    doubts: tuple[tuple[str, int], ...] = ()  # Each has a name for `other_way`, and a position.


def read(text: str, meanings: "Meanings", other_way: frozenset[str] = frozenset()) -> Reading:
    reader = Reader(text, meanings, other_way)
    return Reading(tuple(reader.statements()), frozenset(reader.forks), (*reader.doubts,))


def read_expression(
    text: str, meanings: "Meanings", other_way: frozenset[str] = frozenset()
) -> Node:
    first, *others = read(text, meanings, other_way).statements
    sides = first.parts[first.name == "=" and first.parts[0] == BLANK :]
    if others or sides[1:]:
        raise FormulaError("one-expression", (others[0] if others else sides[1]).at)
    return sides[0]


class Reader(Cursor):
    def __init__(self, text: str, meanings: "Meanings", other_way: frozenset[str]) -> None:
        scanner = Scanner(text, meanings)
        super().__init__(scanner.tokens)
        self.meanings, self.other_way, self.is_numpy = meanings, other_way, scanner.is_numpy
        self.text = text
        self.forks: set[str] = set()
        self.doubts: list[tuple[str, int]] = []
        self.not_derivatives: set[int] = set()
        self.depth = self.steps = 0
        self.bar = ""

    def fork(self, name: str, is_doubtful: bool = False) -> bool:
        self.forks.add(name)
        if is_doubtful:
            self.doubts.append((f"{name}?", self.peek().at))
        return name in self.other_way or (is_doubtful and f"{name}?" in self.other_way)

    @contextmanager
    def nested(self, bar: str | None = None) -> Iterator[None]:
        outer, self.bar = self.bar, self.bar if bar is None else bar
        self.depth, self.steps = self.depth + 1, self.steps + 1
        if self.depth > 2 * DEEPEST or self.steps > MOST_STEPS:
            raise FormulaError("too-deep", self.peek().at)
        try:
            yield
        finally:
            self.depth, self.bar = self.depth - 1, outer

    # Statements

    def statements(self) -> Iterator[Node]:
        if self.peek().kind == "end":
            raise FormulaError("empty", 0)
        while self.peek().kind != "end":
            while self.take(";", "let", "→", "\\\\"):
                pass
            chain = self.chain(is_statement=True)
            if chain.height > TALLEST:
                raise FormulaError("too-deep", chain.at)
            yield chain
            if self.sees(")", "]", "}"):
                raise FormulaError("unopened", self.peek().at, text=self.peek().text)
            is_decimal = self.peek(1).kind == "number" and not self.peek(1).spaced
            if self.sees(",") and (is_decimal or not chain.name):
                raise self.surprise()
            if not self.take(",", ";", "→", "\\\\", ".") and self.peek().kind != "end":
                raise self.surprise()
            if self.peek(-1).text == "." and not self.sees(";", "\\\\"):
                raise FormulaError("unexpected", self.peek(-1).at, text=".")

    def chain(self, is_statement: bool = False) -> Node:
        at = self.peek().at
        sides = [BLANK if is_statement and self.sees(*RELATIONS) else self.expression()]
        relations = []
        if step := self.take("-=", "+="):
            change = self.expression()
            sides.append(
                Node("add", sides[0], Node("neg", change) if step.text == "-=" else change)
            )
            relations.append("←")
        while relation := self.take(*RELATIONS):
            relations.append(relation.text)
            sides.append(self.expression())
        if is_statement and relations:
            sides[0], relations[0] = self.meanings.assigned(sides[0], relations[0])
        for place, sign in enumerate(relations):
            if sign == "←" and (place or not sides[0].name.endswith("←")):
                raise FormulaError("update", sides[place].at)
        return Node("chain", *sides, name=" ".join(relations), at=at)

    def inner(self) -> Node:
        """What a bracket holds: an expression, or a condition, which is 1 where it is true."""
        chain = self.chain()
        if "≈" in chain.name or "←" in chain.name:
            raise FormulaError("one-expression", chain.parts[1].at)
        return chain if chain.name else chain.parts[0]

    def expression(self) -> Node:
        at, terms = self.peek().at, list[Node]()
        while (is_signed := self.sees("+", "-")) or not terms:
            terms.append(self.signed(self.term) if is_signed else self.term())
        terms = shorthand.without_dots("sum", terms, at) if terms[1:] else terms
        value = Node("add", *terms, at=at) if terms[1:] else terms[0]
        if self.sees("if") and not self.sees("&", ahead=-1):
            with self.nested():
                self.next()
                condition = self.inner()
                self.expect("else")
                return Node("cases", value, condition, self.expression(), BLANK, at=at)
        return value

    def signed(self, operand: Callable[[], Node]) -> Node:
        if sign := self.take("+", "-"):
            with self.nested():
                value = self.signed(operand)
            return Node("neg", value, at=sign.at) if sign.text == "-" else value
        return operand()

    # Products

    def starts_factor(self) -> bool:
        if self.sees("|", "‖"):
            return self.peek().text != self.bar
        return self.peek().kind in ("number", "name", "function") or self.sees(*OPENERS)

    def term(self) -> Node:
        return self.product(self.factors())

    def factors(self, stops: Callable[[], bool] = lambda: False) -> Factors:
        found = [("", self.factor(), self.place)]
        while not stops():
            if sign := self.take(*TIMES):
                found.append((sign.text, self.signed(self.factor), self.place))
            elif self.take("/"):
                found.append(("/", self.signed(lambda: self.one_factor("divide")), self.place))
            elif self.starts_factor():
                if (
                    self.peek().kind == self.peek(-1).kind == "number"
                    and not self.sees("^", "_", "frac", ahead=-2)
                    and not self.sees("frac", ahead=-3)
                ):
                    raise FormulaError("two-numbers", self.peek().at)
                found.append(("", self.factor(), self.place))
            else:
                break
        return found

    def clings(self, fork: str, base: Node | None, taken: Node) -> bool:
        """Whether the next factor is written as if it might belong with the one just taken."""
        token = self.peek()
        if token.spaced:
            return False
        if base is None:
            return token.kind == "name" or (self.sees("(") and fork != "root")
        if self.sees("("):
            return base == E
        if token.kind != "name" or token.text == "e":
            return False
        is_exponential = base == E or base.kind == "number"
        return is_exponential or not (taken.kind == "number" or self.sees("^", ahead=1))

    def one_factor(self, fork: str, base: Node | None = None) -> Node:
        """In a/bc, e^ab and ln ab, only one factor is taken. But ln 2x is ln(2x), as in print."""
        value = self.factor()
        is_coefficient = fork == "function" and value.kind == "number"
        if is_coefficient and self.peek().kind == "name" and not self.peek().spaced:
            if self.fork("coefficient"):
                return value
            value = Node("mul", value, self.factor(), at=value.at)
        while self.starts_factor() and not self.sees(*FOLDS):
            if not self.fork(fork, self.clings(fork, base, value)):
                break
            value = Node("mul", value, self.factor(), at=value.at)
        return value

    def product(self, factors: Factors) -> Node:
        nodes = [node for _, node, _ in factors]
        if DOTS in nodes[1:]:
            place = nodes.index(DOTS, 1)
            size, at = len(nodes) - place - 1, self.peek(-1).at
            if not 0 < size <= place:
                raise FormulaError("dots", at)
            before, last = factors[place - size : place], factors[place + 1 :]
            rest = shorthand.continued("prod", self.product(before), self.product(last), at)
            return Node("mul", self.product(factors[:place]), rest, at=at)
        value = nodes[0]
        for sign, node, _ in factors[1:]:
            if sign == "/":
                value = Node("div", value, node, at=node.at)
            else:
                sign = ".*" if sign == "*" and self.is_numpy else sign
                value = Node("mul", value, node, name=sign, at=node.at)
            if value.height > TALLEST:
                raise FormulaError("too-deep", node.at)
        return value

    def factor(self) -> Node:
        with self.nested():
            return read_calculus.derivative(self) or self.with_suffixes(self.atom())

    def with_suffixes(self, value: Node) -> Node:
        while True:
            at = self.peek().at
            if value.height > TALLEST:
                raise FormulaError("too-deep", at)
            if self.take("^"):
                value = self.raised(value, at)
            elif self.take(".T", ".transpose()", "⊤"):
                value = Node("transpose", value, at=at)
            elif self.take("'"):
                value = self.meanings.primed(value, at)
            elif self.take("!"):
                if self.sees("!"):
                    raise self.surprise()
                value = call("factorial", value, at=at)
            elif self.take(".shape[0]", ".size"):
                value = call("len", value, at=at)
            elif self.take(".shape[1]"):
                value = call("len", Node("transpose", value), at=at)
            elif self.take(".dot"):
                value = shorthand.function("dot", [value, *self.inputs()], at)
            elif method := self.take(".sum", ".mean", ".prod"):
                opening = self.next()
                value = call(method.text[1:], value, *read_sums.axis_of(self), at=at)
                self.close(opening)
            elif value.kind != "number" and (subscripts := self.subscripts()):
                if value.name == "norm" and subscripts == [number(2)]:
                    continue
                if any(subscripts[place] != BLANK for place in range(len(subscripts))):
                    value = Node("entry", value, *subscripts, at=at)
            else:
                return value

    def raised(self, base: Node, at: int) -> Node:
        size = 3 if self.sees("{") and self.sees("}", ahead=2) else 1
        mark = self.peek(size // 2)
        if mark.text == "'" or mark.text == "⊤" or self.is_transpose(base, mark, size):
            self.place += size
            if base.kind == "symbol" and not base.parts and (late := self.subscripts()):
                base = self.meanings.resolved(symbol(base.name, *late, at=base.at))
            return self.meanings.primed(base, at) if mark.text == "'" else Node("transpose", base)
        exponent = self.signed(lambda: self.exponent(base))
        if base.kind == "symbol" and not base.parts and (late := self.subscripts()):
            base = self.meanings.resolved(symbol(base.name, *late, at=base.at))
        return Node("pow", base, exponent, at=at)

    def is_transpose(self, base: Node, mark: Token, size: int) -> bool:
        if mark[:2] != ("name", "T") or "T" in self.meanings.names:
            return False
        if base == E or base.kind == "number":
            return False
        has_more = self.peek(size).kind == "name" or self.sees("(", *TIMES, ahead=size)
        return self.meanings.has_arrays or base.name.isupper() or has_more

    def exponent(self, base: Node) -> Node:
        if self.sees("{") or self.peek().kind == "number":
            is_braced, value = self.sees("{"), self.atom()
            if self.sees("^"):
                with self.nested():
                    value = self.raised(value, self.next().at)
            while not is_braced and self.starts_factor():
                if not self.fork("exponent", self.clings("exponent", base, value)):
                    break
                value = Node("mul", value, self.factor())
            return value
        if self.sees("("):
            value = self.atom()
            with self.nested():
                return self.raised(value, self.next().at) if self.sees("^") else value
        return self.one_factor("exponent", base)

    # Atoms

    def atom(self) -> Node:
        token = self.peek()
        if not self.starts_factor() and not self.sees("|", "‖"):
            raise self.surprise()
        self.next()
        if token.kind == "number":
            value = Node("number", name=token.text, at=token.at)
            if (
                self.sees("%")
                and (self.peek(1).kind in ("end", "sign"))
                and not self.sees("(", ahead=1)
            ):
                return Node("number", name=token.text + self.next().text, at=token.at)
            return value
        if token.kind == "name":
            return self.named(token)
        if token.kind == "function":
            return self.function(token)
        if token.text in CLOSING:
            return self.bracket(token)
        if token.text in FOLDS:
            return read_sums.over(self, token)
        return self.construct(token)

    def construct(self, token: Token) -> Node:
        match token.text:
            case "frac":
                return Node("div", self.argument(), self.argument(), at=token.at)
            case "choose":
                return call("binom", self.argument(), self.argument(), at=token.at)
            case "root" if self.sees("["):
                degree = self.argument()
                return Node("pow", self.argument(), Node("div", ONE, degree), at=token.at)
            case "root":
                return call("sqrt", self.argument(), at=token.at)
            case "√":
                under = self.argument() if self.sees("(", "{") else self.one_factor("root")
                return call("sqrt", under, at=token.at)
            case "hat" | "bar" | "tilde":
                opening, letter = self.take("{", "("), self.next()
                if letter.kind != "name":
                    raise FormulaError("unexpected", token.at, text=token.text)
                inside = self.subscripts() if opening else []
                if opening:
                    self.close(opening)
                return self.named(letter._replace(text=rf"\{token.text}{{{letter.text}}}"), inside)
            case "underbrace":
                return self.underbrace(token)
            case "∇":
                return read_calculus.gradient(self, token)
            case "lim":
                return read_calculus.limit(self, token)
            case "…":
                return Node("dots", at=token.at)
            case "begin matrix" | "begin cases":
                return self.grid(token)
        raise FormulaError("derivative", token.at)

    def argument(self) -> Node:
        """Of a LaTeX command: a group, or else one token."""
        with self.nested():
            if self.peek().kind == "name":
                token = self.next()
                return self.meanings.resolved(symbol(token.text, at=token.at))
            return self.atom()

    def listed(self, opening: Token) -> list[Node]:
        with self.nested(bar=opening.text if opening.text in "|‖" else ""):
            items = [self.inner()]
            while self.take(","):
                is_decimal = self.peek(-2).text == "0" and self.peek().kind == "number"
                is_input = self.peek(-4).kind == "function" or self.sees(*FOLDS, ahead=-4)
                if is_decimal and not self.peek().spaced and not is_input:
                    raise FormulaError("comma", self.peek(-1).at)
                items.append(self.inner())
        self.close(opening)
        return items

    def inputs(self) -> list[Node]:
        if not self.sees("(", "[", "{"):
            raise FormulaError("expected", self.peek().at, text="(")
        opening = self.next()
        if opening.text == "{" and self.sees("(") and self.peek(-2).text in ("max", "min"):
            items = self.inputs()
            self.close(opening)
            return items
        return self.listed(opening)

    def bracket(self, opening: Token) -> Node:
        start, items = self.place, self.listed(opening)
        if items[1:]:
            items = shorthand.without_dots("run", items, opening.at)
            if all(item.kind == "matrix" for item in items):
                items = [Node("transpose", item) for item in items]
            items = [item if item.name == "run" else Node("row", item) for item in items]
            items = [Node("matrix", *items, at=opening.at)]
        if opening.text in "([{":
            return items[0]
        is_double = opening.text == self.tokens[start].text == "|" and items[0].name == "abs"
        if is_double:
            return call("norm", *items[0].parts, at=opening.at)
        return call("abs" if opening.text in "|⟨" else "norm", *items, at=opening.at)

    def subscripts(self) -> list[Node]:
        token = self.peek()
        if token.kind == "subscripts":
            self.next()
            return [number(c) if c.isdigit() else symbol(c, at=token.at) for c in token.text]
        if self.take("_"):
            found: list[Node] = []
            for item in self.inputs():
                found += item.parts if item.kind == "mul" and not item.name else [item]
            return found
        found = []
        while size := self.square_subscripts():
            for inside in self.tokens[self.place + 1 : self.place + size : 2]:
                kind = {"number": "number", "name": "symbol"}.get(inside.kind)
                found.append(Node(kind, name=inside.text, at=inside.at) if kind else BLANK)
            self.place += size + 1
        return found

    def square_subscripts(self) -> int:
        """How far it is to the end of [i, j] or [:, j], if that comes next."""
        if not self.sees("[") or self.peek().spaced or self.peek(-1).kind == "number":
            return 0
        for size in (2, 4):
            inside = self.peek(size - 1)
            is_index = inside.kind == "name" and inside.text in self.meanings.indices | set("ijklm")
            if not (is_index or inside.text.isdigit() or self.sees(":", "None", ahead=size - 1)):
                return 0
            if not self.sees(",", ahead=size):
                return size if self.sees("]", ahead=size) else 0
        return 0

    def primes(self) -> str:
        count = 0
        while self.sees("'") or (self.sees("^") and "'" in (self.peek(1).text, self.peek(2).text)):
            if self.take("^") and not self.sees("{", "'"):
                self.place -= 1
                break
            opening = self.take("{")
            while self.take("'"):
                count += 1
            if opening:
                self.close(opening)
        if count > 4:
            raise FormulaError("too-deep", self.peek(-1).at)
        return "'" * count

    def named(self, token: Token, inside: list[Node] | None = None) -> Node:
        name, known = token.text, self.meanings
        if name == "σ" and self.is_sigmoid():
            return self.function(token._replace(text="sigmoid"))
        if name == "Δ" and self.peek().kind == "name":
            name += self.next().text
        subscripts = inside or self.subscripts()
        if known.is_closed and (case := self.case_number()):
            subscripts = [case, *(subscripts or self.subscripts())]
        if BLANK in subscripts:
            whole = known.resolved(symbol(name, at=token.at))
            is_whole = set(subscripts) == {BLANK}
            return whole if is_whole else Node("entry", whole, *subscripts, at=token.at)
        node = known.resolved(symbol(name, *subscripts, at=token.at))
        start, primes = self.place, self.primes()
        if self.sees("(") and (known.is_naming or known.may_take_inputs(node)):
            inputs = self.inputs()
            if known.is_naming or (node.name, len(inputs)) in known.parameters:
                return Node("apply", node, *inputs, name=primes, at=token.at)
            if all(known.depends(node, given) for given in inputs):
                for _ in primes:
                    node = Node("derivative", node, inputs[0], name="d", at=token.at)
                return node
        self.place = start
        return node

    def case_number(self) -> Node | None:
        """Some courses write y⁽ⁱ⁾ for yᵢ."""
        for spelt in ("^(i)", "^{(i)}"):
            if all(self.peek(ahead).text == text for ahead, text in enumerate(spelt)):
                self.place += len(spelt)
                return symbol("i", at=self.peek(-1).at)
        return None

    def is_sigmoid(self) -> bool:
        """σ is a letter only if it has a meaning, or if the line never uses it as a function."""
        if self.sees("(", "'") or (self.sees("{") and self.sees("(", ahead=1)):
            return True
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        is_called = any(a.text == "σ" and b.text in ("(", "'") for a, b in pairs)
        is_squared = self.sees("^") and (self.sees("(", ahead=2) or self.sees("(", ahead=4))
        if "σ" in self.meanings.names:
            return False
        return self.meanings.is_closed or self.meanings.has_score or is_called or is_squared

    def omits_score(self) -> bool:
        """Whether the σ just read is short for σ(z), as both are in σ(1 − σ)."""
        if not self.meanings.has_score:
            return False
        if not self.sees("(", "[", "{"):
            is_score = self.peek(self.sees("-")).text == "z"
            return not is_score and self.peek().kind != "number"
        depth, ahead, may_be_factor = 1, 1, False
        while depth and self.peek(ahead).kind != "end":
            is_sigmoid = self.peek(ahead).text in ("σ", "sigmoid")
            if is_sigmoid and not self.sees("(", "[", "{", "'", "^", ahead=ahead + 1):
                return True
            may_be_factor |= is_sigmoid or self.peek(ahead).text == "p"
            depth += self.sees(*"([{", ahead=ahead) - self.sees(*")]}", ahead=ahead)
            ahead += 1
        return may_be_factor and self.fork("sigmoid")

    def function(self, token: Token) -> Node:
        name, primes = token.text, self.primes()
        base = [self.argument()] if name == "ln" and self.take("_") else []
        power = self.signed(self.argument) if self.take("^") else None
        if power == Node("neg", ONE):
            if name != "sigmoid":
                raise FormulaError("inverse-function", token.at, text=name)
            name, power = "logit", None
        if primes and (name not in OF_A_NUMBER or base):
            raise FormulaError("prime", token.at)
        if name == "sigmoid" and self.omits_score():
            inputs = [symbol("z", at=token.at)]
        elif self.sees("(", "[", "{"):
            is_loose = (token.latex or self.peek().spaced) and not self.sees("{")
            inputs = self.inputs()
            if name == "ln" and self.sees("^") and not inputs[1:]:
                # The book's \ln(1 - p)^k is the log of a power. A programmer's log(p)**2 is not.
                is_inside = is_loose and inputs[0].kind not in ("symbol", "number")
                is_caret = self.text.startswith("^", self.peek().at) and not token.latex
                if is_inside != self.fork("log-power", is_caret and inputs[0].kind == "add"):
                    inputs = [self.with_suffixes(inputs[0])]
        elif name == "sigmoid" or not (self.starts_factor() or self.sees("-")):
            shown = "σ" if name == "sigmoid" else name
            raise FormulaError("needs-brackets", token.at, text=shown + primes)
        else:
            inputs = [self.signed(lambda: self.one_factor("function"))]
        value = shorthand.function(name + primes, inputs + base, token.at)
        return Node("pow", value, power, at=token.at) if power else value

    def underbrace(self, token: Token) -> Node:
        """Its label is ignored, unless it counts equal factors, as under p p ⋯ p."""
        opening = self.peek()
        self.expect("{")
        start, factors = self.place, [] if self.sees("-") else self.factors()
        repeated = {node for _, node, _ in factors}
        is_power = DOTS in repeated and len(repeated) == 2
        if not is_power:
            self.place = start
        value = (repeated - {DOTS}).pop() if is_power else self.expression()
        self.close(opening)
        if self.peek().kind == "subscripts":
            label = self.subscripts()[0]
            return Node("pow", value, label, at=token.at) if is_power else value
        self.expect("_")
        start, depth = self.place, 0
        while (depth := depth + self.sees("{") - self.sees("}")) and self.peek().kind != "end":
            self.next()
        self.next()
        if not is_power:
            return value
        count = [t for t in self.tokens[start : self.place] if t.kind != "name" or not t.text[1:]]
        self.tokens[start : self.place], self.place = count, start
        return Node("pow", value, self.argument(), at=token.at)

    def grid(self, token: Token) -> Node:
        kind, rows = token.text.removeprefix("begin "), []
        with self.nested(bar=""):
            while not self.take(f"end {kind}"):
                cells = [self.expression()]
                self.take(",")
                while self.take("&"):
                    if self.take("otherwise", "else"):
                        cells.append(BLANK)
                    elif self.take("if", "for") or not self.sees("&", "\\\\", f"end {kind}"):
                        cells.append(self.inner())
                self.take(",", ".")
                if not self.take("\\\\") and not self.sees(f"end {kind}"):
                    raise self.surprise()
                rows.append(cells)
        if not rows or (kind == "cases" and any(len(row) != 2 for row in rows)):
            raise FormulaError("expected", self.peek(-1).at, text="&")
        if kind == "cases":
            return Node("cases", *(cell for row in rows for cell in row), at=token.at)
        rows = [r if r[0] == DOTS else shorthand.without_dots("run", r, token.at) for r in rows]
        lines = shorthand.without_dots("run", [Node("row", *row) for row in rows], token.at)
        return Node("matrix", *lines, at=token.at)
