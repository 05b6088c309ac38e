"""Typesetting, wherever it is first asked for."""

import asyncio

from logitlab.publish.typeset import maths


def test_maths_outlives_the_event_loop_in_which_it_was_first_set():
    async def start():
        return maths._katex.__wrapped__()

    assert "<mi>x</mi>" in asyncio.run(start()).call("katex.renderToString", "x")
