"""Makes matplotlib's SVG fit to stand inside a page, in the reader's own theme."""

import re

from markupsafe import Markup, escape

from logitlab.notebook.style import PALETTE

TOKENS = {colour: f"var(--ll-{name})" for name, colour in PALETTE.items()}


def inline_svg(svg: str, name: str, description: str, style: str = "") -> Markup:
    """The SVG, ready for a page. Its inner ids are made from `name`, which must be unique there."""
    svg = svg[svg.index("<svg") :]
    # Its style sheet would apply to the whole page.
    svg = re.sub(r"<(metadata|style)\b.*?</\1>|<!--.*?-->", "", svg, flags=re.DOTALL)
    linked = set(re.findall(r'(?:url\(|href=")#([\w-]+)', svg))
    svg = re.sub(r' id="([^"]*)"', lambda m: f' id="{name}-{m[1]}"' if m[1] in linked else "", svg)
    svg = re.sub(r'(url\(|href=")#', rf"\1#{name}-", svg)
    svg = re.sub(r"(?<=: )#[0-9a-f]{6}", lambda m: TOKENS.get(m[0], m[0]), svg)
    svg = re.sub(r"font-family: 'DejaVu Sans'[^;\"]*", "font-family: var(--ll-sans)", svg)
    svg = re.sub(r' (?:d|x|y)="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), svg)
    label = f'class="{style}" role="img" aria-label="{escape(description)}" stroke-linejoin="round"'
    return Markup(re.sub(r"\s*\n\s*", " ", svg).replace("<svg", f"<svg {label}", 1).strip())
