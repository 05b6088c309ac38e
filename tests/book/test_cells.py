"""A cell's kind comes from its syntax tree, so comments, strings and spacing change nothing."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from logitlab.book.cells import read_blocks
from tests.contents import COURSE

NOISE = '  # no pandas, plt or logitlab.notebook; explore("x")'


def last_block(*sources):
    return list(read_blocks([new_code_cell(source) for source in sources]))[-1]


@pytest.mark.parametrize(
    "source",
    [
        'explore("sigmoid-curve")  # try it',
        "# Move the slider.\nexplore('sigmoid-curve');",
        'explore(\n    "sigmoid-curve",  # (the first)\n)',
        'explore (name="sigmoid-curve")',
    ],
)
def test_a_lone_call_is_its_component_however_it_is_written(source):
    block = last_block(source)
    assert (block.kind, block.name) == ("explore", "sigmoid-curve")


@pytest.mark.parametrize(
    ("sources", "kind"),
    [
        (["x = np.arange(3)  # no need for pandas"], "code"),
        (['print("matplotlib, scipy and logitlab.notebook")'], "code"),
        (["pandas = 3\nplt_count = pandas"], "code"),
        (['# explore("sigmoid-curve")'], "code"),
        (["import math, numpy.linalg\nfrom logitlab import sigmoid"], "code"),
        (["from scipy import stats", "stats = [1]", "stats"], "code"),
        (["from scipy import stats", "def mean(stats): return sum(stats)"], "code"),
        (["import torch"], "notebook"),
        (["import pandas as pd", "pd.DataFrame()"], "notebook"),
        (["%time sum(range(9))"], "notebook"),
        (["from logitlab.notebook import quiz", "quiz('a-b'); quiz('a-c')"], "notebook"),
        (["from matplotlib.pyplot import plot", "plot([1, 2])"], "plot"),
        (["%matplotlib inline\nplt.plot([1, 2])"], "plot"),
        (["from logitlab import notebook"], "setup"),
    ],
)
def test_what_a_cell_imports_and_uses_decides_where_it_runs(sources, kind):
    assert last_block(*sources).kind == kind


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.stem)
def test_a_comment_on_every_cell_changes_no_block(chapter):
    cells = chapter.notebook().cells
    for cell in cells:
        if cell.cell_type == "code":
            cell.source += NOISE
    found = [(block.kind, block.name) for block in read_blocks(cells)]
    assert found == [(block.kind, block.name) for block in chapter.blocks]


def test_a_cell_that_only_inherited_the_answer_tag_is_kept():
    tagged = {"metadata": {"tags": ["answer"]}}
    cells = [
        new_code_cell('exercise("sigmoid-write")'),
        new_code_cell("def my_sigmoid(z): ...", **tagged),
        new_code_cell("print(1)", **tagged),
        new_markdown_cell("check", **tagged),
        new_code_cell('check("sigmoid-gone", my_gone)', **tagged),
    ]
    assert [block.kind for block in read_blocks(cells)] == ["exercise", "answer", "code", "prose"]


@pytest.mark.parametrize("hint", ["Hint.", "<details><summary>More</summary>Hint.</details>"])
def test_the_text_between_two_folds_of_a_pencil_problem_is_part_of_the_question(hint):
    fold = "<details><summary>Open</summary>\n\n{}\n\n</details>".format
    source = "\n\n".join(["(a) First?", fold(f"{hint} Try."), "(b) Second?", fold("Answer.")])
    (pencil,) = read_blocks([new_markdown_cell(source, metadata={"tags": ["problem"]})])
    assert pencil.statement == "(a) First?\n\n(b) Second?"
    assert pencil.solution.split() == f"{hint} Try. Answer.".split()
