"""Scenes as JSON for the TypeScript renderer; `web/src/scene/types.ts` is the other end."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import numpy as np

from logitlab.checks import Array
from logitlab.explorers import find_explorer
from logitlab.explorers.explorer import Explorer
from logitlab.explorers.layout import margins, ticks
from logitlab.explorers.markup import panel_classes, panel_head
from logitlab.explorers.scene import Axis, Field, Handle, Mark, Scene, Text

COORDINATES = ("x", "y", "x0", "y0", "x1", "y1", "low", "high")
# Far outside any panel, yet finite in float32.
FAR = 1e30


def frame(name: str, values: Mapping[str, object]) -> dict[str, Any]:
    """The scene and goals for these values. The page calls this whenever a control moves."""
    return encode_frame(find_explorer(name), values)


def encode_frame(explorer: Explorer, values: Mapping[str, object]) -> dict[str, Any]:
    settings = explorer.settings(values)
    goals = []
    for goal in explorer.goals:
        reached, reading = goal.judge(**settings)
        rules = {"name": goal.name, "one_try": goal.one_try and vars(goal.one_try)}
        goals.append(rules | {"reached": bool(reached), "reading": reading})
    return {**encode_scene(explorer.draw(**settings)), "goals": goals, "values": settings}


def encode_scene(scene: Scene) -> dict[str, Any]:
    panels = [
        {
            "classes": panel_classes(panel, scene),
            "head": panel_head(panel),
            "title": panel.title,
            "square": panel.square,
            "margins": margins(panel),
            "x": _encode_axis(panel.x),
            "y": _encode_axis(panel.y),
            "marks": [_encode_mark(mark) for mark in panel.marks],
        }
        for panel in scene.panels
    ]
    return {"panels": panels, "sentence": scene.sentence, "equation": scene.equation}


def coordinates(mark: Mark) -> dict[str, Array]:
    """A mark's positions as flat arrays of one length."""
    given = {
        name: np.asarray(value, dtype=float).ravel()
        for name, value in vars(mark).items()
        if name in COORDINATES
    }
    if len({len(array) for array in given.values()}) == 1:
        return given
    return dict(zip(given, np.broadcast_arrays(*given.values()), strict=True))


def _encode_axis(axis: Axis) -> dict[str, Any]:
    return {**vars(axis), "low": float(axis.low), "high": float(axis.high), "ticks": ticks(axis)}


def _encode_mark(mark: Mark) -> dict[str, Any]:
    encoded = {"kind": type(mark).__name__, **vars(mark), "opacity": float(mark.opacity)}
    if isinstance(mark, Field):
        values = np.asarray(mark.values, dtype=float)
        return encoded | {
            "values": _pack(values),
            "columns": values.shape[1],
            "span": [float(end) for end in mark.span],
            "levels": [float(level) for level in mark.levels],
        }
    if isinstance(mark, Text | Handle):
        x, y = (float(np.nan_to_num(position, nan=FAR)) for position in (mark.x, mark.y))
        return encoded | {"x": x, "y": y}
    return encoded | {name: _pack(array) for name, array in coordinates(mark).items()}


def _pack(values: Array) -> str:
    bounded = np.minimum(np.maximum(values, -FAR), FAR)
    return b64encode(bounded.astype("<f4").tobytes()).decode()
