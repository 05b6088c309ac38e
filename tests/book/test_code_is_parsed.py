"""Comments and strings do not change how the book's model reads code."""

from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_output

from logitlab.book.blocks import ExerciseCall, Listing
from logitlab.book.recall import prompts
from tests.contents import COURSE


def brief(code):
    output = new_output("execute_result", {"text/plain": code})
    return Listing(new_code_cell(outputs=[output])).brief_code


@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_listing_cuts_each_docstring_to_its_summary(quotes, indent):
    start = f"{indent}def f():\n{indent}    {quotes}Summary."
    end = f"{quotes}\n{indent}    return 1\n\n"
    assert brief(2 * f"{start}\n\n{indent}    More.\n{indent}    {end}") == 2 * f"{start}{end}"


@pytest.mark.parametrize(
    "code",
    [
        'def f():\n    return """One.\n\n    Two."""',
        'def f():\n    """Summary."""  # why\n\n    return 1\n\n\ndef g():\n    """Other."""',
    ],
)
def test_a_listing_keeps_whatever_is_not_a_docstring(code):
    assert brief(code) == code


@pytest.mark.parametrize(
    ("body", "expected"), [("return ...", True), ("return -z  # hmm...", False)]
)
def test_dots_in_a_comment_are_not_a_gap_to_fill(monkeypatch, body, expected):
    prompt = next(one for one in prompts(COURSE) if isinstance(one.block, ExerciseCall))
    exercise = replace(prompt.block.item, starter=f"def f(z):\n    {body}")
    monkeypatch.setattr(ExerciseCall, "item", exercise)
    assert prompt.is_from_scratch == expected
