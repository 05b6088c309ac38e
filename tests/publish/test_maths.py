"""Typesetting, wherever it is first asked for."""

import asyncio
import subprocess
import sys

import pytest

from logitlab.publish.site.search.formulas import formula_text
from logitlab.publish.typeset import maths


def test_maths_outlives_the_event_loop_in_which_it_was_first_set():
    async def start():
        return maths._katex.__wrapped__()

    assert "<mi>x</mi>" in asyncio.run(start()).call("katex.renderToString", "x")


def test_the_engine_closes_without_a_crash():
    """It crashed only on processors with memory protection keys."""
    code = "from logitlab.publish.typeset import maths; maths._katex().close()"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{aligned} a &= b \\ c &= d \end{aligned}",
        "\\begin{aligned} a &= \\begin{pmatrix} 1 \\\\\n d \\end{pmatrix} \\end{aligned}",
        "\\begin{aligned} a &= b & c &= d \\\\\n e &= f & g &= h \\end{aligned}",
        r"\begin{align} a &= d \end{align}",
        r"a = d \tag{1}",
        r"\left( a \qquad d \right)",
    ],
)
def test_a_formula_that_cannot_be_split_is_set_and_indexed_whole(tex):
    html = maths.display_maths(tex)
    assert html.count("<math") == 1 and "<mi>a</mi>" in html and "<mi>d</mi>" in html
    assert {"a", "d"} <= set(formula_text(tex))


def test_a_formula_with_a_mistake_is_refused():
    with pytest.raises(ValueError, match="Cannot typeset"):
        maths.display_maths(r"\frac{a}")
