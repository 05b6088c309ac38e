"""Works through the maths of a solution, and lists the relations in it that are false."""

import math
import re
from decimal import Decimal

TOKEN = re.compile(r"\d+\.?\d*|\\[a-z]+|w_\d|\S")
FUNCTIONS = {r"\ln": math.log, r"\sqrt": math.sqrt, r"\sigma": lambda z: 1 / (1 + math.exp(-z))}
# Until a solution gives a letter a value, any will do.
LETTERS = {"e": math.e, "p": 0.37, "n": 23, "x": 1.9, "w_0": 0.83, "w_1": 1.3}
NAME = re.compile(r"[a-zA-Z]|w_\d")


def value_of(tex, letters):
    tex = re.sub(r"\\left|\\right|\\,", "", tex).replace(r"\times", "*")
    tex = re.sub(r"\\frac\{((?:[^{}]|\{[^{}]*\})*)\}", r"{\1}/", tex)
    python, names = "", FUNCTIONS | letters
    follows_a_value = False
    for token in TOKEN.findall(tex.replace("{", "(").replace("}", ")")):
        is_value = token[0].isdigit() or token in letters
        python += "*" * (follows_a_value and (is_value or token == "(" or token in FUNCTIONS))
        python += f"names[{token!r}]" if token in names else token.replace("^", "**")
        follows_a_value = is_value or token == ")"
    return eval(python, {"names": names, "__builtins__": {}})


def false_relations(solution, known):
    """`known` has the values that a solution uses before it has found them."""
    letters, false = LETTERS | known, []
    for formula in re.findall(r"\$+([^$]+)\$+", solution.replace(r"\qquad", "$$ $$")):
        first, *rest = (side.strip(" .,") for side in re.split(r"(=|\\approx)", formula))
        if not rest:
            continue
        if NAME.fullmatch(first):
            letters[first] = value_of(rest[1], letters)
        value = letters[first] if first in letters else value_of(first, letters)
        for sign, side in zip(rest[::2], rest[1::2], strict=True):
            room = 0 if sign == "=" else 10.0 ** Decimal(side).as_tuple().exponent / 2
            if abs(value_of(side, letters) - value) > room + 1e-6 * abs(value) + 1e-12:
                false.append(formula)
    return false
