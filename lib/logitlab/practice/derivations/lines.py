"""Reads one typed line, and judges it against the line above."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from logitlab.formulas.errors import FormulaError
from logitlab.formulas.latex import latex
from logitlab.formulas.meanings import read_key
from logitlab.formulas.reader import Reading
from logitlab.formulas.spelling import LONGEST
from logitlab.formulas.tree import BLANK, Node, free_symbols
from logitlab.practice.derivations.items import Stage
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.rewriting import Rewriting
from logitlab.practice.derivations.setting import Names, Setting, setting_of
from logitlab.practice.derivations.solving import Solving
from logitlab.practice.derivations.verdicts import LineVerdict, line_verdict

NEW_NAME = re.compile(r"\s*(?:[Ll]et\s+)?(\\?[^\W\d_]\w*(?:\{\w+\}|\[\w\])?)\s*:?[=＝](?!=)")
# What a programmer calls the quantity itself. Any other new name is a definition.
LABEL = re.compile(r"(grad|slope|deriv|hess|ans|result)\w*(\[\w\])?|d[A-Za-z]\w*")
MOST_NAMES, MOST_STATEMENTS = 8, 6


class Place(NamedTuple):
    """Where the learner has got to: the last right line, and the names defined so far."""

    line: Node
    names: Names = ()


@lru_cache(maxsize=32)
def mode_of(stage: Stage, names: Names) -> Rewriting | Solving:
    return (Solving if stage.unknown else Rewriting)(setting_of(stage, names))


def _split_name(text: str, setting: Setting) -> tuple[str, str]:
    """Any new name before the first =, and the text with spaces in its place."""
    found = NEW_NAME.match(text[: LONGEST + 1])
    if not found:
        return "", text
    name, rest = found[1], " " * found.end() + text[found.end() :]
    if LABEL.fullmatch(name):
        return "", rest[: found.end() - 1] + "=" + rest[found.end() :]
    try:
        setting.read(name)
    except FormulaError:
        # P is far more likely to be a slip for p than a new name.
        if name.swapcase() not in setting.meanings.letters or text.lstrip()[:3].lower() == "let":
            return name, rest
    return "", text


def _read(text: str, setting: Setting) -> tuple[str, str, Reading, str]:
    name, rest = _split_name(text, setting)
    reading = setting.read(rest)
    shown = r" \;\Rightarrow\; ".join(map(setting.latex, reading.statements))
    if len(reading.statements) > MOST_STATEMENTS:
        raise FormulaError("too-much-work", reading.statements[MOST_STATEMENTS].at)
    if name:
        try:
            shown = f"{latex(read_key(name)[0])} = {shown}"
        except ValueError:
            raise FormulaError("word", text.index(name), text=name) from None
    return name, rest, reading, shown


def unreadable(error: FormulaError, shown: str = "") -> LineVerdict:
    return line_verdict(
        "unreadable", Remark(error.name, str(error)), latex=shown, position=error.position
    )


def typeset(stage: Stage, names: Names, text: str) -> LineVerdict:
    """How a line is understood, without judging it."""
    if not text.strip():
        return line_verdict("blank")
    try:
        return line_verdict("unchecked", latex=_read(text, setting_of(stage, names))[3])
    except FormulaError as error:
        return unreadable(error)


@lru_cache(maxsize=256)
def judge_line(stage: Stage, place: Place, text: str) -> tuple[LineVerdict, Place]:
    if not text.strip():
        return line_verdict("blank"), place
    mode, shown = mode_of(stage, place.names), ""
    try:
        name, rest, reading, shown = _read(text, mode.setting)
        if any("≈" in statement.name for statement in reading.statements):
            return line_verdict("unreadable", say("needs-exact"), latex=shown), place
        if name:
            verdict, place = _define(name, reading, mode, place)
            return replace(verdict, latex=shown), place
        verdict, line = _judge(reading, mode, place.line)
        if verdict.name == "wrong" and (doubt := _doubt(rest, reading, mode, place.line)):
            verdict = line_verdict("unreadable", doubt)
    except FormulaError as error:
        return unreadable(error, shown), place
    return replace(verdict, latex=shown), place if verdict.stops else Place(line, place.names)


def _judge(reading: Reading, mode: Rewriting | Solving, line: Node) -> tuple[LineVerdict, Node]:
    verdicts = []
    for statement in reading.statements:
        verdict, line = mode.judge(statement, line)
        if verdict.stops:
            return verdict, line
        verdicts.append(verdict)
    return next((found for found in verdicts if found.name == "right"), verdicts[0]), line


def _define(
    name: str, reading: Reading, mode: Rewriting | Solving, place: Place
) -> tuple[LineVerdict, Place]:
    first, *others = reading.statements
    if others or first.name or len(place.names) >= MOST_NAMES:
        raise FormulaError("one-expression", (others[0] if others else first.parts[-1]).at)
    names, formula = (*place.names, (name, first.parts[0])), first.parts[0]
    if isinstance(mode, Rewriting) and mode.is_right(formula):
        verdict, line = mode.judge(first, place.line)
        return verdict, Place(line, names)
    return line_verdict("named", say("named", name=name)), Place(place.line, names)


def _doubt(text: str, reading: Reading, mode: Rewriting | Solving, above: Node) -> Remark | None:
    """A line is not called wrong if the fault may lie in how it was read."""

    def would_follow(other: Reading) -> bool:
        for statement in other.statements:
            if isinstance(mode, Solving):
                return (
                    statement.parts[0] != BLANK
                    and bool(statement.name)
                    and mode.is_right(statement)
                )
            sides = [s for s in statement.parts if s != BLANK and not s.name.endswith("←")]
            if not all(map(mode.is_right, sides)) and not (
                sides[1:] and all(mode.amounts_to(s, sides[0]) for s in sides[1:])
            ):
                return False
        return True

    free = {node for statement in reading.statements for node in free_symbols(statement)}
    nodes = [node for statement in reading.statements for node in statement.walk()]
    bound = {node.parts[1] for node in nodes if node.kind == "over"}
    if stray := (free & bound) - {*free_symbols(mode.start), *free_symbols(above)}:
        return say("stray-index", letter=min(node.name for node in stray))
    for forks in dict.fromkeys([*(frozenset([f]) for f in sorted(reading.forks)), reading.forks]):
        try:
            if forks and would_follow(mode.setting.read(text, forks)):
                return say("ambiguous")
        except FormulaError:
            continue
    for star in [node for node in nodes if node.kind == "mul" and node.name == ".*"][:6]:
        product = Node("mul", *star.parts, name="@")
        others = tuple(statement.replacing(star, product) for statement in reading.statements)
        if would_follow(Reading(others, frozenset())):
            return say("star")
    return None
