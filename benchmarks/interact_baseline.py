"""What other courses ship: `interact` and matplotlib, here drawing an explorer's own scene."""

import matplotlib.pyplot as plt
from ipywidgets import interact

from logitlab.explorers import find_explorer
from logitlab.explorers.controls import Value
from logitlab.explorers.markup import is_wide
from logitlab.notebook.explorer_view import control_widget
from logitlab.notebook.still import draw_panel
from logitlab.publish.typeset.stills import FULL_WIDTH, HEIGHT


def show(name: str, slider: str, values: dict[str, Value]) -> None:
    explorer = find_explorer(name)
    control = next(control for control in explorer.controls if control.name == slider)

    def draw(value: Value) -> None:
        scene = explorer.scene(**values | {slider: value})
        rows = [[panel] for panel in scene.panels if is_wide(panel, scene)]
        halves = [panel for panel in scene.panels if not is_wide(panel, scene)]
        rows += [halves[first : first + 2] for first in range(0, len(halves), 2)]
        heights = [HEIGHT * (0.4 if row[0].short else 1) for row in rows]
        figure = plt.figure(figsize=(FULL_WIDTH / 100, sum(heights) / 100), dpi=100)
        grid = figure.add_gridspec(len(rows), 2, height_ratios=heights)
        for top, (row, height) in enumerate(zip(rows, heights, strict=True)):
            for left, panel in enumerate(row):
                place = grid[top, left] if len(row) == 2 else grid[top, :]
                draw_panel(figure.add_subfigure(place), panel, FULL_WIDTH / len(row), height)
        plt.show()

    interact(draw, value=control_widget(control, values[slider]))
