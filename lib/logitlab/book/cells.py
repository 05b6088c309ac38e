"""Decides which block each cell of a notebook is."""

import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from logitlab.book import blocks
from logitlab.book.blocks import Answer, Block, Call, ExerciseCall

CALLS = {
    kind.kind: kind
    for kind in vars(blocks).values()
    if isinstance(kind, type) and issubclass(kind, Call) and "kind" in vars(kind)
}
CALL = re.compile(rf"""({"|".join(CALLS)})\((?:["']([\w-]+)["'])?.*\)""")
PLOTS = re.compile(r"\bplt\b|\bmatplotlib\b")
OTHER_PACKAGES = re.compile(r"\b(sklearn|statsmodels|scipy|pandas|ipywidgets)\b")


def read_blocks(cells: Sequence[NotebookNode]) -> Iterator[Block]:
    """Every exercise is followed by its answer cell, which is made if the author left it out."""
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if _is_answer(cell):
            continue
        yield (block := _block(cell))
        if isinstance(block, ExerciseCall):
            made = new_code_cell(id=f"answer-{block.id}"[:64], metadata={"tags": ["answer"]})
            answer = Answer(following if following and _is_answer(following) else made, block.name)
            answer.cell.source = answer.handed_out("folded")
            yield answer


def _is_answer(cell: NotebookNode) -> bool:
    return "answer" in cell.metadata.get("tags", [])


def _block(cell: NotebookNode) -> Block:
    tags, source = cell.metadata.get("tags", []), cell.source.strip()
    if cell.cell_type != "code":
        return blocks.Pencil(cell) if "problem" in tags else blocks.Prose(cell)
    if call := CALL.fullmatch(source):
        return CALLS[call[1]](cell, call[2] or "")
    if "logitlab.notebook" in source or "setup" in tags:
        return blocks.Setup(cell)
    if PLOTS.search(source):
        return blocks.Plot(cell)
    if OTHER_PACKAGES.search(source) or "notebook-only" in tags:
        return blocks.NotebookCode(cell)
    return blocks.Code(cell)
