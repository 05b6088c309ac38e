"""Decides which block each cell of a notebook is."""

import ast
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from logitlab.book import blocks
from logitlab.book.blocks import Answer, Block, Call, ExerciseCall
from logitlab.book.imports import Imported, imports, parse_cell
from logitlab.packages import IN_THE_PAGE
from logitlab.practice.cells.syntax import names_in

CALLS = {
    kind.kind: kind
    for kind in vars(blocks).values()
    if isinstance(kind, type) and issubclass(kind, Call) and "kind" in vars(kind)
}


def read_blocks(cells: Sequence[NotebookNode]) -> Iterator[Block]:
    """The cells as blocks. An exercise's answer cell is made if the author left it out."""
    imported = Imported()
    block = None
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        # A cell that has only inherited the tag, as a duplicate does, is the author's own.
        if _is_answer(cell) and (isinstance(block, ExerciseCall) or _calls_check(cell)):
            block = None
            continue
        yield (block := _block(cell, imported))
        if isinstance(block, ExerciseCall):
            made = new_code_cell(id=f"answer-{block.id}"[:64], metadata={"tags": ["answer"]})
            answer = Answer(following if following and _is_answer(following) else made, block.name)
            answer.cell.source = answer.handed_out("folded")
            yield answer


def _is_answer(cell: NotebookNode) -> bool:
    return "answer" in cell.metadata.get("tags", [])


def _calls_check(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "check" in names_in(cell.source)


def _block(cell: NotebookNode, imported: Imported) -> Block:
    tags = cell.metadata.get("tags", [])
    if cell.cell_type != "code":
        return blocks.Pencil(cell) if "problem" in tags else blocks.Prose(cell)
    tree = parse_cell(cell.source)
    if call := _lone_call(cell, tree):
        return call
    used = imported.used_by(tree)
    packages = {name.partition(".")[0] for name in used}
    if "setup" in tags or any(_is_for_notebooks(name) for _, name in imports(tree)):
        return blocks.Setup(cell)
    if "matplotlib" in packages:
        return blocks.Plot(cell)
    if "notebook-only" in tags or packages - IN_THE_PAGE or any(map(_is_for_notebooks, used)):
        return blocks.NotebookCode(cell)
    return blocks.Code(cell)


def _lone_call(cell: NotebookNode, tree: ast.Module) -> Call | None:
    match tree.body:
        case [ast.Expr(ast.Call(ast.Name(function), arguments, keywords))] if function in CALLS:
            match [*arguments[:1], *(one.value for one in keywords if one.arg == "name")]:
                case [ast.Constant(str(name))]:
                    return CALLS[function](cell, name)
            return CALLS[function](cell)
    return None


def _is_for_notebooks(name: str) -> bool:
    return name.split(".")[:2] == ["logitlab", "notebook"]
