"""Typesets maths with KaTeX while the book is built, so that a page needs no script to be read."""

import atexit
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from markupsafe import Markup
from py_mini_racer import JSEvalException, MiniRacer, init_mini_racer

from logitlab.book.steps import split_steps
from logitlab.publish.paths import ASSETS
from logitlab.publish.typeset.templating import environment

# Formulas that stand side by side, each of which may take a line of its own on a phone.
SIDE_BY_SIDE = re.compile(r"\\qquad(?![^{}]*\})")
SHORT = 14


@cache
def katex_html(tex: str, is_display: bool = False) -> Markup:
    options = {"strict": False, "displayMode": is_display}
    try:
        return Markup(_katex().call("katex.renderToString", tex, options))
    except JSEvalException as error:
        raise ValueError(f"Cannot typeset {tex}\n{error}") from None


def maths_in_text(tex: str) -> Markup:
    is_short = len(re.sub(r"\\[a-z]+|[\s{}_^]", "", tex)) <= SHORT
    return Markup(_macros().in_text(tex, is_short))


def display_maths(tex: str) -> Markup:
    """A formula, or a derivation as one row per step, which a narrow page can wrap."""
    try:
        if steps := split_steps(tex):
            return Markup(_macros().derivation(steps))
        return Markup(_macros().formula([tex] if r"\begin" in tex else SIDE_BY_SIDE.split(tex)))
    except ValueError:  # its pieces cannot stand alone, or it has a number, as `\tag` gives
        return Markup(_macros().whole(tex))


def _words(tex: str) -> str:
    return re.sub(r"\\([ %&_#])", r"\1", tex).replace("'", "’")


@cache
def _macros() -> Any:
    return environment(katex=katex_html, words=_words).get_template("parts/maths.html").module


@cache
def _katex() -> MiniRacer:
    # V8 locks its memory against threads older than the one that starts it, and this one closes it.
    init_mini_racer(ignore_duplicate_init=True)
    # The engine would adopt this thread's event loop, such as Playwright's, and end with it.
    with ThreadPoolExecutor(1) as elsewhere:
        engine = elsewhere.submit(MiniRacer).result()
    atexit.register(engine.close)
    engine.eval((ASSETS / "katex.js").read_text(encoding="utf-8"))
    return engine
