"""A scene: what an explorer shows for one setting of its controls.

Positions are in data units, and sizes in pixels. Whatever leaves a panel's axes is clipped, and
NaN breaks a line. Text is plain Unicode.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike

# red is class 1, blue class 0 and green a third class; purple is the model; gold is whatever
# the reader moves or should look at; ink and grey are neutral.
Colour = Literal["red", "blue", "green", "purple", "gold", "ink", "grey"]
Shape = Literal["circle", "triangle", "square", "diamond", "cross", "ring"]
Dash = Literal["solid", "dashed", "dotted"]


@dataclass(frozen=True)
class Mark:
    """Something drawn in a panel. One with a label gets an entry in the panel's legend."""

    _: KW_ONLY
    colour: Colour = "ink"
    opacity: float = 1.0
    label: str = ""


@dataclass(frozen=True)
class Points(Mark):
    x: ArrayLike
    y: ArrayLike
    shape: Shape = "circle"
    radius: float = 3.5


@dataclass(frozen=True)
class Line(Mark):
    x: ArrayLike
    y: ArrayLike
    width: float = 2.0
    dash: Dash = "solid"


@dataclass(frozen=True)
class Segments(Mark):
    """Separate strokes from (x0, y0) to (x1, y1). A single number stands for all."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    width: float = 1.0
    dash: Dash = "solid"
    arrow: bool = False


@dataclass(frozen=True)
class Bars(Mark):
    """Filled rectangles with opposite corners (x0, y0) and (x1, y1)."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike


@dataclass(frozen=True)
class Area(Mark):
    """The band between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike


@dataclass(frozen=True)
class Field(Mark):
    """A grid of values over the whole panel: `values[i, j]` is row i up, column j across.

    The first and last rows and columns lie on the panel's edges, as `grid` in `drawing` makes
    them. The tint is clear at `span[0]` and full `colour` at `span[1]`. With `low_colour`, it
    runs from that colour through clear, half way, to `colour`. Contours are drawn at `levels`.
    """

    values: ArrayLike
    span: tuple[float, float]
    levels: Sequence[float] = ()
    low_colour: Colour | None = None


@dataclass(frozen=True)
class Text(Mark):
    """One line of text at a point, shifted by (dx, dy) pixels, right and up."""

    x: float
    y: float
    text: str
    align: Literal["left", "center", "right"] = "left"
    dx: float = 0.0
    dy: float = 0.0
    size: float = 12.0


@dataclass(frozen=True)
class Handle(Mark):
    """A point to drag, which sets the sliders named in `sets_x` and `sets_y`."""

    x: float
    y: float
    sets_x: str | None = None
    sets_y: str | None = None


@dataclass(frozen=True)
class Axis:
    """One axis. Ticks are chosen automatically unless given; an empty mapping hides them."""

    label: str
    low: float
    high: float
    ticks: Mapping[float, str] | None = None
    log: bool = False


@dataclass(frozen=True)
class Panel:
    """One pair of axes. Panels stand two to a row; a `wide` or only panel fills its row.

    A `square` panel has a square plotting area, and a `short` one is a strip of half the height.
    """

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    wide: bool = False
    short: bool = False
    square: bool = False


@dataclass(frozen=True)
class Scene:
    """Panels, the result in a sentence, and optionally the equation with the current numbers.

    An explorer keeps the same number and layout of panels at every setting.
    """

    panels: Sequence[Panel]
    sentence: str
    equation: str = ""
