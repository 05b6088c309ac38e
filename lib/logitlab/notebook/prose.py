"""HTML for Jupyter, from the templates beside this file. Jupyter typesets the maths itself."""

from dataclasses import dataclass
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin


@dataclass(frozen=True, repr=False)
class HtmlOutput:
    """HTML for the reader, and plain text for the saved notebook."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def _delimit(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


markdown = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_delimit)
templates = Environment(
    loader=PackageLoader("logitlab.notebook"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["markdown"] = lambda text: Markup(markdown.render(text))


def render(template: str, /, **values: Any) -> str:
    """Values are escaped. The `markdown` filter is for the book's text, never a learner's."""
    return templates.get_template(template).render(values)
