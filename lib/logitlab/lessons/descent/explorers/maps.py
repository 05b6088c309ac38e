"""What the maps of a descent share."""

from logitlab import (
    Descent,
)
from logitlab.checks import Array
from logitlab.explorers.drawing import (
    loss_grid,
)
from logitlab.explorers.scene import (
    Axis,
    Field,
    Line,
    Mark,
    Points,
)

STEPS = 60
STEP = Axis("Step", -1, STEPS + 1)


def ground_of(
    X: Array, y: Array, w0: Axis, w1: Axis, levels: list[float], count: int = 41
) -> Field:
    heights = loss_grid(X, y, w0, w1, count)
    return Field(heights, (levels[0], levels[-1]), levels, colour="purple", opacity=0.4)


def trail(descent: Descent, step: int, best: Array) -> list[Mark]:
    """The lowest point, and the path up to a step."""
    w0, w1 = descent.path[: step + 1].T
    return [
        Points(best[0], best[1], "cross", 5, label="lowest point"),
        Line(w0, w1, 1.5, colour="gold", label="path"),
        Points(w0, w1, radius=2, colour="gold"),
        Points(w0[-1], w1[-1], "diamond", 5, label="now"),
    ]
