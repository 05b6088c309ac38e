"""Numbers as LaTeX, for statements and worked solutions."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import exp, isclose

from logitlab.practice.problems.rounding import Round


def num(value: float) -> str:
    """A number that ends within six decimals, written in full."""
    if not _terminates(value, 6):
        raise ValueError(f"{value} cannot be written in full. Use `equals` or `ratio`.")
    return f"{round(value, 6) + 0:f}".rstrip("0").rstrip(".") if abs(value) > 1e-9 else "0"


def term(value: float) -> str:
    """A number to follow an operator: in brackets if it is negative."""
    return f"({num(value)})" if value < 0 else num(value)


def plus(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {num(abs(value))}"


def equals(value: float) -> str:
    """An equals sign and the whole number, or "about" and three figures of it."""
    return f"= {num(value)}" if _terminates(value, 4) else rf"\approx {Decimal(f'{value:.2e}'):f}"


def ratio(value: float) -> str:
    return str(Fraction(value).limit_denominator(10_000))


def listed(values: Iterable[float]) -> str:
    """A list for a sentence, such as "$1$, $2$ and $3$"."""
    *others, last = (f"${num(value)}$" for value in values)
    return f"{', '.join(others)} and {last}"


def sigma(z: float, r: Round = float) -> float:
    """The sigmoid as it is worked on paper, in two steps."""
    return 1 / (1 + r(exp(-z)))


def _terminates(value: float, decimals: int) -> bool:
    return isclose(value, round(value, decimals), rel_tol=1e-11, abs_tol=1e-12)
