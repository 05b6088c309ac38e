"""Numbers as LaTeX, for statements and worked solutions."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import exp, isclose

from logitlab.practice.problems.rounding import Round


def num(value: float) -> str:
    """A number that ends within six decimals, written in full."""
    if not _ends(value, 6):
        raise ValueError(f"{value} cannot be written in full. Use `equals` or `ratio`.")
    return f"{round(value, 6) + 0:f}".rstrip("0").rstrip(".") if abs(value) > 1e-9 else "0"


def term(value: float) -> str:
    """In brackets if negative, to follow an operator."""
    return f"({num(value)})" if value < 0 else num(value)


def plus(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {num(abs(value))}"


def equals(value: float) -> str:
    """An equals sign and the whole number, or "about" and three figures of it."""
    return f"= {num(value)}" if _ends(value, 4) else rf"\approx {Decimal(f'{value:.2e}'):f}"


def ratio(value: float) -> str:
    return str(Fraction(value).limit_denominator(10_000))


def listed(values: Iterable[float]) -> str:
    """For use in a sentence: each number is in maths of its own."""
    *most, last = (f"${num(value)}$" for value in values)
    return f"{', '.join(most)} and {last}"


def sigma(z: float, r: Round = float) -> float:
    """The sigmoid as it is worked on paper, in two steps."""
    return 1 / (1 + r(exp(-z)))


def _ends(value: float, decimals: int) -> bool:
    return isclose(value, round(value, decimals), rel_tol=1e-11, abs_tol=1e-12)
