"""Fills the templates, and finds each block's own for an output."""

import re
from string import ascii_uppercase
from typing import Any

from jinja2 import Template
from markupsafe import Markup

from logitlab.book import Chapter
from logitlab.book.blocks import Block
from logitlab.explorers import markup
from logitlab.explorers.controls import MAX_PRESSES
from logitlab.notebook.prose import templates as notebook_templates
from logitlab.practice.derivations.bridge import outline
from logitlab.practice.exercises import earlier_exercises
from logitlab.practice.misconceptions import MISCONCEPTIONS
from logitlab.publish.paths import ASSETS
from logitlab.publish.site.workbench import workbench_parts
from logitlab.publish.typeset.markdown import inline, markdown, python
from logitlab.publish.typeset.maths import display_maths, katex_html
from logitlab.publish.typeset.stills import first_still
from logitlab.publish.typeset.svg import inline_svg
from logitlab.publish.typeset.templating import environment


def render(template: str, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(values))


def block_template(output: str, block: Block) -> Template:
    """The output's template for this kind of block, or else for the nearest kind that it is."""
    kinds = (vars(base).get("kind") for base in type(block).__mro__)
    return TEMPLATES.select_template([f"{output}/{kind}.html" for kind in kinds if kind])


def view(block: Block, output: str, chapter: Chapter, **values: Any) -> Any:
    """The block as text, with whatever its template sets at the top level as attributes."""
    return block_template(output, block).make_module({"block": block, "chapter": chapter} | values)


def _line_maths(tex: str) -> Markup:
    return katex_html(rf"\displaystyle {tex}")


TEMPLATES = environment(
    view=view,
    markdown=markdown,
    inline=inline,
    python=python,
    display_maths=display_maths,
    line_maths=_line_maths,
    notebook_template=notebook_templates.get_template,
    outline=outline,
    inline_svg=inline_svg,
    first_still=first_still,
    workbench_parts=workbench_parts,
    earlier_exercises=earlier_exercises,
    letter=ascii_uppercase.__getitem__,
    class_name=lambda value: type(value).__name__,
    number=lambda value, style: format(value, style).replace("-", "−"),
    clock=lambda minutes: f"{minutes // 60}:{minutes % 60:02}",
    without=lambda text, pattern: re.sub(pattern, "", text),
    asset=lambda name: Markup((ASSETS / name).read_text(encoding="utf-8")),
)
TEMPLATES.globals.update(MISCONCEPTIONS=MISCONCEPTIONS, figure=markup, MAX_PRESSES=MAX_PRESSES)
TEMPLATES.globals["TYPESETTERS"] = {
    "prose": markdown,
    "words": inline,
    "maths": _line_maths,
    "code": python,
}
