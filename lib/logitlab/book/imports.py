"""Finds the modules that a notebook's code uses, from its syntax tree."""

import ast
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager

from logitlab.practice.cells.syntax import parse


def parse_cell(source: str) -> ast.Module:
    """The syntax tree of a cell, in which `%time` and `np.exp?` are calls of `get_ipython`."""
    tree = parse(source)
    return tree if tree.body else parse(TransformerManager().transform_cell(source))


def imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the full name of what was imported."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.asname or alias.name.partition(".")[0], alias.name
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"


class Imported:
    """The names that a notebook's cells have imported so far."""

    def __init__(self) -> None:
        self.origins = {"plt": "matplotlib.pyplot", "get_ipython": "IPython"}

    def used_by(self, tree: ast.Module) -> set[str]:
        """The full names of what the next cell imports, or takes from an earlier cell's imports."""
        own = list(imports(tree))
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        assigned |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        for name in assigned:
            self.origins.pop(name, None)
        self.origins.update(own)
        read = {node.id for node in names} - parameters
        return {origin for _, origin in own} | {self.origins[n] for n in read & self.origins.keys()}
