"""The teacher's table for the activity with a bag of red and blue balls."""

from logitlab import barrel
from logitlab.publish.typeset.rendering import render

DRAWS, SCALE = 10, 10_000
CANDIDATES = [tenths / 10 for tenths in range(1, 10)]


def likelihood_table() -> str:
    reds = range(3, DRAWS + 1)
    rows = {k: [SCALE * float(barrel.likelihood(p, k, DRAWS)) for p in CANDIDATES] for k in reds}
    return render("guide/bag.md", candidates=CANDIDATES, rows=rows)
