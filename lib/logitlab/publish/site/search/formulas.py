"""A formula as one line of text that a person can read and search."""

import re
from xml.etree.ElementTree import Element, fromstring

from logitlab.book.steps import split_steps
from logitlab.publish.typeset.maths import katex_html

# Characters for private use, which web/src/search/excerpt.ts turns into <sub> and <sup>.
SUBSCRIPT, SUPERSCRIPT, END_SCRIPT = "\ue000", "\ue001", "\ue002"
SPACED = {*"=<>≤≥≈≠←→⇒⟹⟺∣+−×⋅±"}
ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "‾": "\u0304", "~": "\u0303"}
# A fraction keeps its brackets only where it multiplies something.
OPEN, CLOSE = "\ue003", "\ue004"
LONE_FRACTION = re.compile(rf"(^|[=≈+−] ){OPEN}([^{OPEN}{CLOSE}]*){CLOSE}(?= [=≈+−.,]|$)")
INVISIBLE = re.compile("[\u2061-\u2064]")


def formula_text(tex: str) -> str:
    try:
        if steps := split_steps(tex):
            return " ".join(
                f"{_line(step.left + '{}' + step.right)} {_reason(step.reason)}" for step in steps
            )
        return _line(tex)
    except ValueError:  # the page sets such a formula whole
        return _line(tex, is_display=True)


def _reason(tex: str) -> str:
    return "({})".format(_line(rf"\text{{{tex}}}")) if tex else ""


def _line(tex: str, is_display: bool = False) -> str:
    page = str(katex_html(tex, is_display))
    mathml = fromstring(page[page.index("<math") : page.index("</math>")] + "</math>")
    line = LONE_FRACTION.sub(r"\1\2", " ".join(_text(mathml).split()))
    return re.sub(r"(?<=\() | (?=[).,])", "", line.replace(OPEN, "(").replace(CLOSE, ")"))


def _text(node: Element) -> str:
    parts, own = [_text(child) for child in node], node.text or ""
    match node.tag.rpartition("}")[2]:
        case "annotation" | "mphantom":
            return ""
        case "mo" if own in SPACED or own in ",;":
            return f" {own} " if own in SPACED else f"{own or ''.join(parts)} "
        case "mrow" | "mstyle" | "mtd":
            # A sign in front of a term takes no space.
            return re.sub(r"(^|[(=≈←] ?) ([−+]) ", r"\1\2", "".join(parts))
        case "mspace":
            return " "
        case "msub" | "munder":
            return parts[0] + _script(SUBSCRIPT, parts[1])
        case "mover" if parts[1].strip() in ACCENTS:
            return parts[0] + ACCENTS[parts[1].strip()]
        case "msup" | "mover":
            return parts[0] + _script(SUPERSCRIPT, parts[1])
        case "msubsup" | "munderover":
            return parts[0] + _script(SUBSCRIPT, parts[1]) + _script(SUPERSCRIPT, parts[2])
        case "mfrac" if node.get("linethickness") == "0px":
            return f"{parts[0]} choose {parts[1]}"
        case "mfrac":
            return f" {OPEN}{_grouped(parts[0])}/{_grouped(parts[1])}{CLOSE} "
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mtr" | "mtable":
            return ("; " if node.tag.endswith("mtable") else "  ").join(parts)
        case "mi" if len(own) > 1:
            return f" {own}"
    return INVISIBLE.sub(" ", own) + "".join(parts)


def _script(shift: str, text: str) -> str:
    """A subscript or superscript, with no space inside, so that no excerpt ends within it."""
    return shift + "\u2060".join(text.split()) + END_SCRIPT


def _grouped(text: str) -> str:
    return f"({text.strip()})" if " " in text.strip() else text.strip()
