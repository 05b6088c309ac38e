"""Real numbers whose rounding is watched, and their exact derivatives.

Rounding can only hide something where two numbers are added, so `add` keeps watch. With 80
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
LARGEST_POWER, LARGEST_EXP, LARGEST_FACTORIAL = 10_000, 100_000, 1000
ZERO, ONE, TWO, HALF, INFINITY = map(Decimal, ("0", "1", "2", "0.5", "Infinity"))


class Watch(threading.local):
    noise = 56
    trusted: float = 20


WATCH = Watch()


@contextmanager
def precision(digits: int, watched: bool = True) -> Iterator[None]:
    before = WATCH.noise, WATCH.trusted
    WATCH.noise, WATCH.trusted = digits * 7 // 10, digits // 4 if watched else math.inf
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Underflow]
    try:
        with decimal.localcontext(decimal.Context(digits, Emin=-999999, Emax=999999, traps=traps)):
            yield
    except (decimal.Overflow, decimal.Underflow):
        raise Extreme from None
    except decimal.DecimalException:
        raise Undefined from None
    finally:
        WATCH.noise, WATCH.trusted = before


class Dual:
    """value + slope·ε. Each derivative within another has its own ε, with a higher `tag`."""

    __slots__ = ("slope", "tag", "value")

    def __init__(self, tag: int, value: "Real", slope: "Real") -> None:
        self.tag, self.value, self.slope = tag, value, slope


Real = Decimal | Dual


def split(a: Real, tag: int) -> tuple[Real, Real]:
    return (a.value, a.slope) if isinstance(a, Dual) and a.tag == tag else (a, ZERO)


def tag_of(a: Real) -> int:
    return a.tag if isinstance(a, Dual) else 0


def plain(a: Real) -> Decimal:
    while isinstance(a, Dual):
        a = a.value
    return a


def literal(digits: str) -> Decimal:
    value = Decimal(digits)
    if len(digits.partition("e")[0].strip("0.")) > WATCH.trusted:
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
        if not total or cancelled > WATCH.noise:
            return ZERO
        if max(cancelled, abs(first - second)) > WATCH.trusted:
            raise NeedsDigits
        return total
    tag = max(tag_of(a), tag_of(b))
    (a, da), (b, db) = split(a, tag), split(b, tag)
    return Dual(tag, add(a, b), add(da, db))


def negate(a: Real) -> Real:
    return Dual(a.tag, negate(a.value), negate(a.slope)) if isinstance(a, Dual) else -a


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


def order(a: Real, b: Real) -> int:
    """−1, 0 or 1, as a is below, equal to or above b."""
    a, b = plain(a), plain(b)
    if a == b or (abs(a.adjusted() - b.adjusted()) < 2 and not subtract(a, b)):
        return 0
    return 1 if a > b else -1


def as_whole(a: Real) -> int | None:
    if isinstance(a, Dual) or not a.is_finite():
        return None
    if a.adjusted() > 18:
        raise Extreme
    nearest = a.to_integral_value()
    return None if order(a, nearest) else int(nearest)


def whole(a: Real) -> int:
    if (found := as_whole(a)) is None:
        raise FormulaError("whole-number")
    return found


@lru_cache(maxsize=4096)
def _remembered(function: str, a: Decimal, digits: int) -> Decimal:
    return a.exp() if function == "exp" else a.ln()


def exp(a: Real) -> Real:
    if isinstance(a, Dual):
        value = exp(a.value)
        return Dual(a.tag, value, multiply(value, a.slope))
    if abs(a) > LARGEST_EXP:
        if math.isfinite(WATCH.trusted):
            raise Extreme
        return INFINITY if a > 0 else ZERO
    if a and -a.adjusted() > WATCH.trusted:
        raise NeedsDigits
    return _remembered("exp", a, decimal.getcontext().prec)


def ln(a: Real) -> Real:
    if isinstance(a, Dual):
        return Dual(a.tag, ln(a.value), divide(a.slope, a.value))
    if a <= 0:
        raise Undefined
    return _remembered("ln", a, decimal.getcontext().prec) if order(a, ONE) else ZERO


def power(a: Real, b: Real) -> Real:
    if abs(plain(b)) > LARGEST_POWER:
        raise Extreme
    times = as_whole(b)
    if times == 0:
        return ONE
    if isinstance(b, Dual):
        return exp(multiply(b, ln(a)))
    if isinstance(a, Dual):
        slope = multiply(b, power(a.value, subtract(b, ONE)))
        return Dual(a.tag, power(a.value, b), multiply(slope, a.slope))
    if not a:
        if b < 0:
            raise Undefined
        return ZERO
    if times is not None:
        return a**times
    return a.sqrt() if b == HALF and a > 0 else exp(multiply(b, ln(a)))


def sign(a: Real) -> Real:
    if isinstance(a, Dual) and not plain(a):
        raise Undefined
    return Decimal(order(a, ZERO))


def larger(a: Real, b: Real) -> Real:
    side = order(a, b)
    if not side and a is not b and (tag_of(a) or tag_of(b)):
        raise Undefined
    return a if side >= 0 else b


def factorial(a: Real) -> Real:
    count = as_whole(a)
    if count is None or count < 0:
        raise Undefined
    if count > LARGEST_FACTORIAL:
        raise Extreme
    return +Decimal(math.factorial(count))


def binomial(n: Real, k: Real) -> Real:
    if as_whole(n) is not None and 0 <= plain(n) < plain(k) and as_whole(k) is not None:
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
        return Dual(a.tag, sin(a.value), multiply(cos(a.value), a.slope))
    if a.adjusted() > 9:
        raise Extreme
    if a and -a.adjusted() > WATCH.trusted:
        raise NeedsDigits
    turns = (a / pi()).to_integral_value()
    value = _sine(plain(subtract(a, turns * pi())))
    return -value if turns % 2 else value


def cos(a: Real) -> Real:
    return sin(add(a, pi() / 2))
