"""An extension for the build's kernel, which draws each figure again at a phone's width.

Shrunk to that width, the usual drawing has labels that are too small to read.
"""

from io import StringIO
from typing import Any

NARROW = "application/vnd.logitlab.narrow+svg"
INCHES = 4.1
LEAST_HEIGHT = 3.0
KEY_ROW = 0.22


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _draw_narrow)


def _draw_narrow(figure: Any, **_: object) -> dict[str, str]:
    width, height = figure.get_size_inches()
    svg = StringIO()
    # A key would cover the data, so it goes above them.
    keys = [axes.get_legend() for axes in figure.axes if axes.get_legend()]
    marks = [mark for key in keys for mark in key.legend_handles]
    names = [text.get_text() for key in keys for text in key.get_texts()]
    above = figure.legend(marks, names, loc="outside upper center", ncols=2) if names else None
    for key in keys:
        key.set_visible(False)
    rows = (len(names) + 1) // 2
    figure.set_size_inches(INCHES, max(LEAST_HEIGHT, height * INCHES / width) + KEY_ROW * rows)
    figure.savefig(svg, format="svg", bbox_inches="tight", pad_inches=0.03, metadata={"Date": None})
    figure.set_size_inches(width, height)
    for key in keys:
        key.set_visible(True)
    if above:
        above.remove()
    return {NARROW: svg.getvalue()}
