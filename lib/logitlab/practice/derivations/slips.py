"""Names a slip only on strong evidence, which is of two kinds.

Either a known wrong rule, applied to the line above, gives the learner's line at every point; or
one small repair makes the learner's line right at every point. Each sentence claims only that.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from itertools import islice
from typing import Protocol

from logitlab.formulas.errors import FormulaError
from logitlab.formulas.tree import ONE, Node, call, negative, symbol
from logitlab.practice.derivations.forms import KINDS
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.setting import Setting
from logitlab.practice.verdict import Verdict, failed

Change = Callable[[Node], Iterator[Node]]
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
MOST_REPAIRS, WORK_FOR_REPAIRS = 40, 6000
N = symbol("n")


class Evidence(Protocol):
    """What rewriting and solving each mean by these questions. None of them raises."""

    setting: Setting

    def is_right(self, line: Node) -> bool: ...
    def amounts_to(self, line: Node, wrong: Node) -> bool: ...
    def is_mistake(self, line: Node, wrong: Node) -> bool: ...
    def forgets_minus(self, line: Node, above: Node) -> bool: ...


def _log_of_sum(node: Node) -> Iterator[Node]:
    if node.kind == "call" and node.name == "ln":
        inside = node.parts[0]
        if inside.kind == "add":
            logs = (
                Node("neg", call("ln", *t.parts)) if t.kind == "neg" else call("ln", t)
                for t in inside.parts
            )
            yield Node("add", *logs)
        elif inside.kind == "over" and inside.name == "sum":
            yield inside.with_parts(call("ln", inside.parts[0]), *inside.parts[1:])


def _log_of_product(node: Node) -> Iterator[Node]:
    if node.kind == "call" and node.name == "ln":
        inside = node.parts[0]
        if inside.kind == "mul":
            yield inside.with_parts(*(call("ln", part) for part in inside.parts))
        elif inside.kind == "over" and inside.name == "prod":
            yield inside.with_parts(call("ln", inside.parts[0]), *inside.parts[1:])


def _log_of_quotient(node: Node) -> Iterator[Node]:
    if node.kind == "call" and node.name == "ln" and node.parts[0].kind == "div":
        yield Node("div", *(call("ln", part) for part in node.parts[0].parts))


WRONG_RULES = {
    "log-of-sum": _log_of_sum,
    "log-of-product": _log_of_product,
    "log-of-quotient": _log_of_quotient,
}


def _with_each_term(node: Node, change: Callable[[Node], Node]) -> Iterator[Node]:
    if node.kind in ("add", "chain"):
        for place, term in enumerate(node.parts):
            yield node.with_parts(*node.parts[:place], change(term), *node.parts[place + 1 :])


def _signs(node: Node) -> Iterator[Node]:
    yield from _with_each_term(node, negative)
    if node.kind == "pow":
        yield node.with_parts(node.parts[0], negative(node.parts[1]))
    elif node.kind == "call" and node.name == "sigmoid":
        yield node.with_parts(negative(node.parts[0]))


def _reaching(node: Node, extend: Callable[[Node], Node], end: int) -> Iterator[Node]:
    """The term, with a bracket opened at each place along its first (0) or last (-1) edge."""
    if node.kind in ("mul", "div", "neg") or (end and node.kind in ("pow", "call")):
        inner = node.parts[end]
        for grown in (extend(inner), *_reaching(inner, extend, end)):
            if node.kind != "neg" or (end and grown.kind != "add"):
                yield node.with_parts(*(grown if part is inner else part for part in node.parts))


def _brackets(node: Node) -> Iterator[Node]:
    parts = node.parts
    if node.kind == "add":
        for place in range(len(parts) - 1):
            a, b = parts[place : place + 2]
            joined = [*_reaching(a, lambda last, b=b: Node("add", last, b), -1)]  # type: ignore[misc]
            signed = Node("neg", ONE) if b.kind == "neg" else ONE
            joined += _reaching(
                b.parts[0] if b.kind == "neg" else b,
                lambda first, a=a, s=signed: Node("add", a, Node("mul", s, first)),  # type: ignore[misc]
                0,
            )
            yield from (node.with_parts(*parts[:place], j, *parts[place + 2 :]) for j in joined)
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
        if node.kind == "transpose":
            yield node.parts[0]
        elif meanings.is_array(node) or (
            node.kind == "add" and any(map(meanings.is_array, node.parts))
        ):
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


def _shows_inner_minus(line: Node) -> bool:
    """As in (…)·(−e^−z). If such a line has the wrong sign, the minus was lost elsewhere."""
    return any(node.kind == "mul" and node.parts[1].kind == "neg" for node in line.walk())


def _everywhere(node: Node, change: Change) -> Node:
    node = node.with_parts(*(_everywhere(part, change) for part in node.parts))
    return reduce(lambda _, changed: changed, change(node), node)


def _work(line: Node, setting: Setting) -> int:
    point = setting.points[0].fresh()
    with suppress(ArithmeticError, FormulaError):
        point.decide(lambda at: next(at.each_index(partial(at.value_of, line))), point.digits)
    return 1 + point.work[0]


def _general(line: Node, above: Node, evidence: Evidence) -> str | None:
    has_derivative = any(map(KINDS["derivative"], above.walk()))
    if has_derivative and not _shows_inner_minus(line) and evidence.forgets_minus(line, above):
        return "inner-minus"
    for name, rule in WRONG_RULES.items():
        results = dict.fromkeys([*islice(above.variants(rule), 6), _everywhere(above, rule)])
        if any(evidence.amounts_to(line, wrong) for wrong in results if wrong != above):
            return name
    most = min(MOST_REPAIRS, WORK_FOR_REPAIRS // _work(line, evidence.setting))
    for name, repaired in _repairs(line, evidence.setting):
        if any(map(evidence.is_right, islice(repaired, most))):
            return name
    return None


def slip_in(line: Node, above: Node, evidence: Evidence) -> Verdict | None:
    setting = evidence.setting
    for mistake in setting.stage.mistakes:
        if evidence.is_mistake(line, setting.line(mistake.line).parts[-1]):
            return failed(mistake.name, mistake.message, mistake.misconception)
    name = _general(line, above, evidence)
    return failed(*say(name), MISCONCEPTIONS[name]) if name else None
