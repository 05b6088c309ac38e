"""Draws a panel of points and lines as SVG, which needs no script and so can go into a report."""

from collections.abc import Sequence
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from logitlab.checks import Array
from logitlab.explorers.layout import margins, ticks
from logitlab.explorers.scene import Axis, Line, Mark, Panel, Points, Segments

WIDTH, HEIGHT = 330, 240
DASHES = {"solid": "none", "dashed": "6 4", "dotted": "1.5 3"}
MAX_TICK_LETTERS = 36  # that fit side by side under a panel


def plots(panels: Sequence[Panel]) -> str:
    return f'<div class="ll-bench-plots">{"".join(map(_figure, panels))}</div>'


def _figure(panel: Panel) -> str:
    key = "".join(
        f'<span><svg viewBox="0 0 20 12" aria-hidden="true">{_swatch(mark)}</svg>'
        f"{escape(mark.label)}</span>"
        for mark in panel.marks
        if mark.label
    )
    name = escape(f"{panel.title}: {panel.y.label} against {panel.x.label}")
    return (
        f'<div class="ll-bench-plot"><div><b>{escape(panel.title)}</b>{key}</div>'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{name}">'
        f"{_drawing(panel)}</svg></div>"
    )


def _drawing(panel: Panel) -> str:
    top, right, bottom, left = margins(panel)
    right, bottom = WIDTH - right, HEIGHT - bottom

    def across(x: ArrayLike) -> Array:
        return _to_pixels(x, panel.x, left, right)

    def up(y: ArrayLike) -> Array:
        return _to_pixels(y, panel.y, bottom, top)

    along, parts = ticks(panel.x), []
    if panel.x.ticks is None and sum(len(text) for _, text in along) > MAX_TICK_LETTERS:
        along = along[::2]
    for value, text in along:
        parts.append(f'<path class="ll-rule" d="M{across(value):.1f} {top}V{bottom}"/>')
        parts.append(_text(text, float(across(value)), bottom + 15))
    for value, text in ticks(panel.y):
        parts.append(f'<path class="ll-rule" d="M{left:.1f} {up(value):.1f}H{right}"/>')
        parts.append(_text(text, left - 5, float(up(value)) + 4, ' text-anchor="end"'))
    parts.append(_text(panel.x.label, (left + right) / 2, HEIGHT - 6))
    turned = ' text-anchor="middle" transform="rotate(-90)"'
    parts.append(_text(panel.y.label, -(top + bottom) / 2, 12, turned))
    for mark in panel.marks:
        if isinstance(mark, Segments):
            ends = zip(across(mark.x0), up(mark.y0), across(mark.x1), up(mark.y1), strict=True)
            path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*end) for end in ends)
            parts.append(_stroke(mark, path))
        elif isinstance(mark, Line | Points):
            points = list(zip(across(mark.x), up(mark.y), strict=True))
            if isinstance(mark, Line):
                parts.append(_stroke(mark, "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)))
            else:
                parts += [_point(mark, x, y) for x, y in points]
    return "".join(parts)


def _to_pixels(values: ArrayLike, axis: Axis, start: float, end: float) -> Array:
    return np.asarray(np.interp(np.asarray(values, float), [axis.low, axis.high], [start, end]))


def _text(text: str, x: float, y: float, setting: str = ' text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{setting}>{escape(text)}</text>'


def _stroke(mark: Line | Segments, path: str) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="var(--ll-{mark.colour})" '
        f'stroke-width="{mark.width}" stroke-dasharray="{DASHES[mark.dash]}" '
        f'opacity="{mark.opacity}"/>'
    )


def _point(mark: Points, x: float, y: float) -> str:
    r, fill = mark.radius, f'fill="var(--ll-{mark.colour})"'
    if mark.shape == "diamond":
        return f'<path d="M{x:.1f} {y - r:.1f}l{r} {r}l-{r} {r}l-{r} -{r}z" {fill}/>'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{r}" {fill}/>'


def _swatch(mark: Mark) -> str:
    if isinstance(mark, Line | Segments):
        return _stroke(mark, "M0 6H20")
    return _point(mark, 13, 6) if isinstance(mark, Points) else ""
