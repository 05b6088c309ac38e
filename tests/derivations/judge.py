"""SymPy's value for a parsed formula. It takes only the seeded draws from the library.

The library differentiates with dual numbers and takes limits numerically. Here derivatives are
central differences and limits are symbolic, so that the two share no method.
"""

import operator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product

import mpmath
import numpy as np
import sympy as sp

from logitlab.formulas.meanings import Between, Entries, EntryOf, Index, OneOf, Through, Whole
from logitlab.formulas.parse import parse_formula
from logitlab.formulas.point import FreeIndex, Point
from logitlab.formulas.tree import BLANK, E, Node

DIGITS = 200
# A central difference with this step is right to 80 digits.
NUDGE = sp.Float("1e-40", DIGITS)
# Far below a likelihood such as 8e-31, and far above the error of a derivative.
RELATIVE_ERROR, ABSOLUTE_ERROR = sp.Float("1e-40"), sp.Float("1e-65")
CONSTANTS = {"e": sp.E, "π": sp.pi, "∞": sp.oo}
ORDERS = {"=": [0], "←": [0], "≠": [-1, 1], "<": [-1], ">": [1], "≤": [-1, 0], "≥": [0, 1]}


def is_array(a):
    return isinstance(a, np.ndarray)


def elementary(name):
    """On a plain number, SymPy's search for an exact form costs ten times the value."""

    @mpmath.workdps(DIGITS)
    def function(a):
        return sp.sympify(getattr(mpmath, name)(a)) if a.is_Float else getattr(sp, name)(a)

    return np.frompyfunc(function, 1, 1)


def inverse(a):
    return np.array(sp.Matrix(a).inv(method="LU"))


exp, ln = elementary("exp"), elementary("log")
FOLDS = {"sum": np.add, "mean": np.add, "prod": np.multiply, "max": sp.Max, "min": sp.Min}
FUNCTIONS = {
    "ln": ln,
    "log": lambda a, base: ln(a) / ln(base),
    "sigmoid": lambda z: 1 / (1 + exp(-z)),
    "logit": lambda p: ln(p / (1 - p)),
    "softmax": lambda z: exp(z) / exp(z).sum(axis=int(z.shape[1] > 1), keepdims=True),
    "sqrt": lambda a: a**sp.S.Half,
    "abs": abs,
    "norm": lambda a: sp.sqrt(np.sum(a * a)),
    "binom": sp.binomial,
    "inv": inverse,
    "diag": lambda *parts: np.array(sp.diag(*np.concatenate(list(map(np.ravel, parts))))),
} | {name: getattr(sp, name) for name in ("factorial", "sign", "tanh", "sin", "cos")}


def fold(name, terms):
    total = reduce(FOLDS[name], terms) if terms else {"sum": sp.S.Zero, "prod": sp.S.One}[name]
    return total / len(terms) if name == "mean" else total


def pairs(a, b):
    """Entry against entry. Only the number 0 may stand for a whole array."""
    if np.shape(a) != np.shape(b) and not any(not is_array(x) and x.is_zero for x in (a, b)):
        raise ValueError(f"one side has the shape {np.shape(a)} and the other {np.shape(b)}")
    return [(sp.N(x, DIGITS), sp.N(y, DIGITS)) for x, y in np.broadcast(a, b)]


def order(a, b):
    if not (a.is_Number and b.is_Number and a.is_extended_real and b.is_extended_real):
        raise ValueError(f"{sp.N(a, 4)} or {sp.N(b, 4)} is not a real number")
    error = RELATIVE_ERROR * max(abs(a), abs(b)) + ABSOLUTE_ERROR
    return 0 if a == b or (error.is_finite and abs(a - b) <= error) else 1 if a > b else -1


def related(a, sign, b):
    return all(order(*pair) in ORDERS[sign] for pair in pairs(a, b))


@dataclass
class Judge:
    """`held` replaces a symbol's meaning, and `moved` counts its nudges. `at` binds indices."""

    point: Point
    held: dict = field(default_factory=dict)
    moved: dict = field(default_factory=dict)
    is_exact: bool = False

    def __post_init__(self):
        self.meanings, self.known, self.nearby = self.point.meanings, {}, {}

    def value(self, given, at):
        if isinstance(given, str):
            given = parse_formula(given, self.meanings)
        if not isinstance(given, Node):
            if np.ndim(given):
                return np.frompyfunc(self.number, 1, 1)(np.reshape(given, (len(given), -1)))
            return self.number(given)
        if given.kind == "symbol":
            is_bound = given.name in at and not given.parts
            return sp.Integer(at[given.name]) if is_bound else self.look_up(self.key(given, at), at)
        if (place := (given, *at.items())) not in self.known:
            self.known[place] = self.compute(given, at)
        return self.known[place]

    def number(self, given):
        exact = sp.Rational(str(given).rstrip("%")) / (100 if str(given).endswith("%") else 1)
        return exact if self.is_exact or exact.is_Integer else sp.Float(exact, DIGITS)

    def key(self, node, at):
        def subscript(part):
            if part.kind != "symbol":
                return int(self.value(part, at))
            is_label = part.name not in at and self.meanings.meaning(part) is None
            return part.name if is_label else int(self.value(part, at))

        return node.name, tuple(map(subscript, node.parts))

    def span(self, letter, first=BLANK, last=BLANK, at=None):
        index = self.meanings.find(letter, ())[1]
        low = self.value(index.first if first == BLANK else first, at or {})
        high = self.value(index.last if last == BLANK else last, at or {})
        return range(int(low), int(high) + 1)

    def meaning(self, key):
        """With the values that the key gives to the letters of its definition."""
        pattern, meaning = self.meanings.find(*key)
        given = zip(pattern.parts if pattern else (), key[1], strict=False)
        return meaning, {p.name: n for p, n in given if p.kind == "symbol" and isinstance(n, int)}

    def laid_out(self, key, compute):
        """What `compute` gives for each entry of an array, in that array's shape."""
        meaning, own = self.meaning(key)
        spans = [self.span(letter) for letter in meaning.over]
        places = (own | dict(zip(meaning.over, place, strict=True)) for place in product(*spans))
        found = [compute(self.key(meaning.entry, place)) for place in places]
        return np.hstack(found) if is_array(found[0]) else np.reshape(found, (len(spans[0]), -1))

    def look_up(self, key, at):
        if key not in self.known:
            meaning, own = self.meaning(key)
            if isinstance(meaning, Index):
                raise FreeIndex(key[0])
            try:
                value = self.held[key] if key in self.held else self.expand(key, meaning, own)
            except FreeIndex:
                # A name such as P(yᵢ | xᵢ) takes its index from the line that it stands in.
                return self.expand(key, meaning, at | own)
            self.known[key] = value + self.moved[key] * NUDGE if key in self.moved else value
        return self.known[key]

    def expand(self, key, meaning, own):
        match meaning:
            case None if key[0] in CONSTANTS and not key[1]:
                return CONSTANTS[key[0]] if self.is_exact else CONSTANTS[key[0]].evalf(DIGITS)
            case None | Between() | Whole() | OneOf() | EntryOf(Between() | Whole() | OneOf()):
                return self.number(self.point.compute(lambda point: point.look_up(key, own)))
            case Entries():
                return self.laid_out(key, lambda entry: self.look_up(entry, own))
            case EntryOf(array, over):
                whole = self.value(array, {})
                place = [self.span(letter).index(own[letter]) for letter in over]
                return whole.item(*place) if is_array(whole) else whole
        return self.value(meaning.formula if isinstance(meaning, Through) else meaning, own)

    def holding(self, node, value, at):
        key = self.key(node, at)
        held = {key: value}
        if is_array(value):
            entries = iter(value.flat)
            self.laid_out(key, lambda entry: held.setdefault(entry, next(entries)))
            del held[key]
        moved = {key: step for key, step in self.moved.items() if key not in held}
        return replace(self, held=self.held | held, moved=moved)

    def nudged(self, key, step):
        moved = self.moved | {key: self.moved.get(key, 0) + step}
        if (place := frozenset(moved.items())) not in self.nearby:
            self.nearby[place] = replace(self, moved=moved)
            self.nearby[place].nearby = self.nearby
        return self.nearby[place]

    def slope(self, body, keys, at):
        """With respect to a vector, this is a gradient; twice, a Hessian."""
        if not keys:
            return self.value(body, at)
        key, *others = keys
        if isinstance(self.meaning(key)[0], Entries):
            return self.laid_out(key, lambda entry: self.slope(body, [entry, *others], at))
        source = key
        while source not in self.held and isinstance((found := self.meaning(source))[0], Through):
            source = self.key(parse_formula(found[0].source, self.meanings), found[1])
        ahead, behind = self.nudged(source, 1), self.nudged(source, -1)
        rise = ahead.slope(body, others, at) - behind.slope(body, others, at)
        return rise / (ahead.look_up(key, at) - behind.look_up(key, at))

    def terms(self, node, at):
        body, letter, first, last, *conditions = node.parts
        places = (at | {letter.name: n} for n in self.span(letter.name, first, last, at))
        return [self.value(body, p) for p in places if all(self.value(c, p) for c in conditions)]

    def compute(self, node, at):
        parts = node.parts
        match node.kind:
            case "number":
                return self.number(node.name)
            case "pow" if parts[0] == E:
                power = self.value(parts[1], at)
                return exp(power if self.is_exact else power * sp.Float(1, DIGITS))
            case "over":
                return fold(node.name, self.terms(node, at))
            case "derivative":
                return self.slope(parts[0], [self.key(part, at) for part in parts[1:]], at)
            case "apply":
                name = (parts[0].parts[0] if parts[0].kind == "derivative" else parts[0]).name
                inner, parameters = self, self.meanings.parameters[name, len(parts) - 1]
                for parameter, given in zip(parameters, parts[1:], strict=True):
                    if given != parameter:
                        inner = inner.holding(parameter, self.value(given, at), at)
                return inner.slope(parts[0], [self.key(parameters[0], at)] * len(node.name), at)
            case "limit":
                # Rounding would leave a remainder where a difference quotient needs 0/0.
                exact, x = replace(self, is_exact=True), sp.Dummy(real=True)
                target = exact.value(parts[2], at)
                body = exact.holding(parts[1], x, at).value(parts[0], at)
                return sp.limit(body, x, target, node.name or ("+-" if target.is_finite else "+"))
            case "entry":
                array = self.value(parts[0], at)
                for part in parts[1:]:
                    if part != BLANK:
                        is_index = part.name in self.meanings.indices
                        first = self.span(part.name).start if is_index else 0
                        array = array[[int(self.value(part, at)) - first]]
                    array = array.T
                return array.item() if array.size == 1 else array.reshape(-1, 1)
            case "matrix" | "row":
                runs = (
                    self.terms(p, at) if p.name == "run" else [self.value(p, at)] for p in parts
                )
                blocks = [np.atleast_2d(block) for run in runs for block in run]
                return np.concatenate(blocks, axis=int(node.kind == "row"))
            case "cases":
                cases = zip(parts[::2], parts[1::2], strict=True)
                return self.value(next(v for v, c in cases if c == BLANK or self.value(c, at)), at)
        return self.combine(node, *(self.value(part, at) for part in parts))

    def combine(self, node, *values):
        a, b = values[0], values[-1]
        match node.kind:
            case "mul" if is_array(a) and is_array(b) and node.name not in ("⊙", ".*"):
                if a.shape == b.shape and a.shape[1] == 1:
                    # A learner's line may multiply columns entry by entry. The book's may not.
                    if node.name in ("", "*") and self.meanings.is_strict:
                        return a * b
                    a = a.T if node.name in ("·", "@") else a
                return (a @ b).item() if len(a) == b.shape[1] == 1 else a @ b
            case "pow" if is_array(a) and a.shape[0] == a.shape[1]:
                return reduce(operator.matmul, [inverse(a) if b < 0 else a] * abs(int(b)))
            case "add":
                return fold("sum", values)
            case "mul" | "div" | "pow":
                return {"mul": np.multiply, "div": np.divide, "pow": np.power}[node.kind](a, b)
            case "neg":
                return -a
            case "transpose":
                return a.T if is_array(a) else a
            case "chain":
                return sp.Integer(all(map(related, values, node.relations, values[1:])))
        name = node.name.rstrip("'")
        if name in FOLDS:
            return fold(name, [entry for value in values for entry in np.ravel(value)])
        if primes := len(node.name) - len(name):
            x = sp.Dummy(real=True)
            return np.frompyfunc(sp.Lambda(x, FUNCTIONS[name](x).diff(x, primes)), 1, 1)(a)
        return FUNCTIONS[name](*values)
