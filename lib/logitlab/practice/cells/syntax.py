"""Questions about a learner's code, answered from its syntax tree so that comments never count."""

import ast
from contextlib import suppress


def parse(source: str) -> ast.Module:
    """The syntax tree, which is empty if the code cannot be read: running it will report why."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def name_of(node: ast.AST) -> str:
    """The last name in `exp` or `np.exp`, or "" for any other node."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def names_in(source: str) -> set[str]:
    """Every variable, attribute and imported name."""
    nodes = ast.walk(parse(source))
    return {node.name if isinstance(node, ast.alias) else name_of(node) for node in nodes} - {""}


def functions_in(*sources: str) -> set[tuple[str, str]]:
    """Each top-level function's name and syntax tree, which comments and spaces do not change."""
    nodes = (node for source in sources for node in parse(source).body)
    return {(node.name, ast.dump(node)) for node in nodes if isinstance(node, ast.FunctionDef)}


def normalised(source: str) -> str:
    """Code without its comments and docstrings, and with standard spaces and brackets."""
    tree = parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    with suppress(RecursionError, ValueError):
        return ast.unparse(tree)
    return ""


def sets_attributes(source: str) -> bool:
    """Whether code sets an attribute, which could outlive the run: on a class, for example."""
    return any(
        (isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
        or (isinstance(node, ast.Name) and node.id in ("setattr", "delattr"))
        for node in ast.walk(parse(source))
    )
