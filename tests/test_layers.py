"""Imports point one way, and what runs in the page needs only what the page has."""

import ast
import sys

from logitlab.publish.paths import PACKAGE

# The mathematics is layer 0. `lessons` itself is only an index, which imports nothing.
ORDER = "formulas explorers practice lessons workbench notebook book publish grading cli __main__"
# Only the tests read a chapter's audit.py, so it stands above them all.
LAYERS = {part: place for place, part in enumerate([*ORDER.split(), "audit"], 1)}
INDEX = ["logitlab", "lessons"]


def imports():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        part = "audit" if path.match("lessons/*/audit.py") else part
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((part, f"{node.module}.{a.name}".split(".")) for a in node.names)


def is_ours(name):
    return name[0] == "logitlab" and len(name) > 1


def test_no_layer_imports_one_above_it():
    ours = [(part, name[1]) for part, name in imports() if is_ours(name) and name != INDEX]
    assert ("publish", "notebook") in ours
    assert [pair for pair in ours if LAYERS.get(pair[1], 0) > LAYERS.get(pair[0], 0)] == []


def test_the_pages_code_needs_only_numpy():
    known = {*sys.stdlib_module_names, "logitlab", "numpy", "pyodide"}
    in_page = ((part, name) for part, name in imports() if LAYERS.get(part, 0) < LAYERS["notebook"])
    others = {(part, name[0]) for part, name in in_page}
    assert {pair for pair in others if pair[1] not in known} == {
        ("tables", "chardet"),
        # Only inside the method that scikit-learn itself calls.
        ("estimator", "sklearn"),
    }
