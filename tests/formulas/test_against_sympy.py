"""SymPy makes right and wrong rewrites of generated formulas, and types them in several styles."""

import random
import re

import pytest
import sympy as sp
from sympy.printing.numpy import NumPyPrinter

from logitlab.formulas import same

x, z = sp.symbols("x z", real=True)
p = sp.Symbol("p", positive=True)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
FULL_WIDTH = str.maketrans("()+-*/0123456789", "（）＋－＊／０１２３４５６７８９")
PLACES = [
    {x: sp.Rational(a, 7), z: sp.Rational(b, 11), p: sp.Rational(c, 13)}
    for a, b, c in [(3, 5, 4), (-9, 14, 11), (12, -3, 19), (-2, -17, 1)]
]


def plain(formula):
    text = re.sub(r"(?<=[\d)])\*(?=[a-z(])", "", str(formula).replace("**", "^"))
    return text.replace("log", "ln").replace("exp(", "e^(").replace("E", "e")


def unicode(formula):
    text = re.sub(r"\*\*(\d+)", lambda power: power[1].translate(RAISED), str(formula))
    return text.replace("**", "^").replace("*", "·").replace("-", "−").replace("E", "e")


STYLES = [
    lambda formula: NumPyPrinter().doprint(formula),
    lambda formula: sp.latex(formula, ln_notation=True),
    lambda formula: str(formula).replace("E", "e").translate(FULL_WIDTH),
    plain,
    unicode,
]
REWRITES = [sp.expand, sp.together, sp.factor_terms, sp.powsimp, sp.expand_log]


def generated(draws, depth):
    """A formula that is real wherever p is positive."""
    if not depth:
        return draws.choice([x, z, p, x, z, p, sp.Integer(2), sp.Rational(1, 3)])
    a, b = generated(draws, depth - 1), generated(draws, draws.randrange(depth))
    builders = [
        lambda: a + b,
        lambda: a - b,
        lambda: a * b,
        lambda: a / (1 + b**2),
        lambda: (1 - a) ** 2,
        lambda: a / (1 + sp.exp(-draws.choice([x, z]))),
        lambda: sp.log(p * (1 + a**2)),
        lambda: b * sp.sqrt(p + a**2),
    ]
    return draws.choice(builders)()


def spoiled(draws, formula):
    piece = draws.choice(sorted(set(sp.preorder_traversal(formula)) & {x, z, p}, key=str) or [x])
    near_misses = [piece * (1 + sp.Rational(1, 10**25)), piece + sp.Rational(1, 10**12), 2 * piece]
    return draws.choice([formula.xreplace({piece: draws.choice(near_misses)}), -formula])


def sympy_agrees(a, b):
    return all(abs((a - b).xreplace(place).evalf(60, chop=1e-50)) < 1e-50 for place in PLACES)


@pytest.mark.parametrize("seed", range(120))
def test_the_engine_agrees_with_sympy(seed):
    draws = random.Random(seed)
    formula = generated(draws, 3)
    right = draws.choice(REWRITES)(formula)
    if len(str(right)) > 250:  # Typed out, it would pass the limit on length.
        right = sp.factor_terms(formula)
    wrong = spoiled(draws, right)
    if len(str(wrong)) > 400:
        wrong = right + sp.Rational(1, 10**25)
    first, second = draws.choice(STYLES), STYLES[seed % len(STYLES)]
    assert same(first(formula), second(right))
    assert same(first(formula), second(wrong)) == sympy_agrees(formula, wrong)


@pytest.mark.parametrize("seed", range(40))
def test_derivatives_agree_with_sympy(seed):
    draws = random.Random(seed)
    formula, order = generated(draws, 2) * z, 1 + seed % 2
    slope, style = sp.diff(formula, z, order), STYLES[seed % len(STYLES)]
    asked = draws.choice([r"\frac{d^#}{dz^#} (@)", "∂^#/∂z^# (@)"]) if order == 2 else "d(@)/dz"
    asked = asked.replace("#", "2").replace("@", style(formula))
    assert same(asked, style(slope))
    assert not same(asked, style(slope + sp.Rational(1, 10**30)))
