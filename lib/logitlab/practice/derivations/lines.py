"""Parses typed lines, and judges each against the line above."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from logitlab.formulas.errors import FormulaError, OutOfWork
from logitlab.formulas.latex import latex, plain_name
from logitlab.formulas.parse import ParsedLine, parse_key
from logitlab.formulas.tree import BLANK, Node
from logitlab.practice.derivations.doubts import doubts
from logitlab.practice.derivations.items import Stage
from logitlab.practice.derivations.messages import Remark, say
from logitlab.practice.derivations.names import NewName, new_name
from logitlab.practice.derivations.rewriting import Rewriting
from logitlab.practice.derivations.setting import Judged, Names, Setting, setting_of
from logitlab.practice.derivations.slips import Mode, slip_in
from logitlab.practice.derivations.solving import Solving
from logitlab.practice.derivations.verdicts import LineVerdict, line_verdict

MAX_LINES, MAX_NAMES, MAX_STATEMENTS, MAX_READINGS = 60, 8, 20, 16
# In operations: for whether a line follows, and then for naming its slip.
WORK_FOR_A_VERDICT, WORK_FOR_A_SLIP = 40_000, 12_000


class StageState(NamedTuple):
    """The last right line, the names defined so far, and the end of an aside just above."""

    line: Node
    names: Names = ()
    aside: Node | None = None


@lru_cache(maxsize=32)
def mode_of(stage: Stage, names: Names) -> Mode:
    setting = setting_of(stage, names)
    return Solving(setting) if stage.unknown else Rewriting(setting)


def to_do(stage: Stage, state: StageState) -> Remark | None:
    """What is still to do. The learner's own names count as the formulas that they stand for."""
    mode, expanded = mode_of(stage, state.names), state.line
    for name, formula in reversed(state.names):
        if len(list(islice(expanded.walk(), 1000))) < 1000:  # Each name can double the size.
            expanded = expanded.replacing(parse_key(name)[0], formula)
    return mode.to_do(expanded) and mode.to_do(state.line)


def _typeset(text: str, name: NewName | None, setting: Setting) -> str:
    if name and name.usual == name.name:
        name = None
    parsed = setting.parse(name.rest if name else text)
    if len(parsed.statements) > MAX_STATEMENTS:
        raise FormulaError("too-many-steps", parsed.statements[MAX_STATEMENTS].at)
    if not name:
        return _latex(parsed, setting)
    try:
        return f"{latex(parse_key(name.name)[0])} = {_latex(parsed, setting)}"
    except ValueError:
        raise FormulaError("word", text.index(name.name), text=name.name) from None


def _latex(parsed: ParsedLine, setting: Setting) -> str:
    shown = ""
    for statement in parsed.statements:
        is_new = shown and statement.parts[0] != BLANK
        shown += r" \;\Rightarrow\; " if is_new else " "
        shown += setting.latex(statement, parsed.shown)
    return shown.strip()


def unreadable(error: FormulaError, shown: str = "") -> LineVerdict:
    remark = Remark(error.name, str(error))
    return line_verdict("unreadable", remark, latex=shown, position=error.position)


def typeset(stage: Stage, names: Names, text: str) -> LineVerdict:
    """How a line is understood, without judging it."""
    if not text.strip():
        return line_verdict("blank")
    try:
        setting = setting_of(stage, names)
        return line_verdict("unchecked", latex=_typeset(text, new_name(text, setting), setting))
    except FormulaError as error:
        return unreadable(error)


def follow(
    stage: Stage, lines: Sequence[str], state: StageState, deadline: float = math.inf
) -> tuple[list[LineVerdict], StageState]:
    """The verdicts as far as the first line that stops the judge, and the state reached."""
    verdicts: list[LineVerdict] = []
    for count, text in enumerate(lines):
        if time.monotonic() > deadline:
            raise TimeoutError
        if count == MAX_LINES:
            verdicts.append(line_verdict("unreadable", say("too-many-lines", limit=count)))
            break
        verdict, state = judge_line(stage, state, text)
        verdicts.append(verdict)
        if verdict.stops:
            break
    return verdicts, state


@lru_cache(maxsize=256)
def judge_line(stage: Stage, state: StageState, text: str) -> tuple[LineVerdict, StageState]:
    if not text.strip():
        return line_verdict("blank"), state
    mode, shown = mode_of(stage, state.names), ""
    try:
        name = new_name(text, mode.setting)
        shown = _typeset(text, name, mode.setting)
        verdict, after = _judge_named(name, mode, state) if name else _judge(text, mode, state)
    except FormulaError as error:
        return unreadable(error, shown), state
    except OutOfWork:
        return unreadable(FormulaError("too-much-work"), shown), state
    return replace(
        verdict, latex=shown if name else verdict.latex or shown
    ), state if verdict.stops else after


def _judge(text: str, mode: Mode, state: StageState) -> tuple[LineVerdict, StageState]:
    """The verdict under the reading that makes most of the line, or else under the usual one."""
    setting, parsed = mode.setting, mode.setting.parse(text)
    if any("≈" in statement.name for statement in parsed.statements):
        return line_verdict("unreadable", say("needs-exact")), state
    with setting.limited(WORK_FOR_A_VERDICT):
        judged, after = _follows(parsed, mode, state)
    best = judged.verdict, after
    with setting.limited(WORK_FOR_A_VERDICT, finds_examples=False):
        for reading in _other_readings(parsed):
            if best[0].name == "right":
                break
            with suppress(FormulaError):
                other, after = _follows(reread := setting.parse(text, reading), mode, state)
                if other.verdict.name == "right" or (best[0].stops and not other.verdict.stops):
                    verdict = _with_reading(other.verdict, reading)
                    best = replace(verdict, latex=_latex(reread, setting)), after
    if not best[0].stops:
        return best
    verdict = judged.verdict
    with suppress(OutOfWork), setting.limited(WORK_FOR_A_SLIP):
        if judged.wrong_step and (slip := slip_in(*judged.wrong_step, mode)):
            verdict = verdict.adding(slip.message)
            verdict = replace(verdict, slip=slip.name, misconception=slip.misconception)
    if verdict.name == "wrong":
        with setting.limited(WORK_FOR_A_VERDICT):
            doubt = next(doubts(verdict, text, parsed, mode, state.line), None)
        if doubt:
            slip_name = verdict.slip if doubt.name == verdict.reason else None
            verdict = line_verdict("unreadable", doubt, slip=slip_name)
    return verdict, state


def _other_readings(parsed: ParsedLine) -> Iterator[frozenset[str]]:
    """Each combination of the other meanings that the line's symbols could have."""
    options = [["", *others] for others in parsed.choices.values()]
    readings = [frozenset(filter(None, one)) for one in islice(product(*options), 1, 200)]
    return iter(sorted(readings, key=len)[:MAX_READINGS])


def _with_reading(verdict: LineVerdict, reading: frozenset[str]) -> LineVerdict:
    for theirs, _, ours in sorted(choice.partition("=") for choice in reading):
        if len(theirs) == 1:
            verdict = verdict.adding(say("read-as", theirs=theirs, ours=ours).message)
    return verdict


def _follows(parsed: ParsedLine, mode: Mode, state: StageState) -> tuple[Judged, StageState]:
    """Judges each statement in turn. The line is a step if any of them is."""
    found = []
    for statement in parsed.statements:
        judged = _statement(statement, mode, state)
        if judged.verdict.stops:
            return judged, state
        aside = statement.parts[-1] if judged.verdict.name == "aside" else None
        state = StageState(judged.line, state.names, aside)
        found.append(judged)
    return next((one for one in found if one.verdict.name == "right"), found[0]), state


def _statement(statement: Node, mode: Mode, state: StageState) -> Judged:
    try:
        judged = mode.judge(statement, state.line)
        if judged.verdict.stops and state.aside and statement.parts[0] == BLANK:
            # After an aside, a line that starts with = may carry that on.
            carried_on = mode.judge(
                statement.with_parts(state.aside, *statement.parts[1:]), state.line
            )
            return judged if carried_on.verdict.stops else carried_on
    except FormulaError as error:
        return Judged(unreadable(error), state.line)
    return judged


def _judge_named(name: NewName, mode: Mode, state: StageState) -> tuple[LineVerdict, StageState]:
    """A line that starts with a new name is about what that usually means, or else defines it."""
    setting, remark = mode.setting, say("named", name=name.name)
    if name.usual:
        text = f"{name.usual} = {name.rest.lstrip()}"
        verdict, after = _judge(text, mode, state)
        left, parsed = setting.parse(name.usual).statements[0].parts[0], setting.parse(name.rest)
        is_formula = len(parsed.statements) == 1 and not parsed.statements[0].name
        is_answer = isinstance(mode, Rewriting) and (left.name.endswith("←") or mode.is_right(left))
        is_spelling = name.usual == name.name
        if not is_formula or (is_answer if verdict.stops else is_spelling):
            return verdict, after
        if not verdict.stops:
            state = after
        else:
            ours = plain_name(left) if left.kind == "symbol" else name.usual
            remark = say("new-name", name=name.name, ours=ours)
    first, *others = setting.parse(name.rest).statements
    if others or first.name or len(state.names) >= MAX_NAMES:
        raise FormulaError("one-expression", (others[0] if others else first.parts[-1]).at)
    formula = first.parts[0]
    names = (*state.names, (name.name, formula))
    try:
        mode_of(setting.stage, names)
    except FormulaError:  # With this name, such as `sum`, the task's own lines cannot be read.
        return line_verdict("unreadable", say("name-in-use", name=name.name)), state
    with setting.limited(WORK_FOR_A_VERDICT):
        if isinstance(mode, Rewriting) and mode.is_right(formula):
            judged = mode.judge(first, state.line)
            return line_verdict("right", say("right")), StageState(judged.line, names)
    verdict = line_verdict("aside" if remark.name == "new-name" else "named", remark)
    return verdict, StageState(state.line, names, formula)
