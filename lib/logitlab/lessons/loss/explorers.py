"""Chapter 4's explorers."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from logitlab import add_intercept, log_loss, point_losses, sigmoid
from logitlab.checks import Array
from logitlab.explorers.controls import Choice, Slider, Toggle
from logitlab.explorers.drawing import (
    PROBABILITY_TICKS,
    along,
    beside,
    class_points,
    grid,
    loss_grid,
    number,
    probability_axis,
    term,
)
from logitlab.explorers.explorer import Goal, explorer
from logitlab.explorers.scene import (
    Area,
    Axis,
    Bars,
    Field,
    Handle,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
)

Costs = Callable[[Array, Array], Array]


def _squared_errors(z: Array, y: Array) -> Array:
    """The counterpart of `point_losses`, which also takes stacked scores."""
    return (y - sigmoid(z)) ** 2


def _both_costs(z: Array | float, label: str) -> tuple[Array, Array]:
    """The log cost and the squared error of each score, for one label."""
    scores = np.atleast_1d(z)
    y = np.full(len(scores), float(label))
    return point_losses(scores, y), _squared_errors(scores, y)


def _costs_over_five(z: float, label: str) -> tuple[bool, str]:
    cost = float(_both_costs(z, label)[0][0])
    return cost > 5, f"The log cost is {beside(cost, 5)}."


def _label_is_irrelevant(z: float, label: str) -> tuple[bool, str]:
    one, zero = point_losses([z, z], [1, 0])
    return bool(abs(one - zero) < 0.05), f"A 1 would cost {one:.2f}, and a 0 would cost {zero:.2f}."


@explorer(
    "loss-one-case",
    "What one prediction costs",
    [
        Slider("z", "Score z", -6, 6, 0.1, -1.5),
        Choice("label", "True label", {"1": "y = 1", "0": "y = 0"}, "1"),
    ],
    goals=[
        Goal(
            "loss-one-case-dear",
            "Make a prediction whose log cost is above 5.",
            _costs_over_five,
            {"z": -5.5},
            "You gave the truth less than 1 chance in 148. The log cost is still climbing "
            "steeply, while the squared error is almost flat, just under 1.",
        ),
        Goal(
            "loss-one-case-shrug",
            "Find the prediction that costs the same whichever label turns up.",
            _label_is_irrelevant,
            {"z": 0.0},
            "A probability of ½ always costs ln 2 ≈ 0.693. That is the cost of knowing nothing, "
            "and a useful model pays less on average.",
        ),
    ],
)
def one_case(z: float, label: str) -> Scene:
    score, cost = Axis("Score z", -6.3, 6.3), Axis("Cost", -0.3, 6.4)
    chance = Axis("Predicted probability p", -0.03, 1.03, PROBABILITY_TICKS)
    scores = along(score)
    logs, squares = _both_costs(scores, label)
    log, square = (float(costs[0]) for costs in _both_costs(z, label))
    p = float(sigmoid(z))

    def curves(across: Array, here: float) -> list[Mark]:
        return [
            Line(across, logs, 2.5, colour="purple", label="log cost"),
            Line(across, squares, dash="dashed", label="squared error"),
            Points([here, here], [log, square], "diamond", 5, colour="gold"),
        ]

    handle = Handle(z, log, sets_x="z", colour="gold")
    truth = p if label == "1" else 1 - p
    return Scene(
        [
            Panel("Against the probability", chance, cost, curves(sigmoid(scores), p)),
            Panel("Against the score", score, cost, [*curves(scores, z), handle]),
        ],
        f"The model gave the true label a probability of {truth:.3f}. The log cost is "
        f"{log:.2f}, and the squared error is {square:.2f}.",
        f"p = σ({number(z, 1)}) = {p:.3f}  →  c = −ln {'p' if label == '1' else '(1 − p)'} "
        f"= {log:.2f}",
    )


INTERCEPT, SLOPE = Axis("Intercept w₀", -5, 3), Axis("Slope w₁", -0.8, 1.6)
FIVE_X, FIVE_Y = add_intercept([1, 2, 3, 4, 20]), np.array([0.0, 1, 0, 1, 0])


def _heights(costs: Costs, places: Array) -> Array:
    """The five cases' mean cost at each pair of weights."""
    return np.asarray(costs(places @ FIVE_X.T, FIVE_Y).mean(axis=-1))


CONTOURS: dict[Costs, tuple[float, ...]] = {
    _squared_errors: (0.22, 0.25, 0.3, 0.37, 0.39, 0.45, 0.5, 0.56),
    point_losses: (0.62, 0.7, 0.9, 1.3, 2, 3, 4.5, 6),
}


@cache
def _ground(costs: Costs) -> Field:
    levels = CONTOURS[costs]
    heights = _heights(costs, np.stack(grid(INTERCEPT, SLOPE, 61), axis=-1))
    return Field(heights, (levels[0], levels[-1]), levels, colour="purple", opacity=0.4)


@cache
def _feelers() -> Array:
    """Staying put, then three rings of moves that look round in the picture."""
    angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    ring *= [INTERCEPT.high - INTERCEPT.low, SLOPE.high - SLOPE.low]
    return np.concatenate([[[0, 0]], 0.03 * ring, 0.008 * ring, 0.001 * ring])


@lru_cache(maxsize=16)
def roll(costs: Costs, w0: float, w1: float) -> Array:
    """The track of a ball that moves to the lowest ground nearby, until there is none lower."""
    track = [np.array([w0, w1])]
    for _ in range(100):
        nearby = track[-1] + _feelers()
        lowest = _heights(costs, nearby).argmin()
        if lowest == 0:
            break
        track.append(nearby[lowest])
    return np.array(track)


def _resting_height(costs: Costs, w0: float, w1: float) -> float:
    return float(_heights(costs, roll(costs, w0, w1)[-1]))


def _is_trapped(w0: float, w1: float) -> tuple[bool, str]:
    height = _resting_height(_squared_errors, w0, w1)
    trapped = height > 0.3  # the two hollows lie at 0.215 and 0.364
    hollow = "a higher hollow" if trapped else "the lowest hollow"
    return trapped, f"On the squared loss, the ball stops at {height:.3f}, in {hollow}."


@explorer(
    "loss-surfaces",
    "Drop a ball on both surfaces",
    [
        Slider("w0", "Drop at w₀", -4.8, 2.8, 0.1, -3.5),
        Slider("w1", "Drop at w₁", -0.7, 1.5, 0.02, -0.5),
    ],
    goals=[
        Goal(
            "loss-surfaces-trap",
            "On the squared loss, trap the ball in a hollow that is not the lowest.",
            _is_trapped,
            {"w0": 1.0, "w1": 1.2},
            "Every direction from there is uphill, so the ball cannot know that better weights "
            "exist. From the same start, the ball on the log loss found its usual place.",
        )
    ],
)
def surfaces(w0: float, w1: float) -> Scene:
    def panel(title: str, costs: Costs) -> Panel:
        track = roll(costs, w0, w1)
        marks = [
            _ground(costs),
            Line(track[:, 0], track[:, 1], 2.5, colour="gold", label="track"),
            Points(track[-1, 0], track[-1, 1], "circle", 5, label="where it stops"),
            Handle(w0, w1, sets_x="w0", sets_y="w1", colour="gold"),
        ]
        return Panel(title, INTERCEPT, SLOPE, marks)

    def rest(costs: Costs) -> str:
        end = roll(costs, w0, w1)[-1]
        height = _resting_height(costs, w0, w1)
        return f"w₀ = {number(end[0], 1)}, at a height of {height:.3f}"

    return Scene(
        [panel("Squared loss", _squared_errors), panel("Log loss", point_losses)],
        f"On the squared loss the ball stops near {rest(_squared_errors)}. On the log loss it "
        f"stops near {rest(point_losses)}.",
    )


POSITIONS = np.linspace(0, 1, 161)
POSITION = Axis("Position t along the line", -0.04, 1.04, {0: "0 (A)", 0.5: "0.5", 1: "1 (B)"})
SLICED: dict[str, tuple[Costs, Axis]] = {
    "squared": (_squared_errors, Axis("Squared loss", 0, 0.65)),
    "log": (point_losses, Axis("Log loss", 0, 9.5)),
}


def _slice(loss: str, a0: float, a1: float, b0: float, b1: float) -> tuple[Array, Array, Array]:
    """From A to B: each case's part of the loss, the loss itself, and its chord."""
    places = np.array([a0, a1]) + POSITIONS[:, None] * [b0 - a0, b1 - a1]
    parts = SLICED[loss][0](places @ FIVE_X.T, FIVE_Y) / len(FIVE_Y)
    heights = parts.sum(axis=1)
    return parts.T, heights, heights[0] + POSITIONS * (heights[-1] - heights[0])


def _above_chord(heights: Array, chord: Array) -> float:
    return round(float(np.max(heights - chord)), 9)


def _has_a_hump(loss: str, parts: bool, **ends: float) -> tuple[bool, str]:
    rise = _above_chord(*_slice(loss, **ends)[1:])
    return rise > 0.1, f"Its greatest height above the chord is {beside(rise, 0.1, 3)}."


@explorer(
    "loss-slice",
    "Slice the surface, and draw a chord",
    [
        Slider("a0", "A: w₀", -4.8, 2.8, 0.1, -1.8),
        Slider("a1", "A: w₁", -0.7, 1.5, 0.02, -0.2),
        Slider("b0", "B: w₀", -4.8, 2.8, 0.1, 2.0),
        Slider("b1", "B: w₁", -0.7, 1.5, 0.02, -0.1),
        Choice("loss", "Surface", {"squared": "Squared loss", "log": "Log loss"}, "squared"),
        Toggle("parts", "Show each case's part"),
    ],
    goals=[
        Goal(
            "loss-slice-hump",
            "Find a line along which the slice rises more than 0.1 above its chord.",
            _has_a_hump,
            {"a0": 0.2, "a1": -0.1, "b0": -1.8, "b1": 0.72},
            "One such line proves that the squared loss is not convex. Now keep your line, and "
            "switch to the log loss. Can any line do it there?",
        )
    ],
)
def sliced(loss: str, parts: bool, a0: float, a1: float, b0: float, b1: float) -> Scene:
    costs, height = SLICED[loss]
    each, heights, chord = _slice(loss, a0, a1, b0, b1)
    surface = [
        _ground(costs),
        Line([a0, b0], [a1, b1], 2.5, colour="gold", label="your line"),
        Text(a0, a1, "A", dx=12, dy=8, size=14),
        Text(b0, b1, "B", dx=12, dy=8, size=14),
        Handle(a0, a1, sets_x="a0", sets_y="a1", colour="gold"),
        Handle(b0, b1, sets_x="b0", sets_y="b1", colour="gold"),
    ]
    side: list[Mark] = [
        Area(POSITIONS, chord, np.maximum(heights, chord), colour="gold", opacity=0.35),
        Line(POSITIONS, heights, 2.5, colour="purple", label="slice"),
        Line(POSITIONS, chord, dash="dashed", label="chord"),
        Points(0, heights[0], "diamond", 5, colour="gold"),
        Points(1, heights[-1], "diamond", 5, colour="gold"),
    ]
    if parts:
        side += [
            Line(POSITIONS, part, 1.5, colour="grey", label="" if case else "parts")
            for case, part in enumerate(each)
        ]
    middle = len(POSITIONS) // 2
    return Scene(
        [
            Panel("The surface, from above", INTERCEPT, SLOPE, surface),
            Panel("The slice, from the side", POSITION, height, side),
        ],
        "The slice rises above its chord, so this surface is not convex."
        if _above_chord(heights, chord) > 0
        else "Along this line, the slice never rises above its chord.",
        f"at t = 0.5: slice = {heights[middle]:.3f}, chord = {chord[middle]:.3f}",
    )


HOURS, PASSED = np.arange(1.0, 11), np.array([0.0, 0, 0, 1, 0, 1, 0, 1, 1, 1])
STUDENTS = add_intercept(HOURS)
HAND_W0, HAND_W1 = Axis("Intercept w₀", -8.3, 2.3), Axis("Slope w₁", -0.55, 1.55)


@cache
def _students_ground() -> Field:
    heights = loss_grid(STUDENTS, PASSED, HAND_W0, HAND_W1, 61)
    return Field(heights, (0.4, 3), (0.5, 0.6, 0.8, 1.2, 2, 3), colour="purple", opacity=0.4)


def _under_target(w0: float, w1: float) -> tuple[bool, str]:
    loss = log_loss([w0, w1], STUDENTS, PASSED)
    return loss < 0.45, f"The loss is {beside(loss, 0.45, 3)}."


@explorer(
    "loss-by-hand",
    "The curve, the costs and the surface",
    [
        Slider("w0", "Intercept w₀", -8, 2, 0.1, 1.0),
        Slider("w1", "Slope w₁", -0.5, 1.5, 0.01, -0.3),
    ],
    goals=[
        Goal(
            "loss-by-hand-low",
            "Get the loss under 0.45 by hand.",
            _under_target,
            {"w0": -3.7, "w1": 0.68},
            "The lowest possible is 0.434, at w₀ = −3.72 and w₁ = 0.68. It is not 0: no "
            "S-curve can please both the student who passed on 4 hours and the one who failed "
            "on 7.",
        )
    ],
)
def by_hand(w0: float, w1: float) -> Scene:
    hours = Axis("Hours of revision x", 0, 11, {hour: f"{hour:.0f}" for hour in HOURS})
    x, z = along(hours), STUDENTS @ [w0, w1]
    costs = point_losses(z, PASSED)
    loss, worst = float(costs.mean()), int(costs.argmax())
    curve = [
        Segments(HOURS, PASSED, HOURS, sigmoid(z), dash="dotted", colour="grey"),
        Line(x, sigmoid(w0 + w1 * x), 2.5, colour="purple"),
        *class_points(HOURS, PASSED, PASSED, ("failed", "passed"), radius=4.5),
    ]
    surface = [_students_ground(), Handle(w0, w1, sets_x="w0", sets_y="w1", colour="gold")]
    tops = np.minimum(costs, 3)  # a taller bar is cut short, and its number tells the rest
    bars = [
        Bars(HOURS - 0.25, 0, HOURS + 0.25, tops, colour="gold", opacity=0.7),
        *(
            Text(hour, top, f"{cost:.2f}", "center", dy=8, size=11)
            for hour, top, cost in zip(HOURS, tops, costs, strict=True)
        ),
    ]
    return Scene(
        [
            Panel("Ten students", hours, probability_axis("Probability of a pass"), curve),
            Panel("The loss at every pair of weights", HAND_W0, HAND_W1, surface),
            Panel(
                "Each student's cost (bars stop at 3)",
                hours,
                Axis("Cost", 0, 4),
                bars,
                wide=True,
                short=True,
            ),
        ],
        f"The loss is {loss:.3f}. The largest cost, {costs[worst]:.2f}, comes from the student "
        f"with x = {HOURS[worst]:.0f}.",
        f"p = σ({number(w0, 1)} {term(w1)} x)  →  J = {costs.sum():.2f} / 10 = {loss:.3f}",
    )
