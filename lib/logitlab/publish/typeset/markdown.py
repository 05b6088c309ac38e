"""Markdown with dollar maths, and Python code, as HTML."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from logitlab.publish.typeset.maths import display_maths, maths_in_text


def _typeset(tex: str, options: dict[str, Any]) -> str:
    return str(display_maths(tex) if options["display_mode"] else maths_in_text(tex))


def parser(typeset: Callable[[str, dict[str, Any]], str]) -> MarkdownIt:
    """A parser of the book's Markdown, which hands each formula to `typeset`."""
    prose = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    return prose.use(deflist_plugin).use(dollarmath_plugin, renderer=typeset)


_PARSER = parser(_typeset)


def markdown(text: str) -> Markup:
    return Markup(_PARSER.render(text))


def inline(text: str) -> Markup:
    return Markup(_PARSER.renderInline(text))


def python(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()).strip())
