"""Help that fades: the worked route, its gaps, a hint, and the buttons for a phone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from logitlab.formulas.latex import latex, plain_name
from logitlab.formulas.tree import E, Node
from logitlab.practice.derivations.forms import KINDS, quantities
from logitlab.practice.derivations.items import Stage, Step
from logitlab.practice.derivations.judge import follow, opening
from logitlab.practice.derivations.lines import mode_of, typeset
from logitlab.practice.derivations.messages import say
from logitlab.practice.derivations.setting import setting_of
from logitlab.practice.derivations.solving import Solving


@dataclass(frozen=True)
class Row:
    """A step of the worked route. In the version with gaps, only the `move` of a gap is shown."""

    move: str
    text: str
    latex: str
    is_gap: bool


@dataclass(frozen=True)
class Hint:
    """`move` is Markdown. It leads to `result`, from `origin` if the learner is off both routes."""

    reason: str
    message: str
    move: str = ""
    origin: str = ""
    result: str = ""


@dataclass(frozen=True)
class Button:
    """It types `before` and `after` on either side of the cursor."""

    latex: str
    before: str
    after: str = ""


def _lines(stage: Stage, route: Sequence[Step]) -> list[Node]:
    """The start and each step of a route, as the judge would hold them."""
    mode = mode_of(stage, ())
    chains = [mode.setting.line(step.line) for step in route]
    if isinstance(mode, Solving):
        return [mode.start, *chains]
    return [mode.start, *(chain.parts[-1] for chain in chains)]


def worked(stage: Stage) -> list[Row]:
    """A line that would finish is a gap, and so is every second one before the first of those."""
    mode, rows = mode_of(stage, ()), []
    finishes = [not mode.to_do(line) for line in _lines(stage, stage.route)[1:]]
    for place, step in enumerate(stage.route):
        is_gap = finishes[place] or (finishes.index(True) - place) % 2 == 0
        rows.append(Row(step.move, step.line, typeset(stage, (), step.line).latex, is_gap))
    return rows


def _outline(node: Node, found: Counter[str]) -> str:
    """A formula whatever the order of its terms and factors. Each piece is counted in `found`."""
    parts = list(node.parts[: 1 if node.kind == "over" else None])
    while node.kind in ("add", "mul") and any(part.kind == node.kind for part in parts):
        parts = [p for part in parts for p in (part.parts if part.kind == node.kind else [part])]
    pieces = [_outline(part, found) for part in parts]
    name = "" if node.kind in ("mul", "derivative") else node.name
    text = f"{node.kind}{name}{sorted(pieces) if node.kind in ('add', 'mul') else pieces}"
    found.update([text, node.kind + name])
    return text


def hint(stage: Stage, lines: Sequence[str]) -> Hint:
    """The move from the line, on either route, that is most like the learner's last right one."""
    _, place = follow(stage, lines, opening(stage)[1])
    mode = mode_of(stage, place.names)
    if not (to_do := mode.to_do(place.line)):
        return Hint(*say("finished"))
    own: Counter[str] = Counter()
    outline, offers = _outline(place.line, own), []
    for route in (stage.route, stage.other_route):
        for step, line in zip(route, _lines(stage, route), strict=False):
            pieces: Counter[str] = Counter()
            is_same = _outline(line, pieces) == outline
            likeness = (own & pieces).total() / (own | pieces).total()
            # Nobody who has worked out the derivative is sent back to it.
            is_behind = _has_derivative(line) and not _has_derivative(place.line)
            offers.append(((is_same, not is_behind, likeness), step, line))
    (is_same, _, _), step, line = max(offers, key=lambda offer: offer[0])
    result = typeset(stage, (), step.line).latex
    if is_same:
        return Hint(*say("next-move"), step.move, result=result)
    if isinstance(mode, Solving) and to_do.name != "isolate" and mode.to_do(line) != to_do:
        # Nor is anybody who has the unknown alone sent back to solve for it.
        return Hint(*to_do, result=typeset(stage, (), stage.route[-1].line).latex)
    return Hint(*say("near"), step.move, mode.setting.latex(line), result)


def _has_derivative(line: Node) -> bool:
    return any(map(KINDS["derivative"], line.walk()))


def buttons(stage: Stage) -> list[Button]:
    """The symbols and operators of both routes, then the signs that a phone's keyboard hides."""
    setting = setting_of(stage, ())
    texts = [stage.start, *(step.line for step in [*stage.route, *stage.other_route])]
    lines = [setting.line(text) for text in texts]
    symbols = [node for line in lines for node in quantities(line)]
    # The space ends a subscript, and keeps two letters from reading as a word.
    found = [Button(latex(node), plain_name(node) + " ") for node in symbols]
    for node in (node for line in lines for node in line.walk()):
        if node == E:
            found.append(Button(r"e^{\square}", "e^(", ")"))
        elif node.kind == "call" and node.name in ("ln", "sigmoid", "diag", "sqrt"):
            name = "σ" if node.name == "sigmoid" else node.name
            found.append(Button(latex(node.with_parts(Node("blank"))), f"{name}(", ")"))
        elif node.kind == "over" and node.name in ("sum", "prod"):
            sign, letter = "Σ" if node.name == "sum" else "Π", node.parts[1].name
            found.append(Button(rf"\{node.name}_{letter}", f"{sign}_{letter} "))
        elif node.kind == "derivative" and node.name != "∇":
            d, variable = node.name, node.parts[1]
            label = latex(Node("derivative", Node("blank"), variable, name=d)).partition(r"\left")[
                0
            ]
            found.append(Button(label, f"{d}/{d}{plain_name(variable)} (", ")"))
        elif node.kind == "derivative":
            found.append(Button(r"\nabla", "∇"))
        elif node.kind == "transpose":
            found.append(Button(r"\square^{\top}", "^T "))
        elif node.kind == "chain":
            found += [
                Button(latex(Node("chain", Node("blank"), Node("blank"), name=r)), f" {r} ")
                for r in node.relations
            ]
    found += [Button(r"(\square)", "(", ")"), Button(r"\square^{\square}", "^(", ")")]
    found += [Button("+", " + "), Button("-", " - "), Button(r"\times", " * "), Button("/", "/")]
    return list(dict.fromkeys([*found, Button("1", "1"), Button("2", "2"), Button("=", " = ")]))
