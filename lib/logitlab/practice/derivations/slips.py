"""Names a slip only on strong evidence, which is of two kinds.

Either a known wrong rule, applied to the line above, gives the learner's line at every point; or
one small repair makes the learner's line right at every point. Each sentence claims only that.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from logitlab.formulas.arrays import related
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.point import Point
from logitlab.formulas.tree import ONE, Node, call, negative, symbol
from logitlab.practice.derivations.forms import KINDS
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.rewriting import Rewriting
from logitlab.practice.derivations.setting import Setting
from logitlab.practice.derivations.solving import Solving
from logitlab.practice.verdict import Verdict, failed

Mode = Rewriting | Solving
MISCONCEPTIONS = {
    "inner-minus": "lost-inner-minus",
    "log-of-sum": "log-of-sum",
    "log-of-product": "log-of-product",
    "log-of-quotient": "log-of-product",
    "lost-mean": "lost-mean",
    "extra-mean": "lost-mean",
    "opposite": "lost-sign",
    "sign": "lost-sign",
    "direction": "lost-sign",
    "bracket": "misplaced-bracket",
    "transpose": "lost-transpose",
    "order": "matrix-order",
}
MAX_REPAIRS, WORK_FOR_REPAIRS = 40, 6000
N = symbol("n")


def _split_log(kind: str, reduction: str, node: Node) -> Iterator[Node]:
    """The wrong rule that takes a log into each part of a sum, a product or a quotient."""

    def log(part: Node) -> Node:
        is_subtracted = kind == "add" and part.kind == "neg"
        return Node("neg", call("ln", *part.parts)) if is_subtracted else call("ln", part)

    if node.kind == "call" and node.name == "ln":
        inside = node.parts[0]
        if inside.kind == kind:
            yield inside.with_parts(*map(log, inside.parts))
        elif inside.kind == "over" and inside.name == reduction:
            yield inside.with_parts(call("ln", inside.parts[0]), *inside.parts[1:])


WRONG_RULES = {
    "log-of-sum": partial(_split_log, "add", "sum"),
    "log-of-product": partial(_split_log, "mul", "prod"),
    "log-of-quotient": partial(_split_log, "div", ""),
}


def _with_each_term(node: Node, change: Callable[[Node], Node]) -> Iterator[Node]:
    if node.kind in ("add", "chain"):
        for i, term in enumerate(node.parts):
            yield node.with_parts(*node.parts[:i], change(term), *node.parts[i + 1 :])


def _signs(node: Node) -> Iterator[Node]:
    yield from _with_each_term(node, negative)
    if node.kind == "pow":
        yield node.with_parts(node.parts[0], negative(node.parts[1]))
    elif node.kind == "call" and node.name == "sigmoid":
        yield node.with_parts(negative(node.parts[0]))


def _extended(node: Node, extend: Callable[[Node], Node], end: int) -> Iterator[Node]:
    """The term, with a bracket opened at each node along its first (0) or last (-1) edge."""
    if node.kind in ("mul", "div", "neg") or (end == -1 and node.kind in ("pow", "call")):
        inner = node.parts[end]
        for grown in (extend(inner), *_extended(inner, extend, end)):
            if node.kind != "neg" or (end == -1 and grown.kind != "add"):
                yield node.with_parts(*(grown if part is inner else part for part in node.parts))


def _joined(a: Node, b: Node) -> Iterator[Node]:
    """Each way to bring one of two neighbouring terms inside a bracket in the other."""
    yield from _extended(a, lambda last: Node("add", last, b), -1)
    sign, unsigned = (Node("neg", ONE), b.parts[0]) if b.kind == "neg" else (ONE, b)
    yield from _extended(unsigned, lambda first: Node("add", a, Node("mul", sign, first)), 0)


def _brackets(node: Node) -> Iterator[Node]:
    parts = node.parts
    if node.kind == "add":
        for i in range(len(parts) - 1):
            for joined in _joined(parts[i], parts[i + 1]):
                yield node.with_parts(*parts[:i], joined, *parts[i + 2 :])
    if node.kind in ("mul", "div", "pow") and parts[0].kind in ("div", "pow", "call"):
        *before, last = parts[0].parts
        yield parts[0].with_parts(*before, node.with_parts(last, parts[1]))
    if node.kind in ("mul", "div") and parts[1].kind == "add":
        first, *others = parts[1].parts
        yield Node("add", node.with_parts(parts[0], first), *others)
    if node.kind in ("mul", "div") and parts[0].kind == "add":
        *others, last = parts[0].parts
        yield Node("add", *others, node.with_parts(last, parts[1]))


def _swaps(node: Node) -> Iterator[Node]:
    if node.kind == "mul":
        left, right = node.parts
        yield node.with_parts(right, left)
        if left.kind == "mul":
            yield node.with_parts(left.with_parts(left.parts[0], right), left.parts[1])


def _repairs(line: Node, setting: Setting) -> Iterator[tuple[str, Iterator[Node]]]:
    meanings = setting.meanings

    def transposes(node: Node) -> Iterator[Node]:
        terms = node.parts if node.kind == "add" else [node]
        if node.kind == "transpose":
            yield node.parts[0]
        elif any(map(meanings.is_array, terms)):
            yield Node("transpose", node)

    def scaled(kind: str) -> Iterator[Node]:
        if line.kind != "chain":
            yield Node(kind, line, N)
        yield from line.variants(lambda node: _with_each_term(node, lambda t: Node(kind, t, N)))

    if line.kind == "chain":
        yield "direction", iter([Node("chain", *line.parts[::-1], name=line.name)])
    else:
        yield "opposite", iter([negative(line)])
    if "i" in meanings.indices:
        yield "lost-mean", scaled("div")
        yield "extra-mean", scaled("mul")
    if meanings.has_arrays:
        yield "transpose", line.variants(transposes)
        yield "order", line.variants(_swaps)
    yield "sign", line.variants(_signs)
    yield "bracket", line.variants(_brackets)


def _loses_inner_minus(line: Node, above: Node, setting: Setting) -> bool:
    # A negated factor, as in (…)·(−e^−z), shows that the inner minus was not lost.
    if any(node.kind == "mul" and node.parts[1].kind == "neg" for node in line.walk()):
        return False

    def agrees(point: Point) -> bool:
        careless = point.branch()
        careless.forgets_minus = True
        both = point.each_index(lambda at: (careless.value_of(above, at), point.value_of(line, at)))
        return all(related(wrong, "=", typed) for wrong, typed in both)

    with suppress(ArithmeticError, FormulaError):
        return all(point.compute(agrees) for point in setting.points)
    return False


def _everywhere(node: Node, change: Callable[[Node], Iterator[Node]]) -> Node:
    node = node.with_parts(*(_everywhere(part, change) for part in node.parts))
    return next(change(node), node)


def _work(line: Node, setting: Setting) -> int:
    point = setting.points[0].fresh()
    with suppress(ArithmeticError, FormulaError):
        point.compute(lambda at: next(at.each_index(partial(at.value_of, line))), point.digits)
    return 1 + point.work[0]


def _general_slip(line: Node, above: Node, mode: Mode) -> str | None:
    # In an equation, a lost inner minus gives the same as any other lost sign.
    is_derivative = isinstance(mode, Rewriting) and any(map(KINDS["derivative"], above.walk()))
    if is_derivative and _loses_inner_minus(line, above, mode.setting):
        return "inner-minus"
    for name, rule in WRONG_RULES.items():
        results = dict.fromkeys([*islice(above.variants(rule), 6), _everywhere(above, rule)])
        if any(mode.amounts_to(line, wrong) for wrong in results if wrong != above):
            return name
    limit = min(MAX_REPAIRS, WORK_FOR_REPAIRS // _work(line, mode.setting))
    for name, repaired in _repairs(line, mode.setting):
        if any(map(mode.is_right, islice(repaired, limit))):
            return name
    return None


def slip_in(line: Node, above: Node, mode: Mode) -> Verdict | None:
    for mistake in mode.setting.stage.mistakes:
        wrong = mode.setting.line(mistake.line).parts[-1]
        if isinstance(mode, Solving):
            is_match = mode.holds_at(line, wrong) and not mode.holds_at(line, mode.solution)
        else:
            is_match = mode.amounts_to(line, wrong)
        if is_match:
            return failed(mistake.name, mistake.message, mistake.misconception)
    name = _general_slip(line, above, mode)
    return failed(*say(name), MISCONCEPTIONS[name]) if name else None
