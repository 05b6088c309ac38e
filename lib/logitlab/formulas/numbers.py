"""Decimal arithmetic that checks its rounding, and dual numbers for exact derivatives.

Rounding can only hide something where two numbers are added, so `add` checks for it. With 80
digits, a sum that cancels more than 56 of them is exactly 0. One that cancels more than 20, or
whose terms are more than 20 digits apart, is not trusted, and the caller starts again with more.
"""

import decimal
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache

from logitlab.formulas.errors import Extreme, FormulaError, NeedsDigits, Undefined

PRECISIONS = (80, 320, 1300)
MAX_POWER, MAX_EXP, MAX_FACTORIAL = 10_000, 100_000, 1000
ZERO, ONE, TWO, HALF, INFINITY = map(Decimal, ("0", "1", "2", "0.5", "Infinity"))


class DigitLimits(threading.local):
    noise = 56  # A sum that cancels more digits than this is 0.
    trusted: float = 20  # One that loses more than this needs a higher precision.


LIMITS = DigitLimits()


@contextmanager
def precision(digits: int, checked: bool = True) -> Iterator[None]:
    before = LIMITS.noise, LIMITS.trusted
    LIMITS.noise, LIMITS.trusted = digits * 7 // 10, digits // 4 if checked else math.inf
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Underflow]
    try:
        with decimal.localcontext(decimal.Context(digits, Emin=-999999, Emax=999999, traps=traps)):
            yield
    except (decimal.Overflow, decimal.Underflow):
        raise Extreme from None
    except decimal.DecimalException:
        raise Undefined from None
    finally:
        LIMITS.noise, LIMITS.trusted = before


class Dual:
    """A dual number, value + derivative·ε. Each nested derivative has an ε with a higher `tag`."""

    __slots__ = ("derivative", "tag", "value")

    def __init__(self, tag: int, value: "Real", derivative: "Real") -> None:
        self.tag, self.value, self.derivative = tag, value, derivative


Real = Decimal | Dual


def split(a: Real, tag: int) -> tuple[Real, Real]:
    return (a.value, a.derivative) if isinstance(a, Dual) and a.tag == tag else (a, ZERO)


def tag_of(a: Real) -> int:
    return a.tag if isinstance(a, Dual) else 0


def primal(a: Real) -> Decimal:
    """The value, without its derivatives."""
    while isinstance(a, Dual):
        a = a.value
    return a


def literal(digits: str) -> Decimal:
    value = Decimal(digits)
    if len(digits.partition("e")[0].strip("0.")) > LIMITS.trusted:
        raise NeedsDigits
    return value


def add(a: Real, b: Real) -> Real:
    if not a:
        return b
    if not b:
        return a
    if isinstance(a, Decimal) and isinstance(b, Decimal):
        total, first, second = a + b, a.adjusted(), b.adjusted()
        cancelled = max(first, second) - total.adjusted()
        if not total or cancelled > LIMITS.noise:
            return ZERO
        if max(cancelled, abs(first - second)) > LIMITS.trusted:
            raise NeedsDigits
        return total
    tag = max(tag_of(a), tag_of(b))
    (a, da), (b, db) = split(a, tag), split(b, tag)
    return Dual(tag, add(a, b), add(da, db))


def negate(a: Real) -> Real:
    return Dual(a.tag, negate(a.value), negate(a.derivative)) if isinstance(a, Dual) else -a


def subtract(a: Real, b: Real) -> Real:
    return add(a, negate(b))


def multiply(a: Real, b: Real) -> Real:
    if isinstance(a, Decimal) and isinstance(b, Decimal):
        return a * b
    if not a or not b:
        return ZERO
    tag = max(tag_of(a), tag_of(b))
    (a, da), (b, db) = split(a, tag), split(b, tag)
    return Dual(tag, multiply(a, b), add(multiply(da, b), multiply(a, db)))


def divide(a: Real, b: Real) -> Real:
    if isinstance(a, Decimal) and isinstance(b, Decimal):
        if not b:
            raise Undefined
        return a / b
    tag = max(tag_of(a), tag_of(b))
    (a, da), (b, db) = split(a, tag), split(b, tag)
    ratio = divide(a, b)
    return Dual(tag, ratio, divide(subtract(da, multiply(ratio, db)), b))


def compare(a: Real, b: Real) -> int:
    """−1, 0 or 1, as a is below, equal to or above b."""
    a, b = primal(a), primal(b)
    if a == b or (abs(a.adjusted() - b.adjusted()) < 2 and not subtract(a, b)):
        return 0
    return 1 if a > b else -1


def as_whole(a: Real) -> int | None:
    if isinstance(a, Dual) or not a.is_finite():
        return None
    if a.adjusted() > 18:
        raise Extreme
    nearest = a.to_integral_value()
    return None if compare(a, nearest) else int(nearest)


def whole(a: Real) -> int:
    if (found := as_whole(a)) is None:
        raise FormulaError("whole-number")
    return found


@lru_cache(maxsize=4096)
def _cached(function: str, a: Decimal, digits: int) -> Decimal:
    return a.exp() if function == "exp" else a.ln()


def exp(a: Real) -> Real:
    if isinstance(a, Dual):
        value = exp(a.value)
        return Dual(a.tag, value, multiply(value, a.derivative))
    if abs(a) > MAX_EXP:
        if math.isfinite(LIMITS.trusted):
            raise Extreme
        return INFINITY if a > 0 else ZERO
    if a and -a.adjusted() > LIMITS.trusted:
        raise NeedsDigits
    return _cached("exp", a, decimal.getcontext().prec)


def ln(a: Real) -> Real:
    if isinstance(a, Dual):
        return Dual(a.tag, ln(a.value), divide(a.derivative, a.value))
    if a <= 0:
        raise Undefined
    return _cached("ln", a, decimal.getcontext().prec) if compare(a, ONE) else ZERO


def power(a: Real, b: Real) -> Real:
    if abs(primal(b)) > MAX_POWER:
        raise Extreme
    times = as_whole(b)
    if times == 0:
        return ONE
    if isinstance(b, Dual):
        return exp(multiply(b, ln(a)))
    if isinstance(a, Dual):
        derivative = multiply(b, power(a.value, subtract(b, ONE)))
        return Dual(a.tag, power(a.value, b), multiply(derivative, a.derivative))
    if not a:
        if b < 0:
            raise Undefined
        return ZERO
    if times is not None:
        return a**times
    return a.sqrt() if b == HALF and a > 0 else exp(multiply(b, ln(a)))


def sign(a: Real) -> Real:
    if isinstance(a, Dual) and not primal(a):
        raise Undefined
    return Decimal(compare(a, ZERO))


def larger(a: Real, b: Real) -> Real:
    side = compare(a, b)
    if not side and a is not b and (tag_of(a) or tag_of(b)):
        raise Undefined
    return a if side >= 0 else b


def factorial(a: Real) -> Real:
    count = as_whole(a)
    if count is None or count < 0:
        raise Undefined
    if count > MAX_FACTORIAL:
        raise Extreme
    return +Decimal(math.factorial(count))


def binomial(n: Real, k: Real) -> Real:
    if as_whole(n) is not None and 0 <= primal(n) < primal(k) and as_whole(k) is not None:
        return ZERO
    return divide(factorial(n), multiply(factorial(k), factorial(subtract(n, k))))


def _sine(a: Decimal) -> Decimal:
    total, term, count = ZERO, a, 1
    while total + term != total:
        total, term, count = total + term, -term * a * a / ((count + 1) * (count + 2)), count + 2
    return total


@lru_cache
def _pi(digits: int) -> Decimal:
    # Near π, x + sin x has three times as many right digits as x.
    guess = Decimal(math.pi)
    for _ in range(math.ceil(math.log(digits / 15, 3)) + 1):
        guess += _sine(guess)
    return guess


def pi() -> Decimal:
    return _pi(decimal.getcontext().prec)


def sin(a: Real) -> Real:
    if isinstance(a, Dual):
        return Dual(a.tag, sin(a.value), multiply(cos(a.value), a.derivative))
    if a.adjusted() > 9:
        raise Extreme
    if a and -a.adjusted() > LIMITS.trusted:
        raise NeedsDigits
    turns = (a / pi()).to_integral_value()
    value = _sine(primal(subtract(a, turns * pi())))
    return -value if turns % 2 else value


def cos(a: Real) -> Real:
    return sin(add(a, pi() / 2))
