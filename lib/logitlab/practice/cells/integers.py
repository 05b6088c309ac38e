"""Gives a learner's code in the page the 64-bit integers that it would have in a notebook.

NumPy's default integer has 32 bits in the browser, so `np.array([100_000]) ** 2` would wrap round.
Values are widened on their way into and out of an operation, which itself is left as it was.
"""

import ast
import re
import warnings
from typing import Any

import numpy as np
from numpy import asarray, int32, int64, ndarray

NARROW = np.dtype(int).itemsize < 8
EXPLANATION = (
    "Part of this used 32-bit integers, which stop at 2,147,483,647. They are NumPy's default in "
    "a browser. Use floats, or `dtype=np.int64`."
)
LEFT_NARROW = (
    "this code names int32, so all its integers keep the browser's 32 bits, and wrap round past "
    "2,147,483,647"
)
# These can outgrow their arguments, so even a list of integers must reach them wide.
GROWING = re.compile(
    "(nan)?(cum)?(sum|prod)|add|subtract|multiply|square|pow(er)?|matrix_power|left_shift|lcm"
    "|v?dot|inner|outer|matmul|tensordot|kron|convolve|polyval|vander|diff"
)
# These may return their argument, and a copy would hide any change made through it.
PASSING = re.compile(r"as\w*array|atleast_\dd|squeeze")
TAKES_A_TYPE = re.compile(r"astype|issubdtype|dtype|(as)?array|(zeros|ones|empty|full)(_like)?")


def widened(tree: ast.Module, namespace: dict[str, Any]) -> ast.Module:
    """The tree to run in this namespace. Code that names `int32` is taken to want it."""
    if not NARROW:
        return tree
    named = (one for one in ast.walk(tree) if getattr(one, "attr", "") == "int32")
    if line := getattr(next(named, None), "lineno", 0):
        warnings.warn_explicit(LEFT_NARROW, SyntaxWarning, "", line)
        return tree
    namespace |= {"__wide__": _wide, "__made__": _made, "__for__": _for, "__int__": int64}
    return ast.fix_missing_locations(_Widen().visit(tree))  # type: ignore[no-any-return]


def as_in_a_notebook(printed: str) -> str:
    """NumPy names an array's type unless it is the default, which 64 bits now stand in for."""
    return re.sub(r",\s+dtype=int64\)", ")", printed) if NARROW else printed


def ran_out_of_bits(text: str) -> bool:
    return NARROW and bool(re.search("convert to C long|out of bounds for int32", text))


class _Widen(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        node.left, node.right = (
            self.visit(one) if isinstance(one, ast.BinOp) else _operand(self.visit(one))
            for one in (node.left, node.right)
        )
        return _through("__made__", node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        plain = not any(isinstance(part, ast.Call) for part in ast.walk(node.func))
        self.generic_visit(node)
        if TAKES_A_TYPE.fullmatch(name):
            node.args = list(map(_type, node.args))
        elif name == "__watched_power__":  # the checker's form of **
            node.args = list(map(_operand, node.args))
        elif plain and GROWING.fullmatch(name):
            # The second argument of a sum or a product is an axis.
            for place, one in enumerate(node.args[: 1 if name.endswith(("sum", "prod")) else 2]):
                if not isinstance(one, ast.Starred):
                    node.args[place] = _through("__for__", one, node.func)
        for keyword in node.keywords:
            if keyword.arg == "dtype":
                keyword.value = _type(keyword.value)
        return node if PASSING.fullmatch(name) else _through("__made__", node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.left, ast.Attribute) and node.left.attr == "dtype":
            node.left.value = _operand(node.left.value)
            node.comparators = list(map(_type, node.comparators))
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = list(map(self.visit, node.body))  # a pattern may hold no call
        return node


def _through(helper: str, node: ast.expr, *more: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node, *more], []), node)


def _operand(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Constant) else _through("__wide__", node)


def _type(node: ast.expr) -> ast.expr:
    is_int = isinstance(node, ast.Name) and node.id == "int"
    return ast.copy_location(ast.Name("__int__", ast.Load()), node) if is_int else node


def _wide(value: Any) -> Any:
    kind = type(value)
    narrow = kind is int32 or (kind is ndarray and value.dtype == int32)
    return value.astype(int64) if narrow else value


def _made(value: Any) -> Any:
    """A view is left alone, since it must go on sharing its numbers."""
    return value if type(value) is ndarray and value.base is not None else _wide(value)


def _for(value: Any, function: Any) -> Any:
    function = getattr(function, "function", function)  # the checker wraps some of NumPy's
    if not str(getattr(function, "__module__", "")).startswith("numpy"):
        return value
    if type(value) is int:
        return int64(value) if abs(value) < 2**63 else value
    if type(value) in (list, tuple, range) and asarray(value).dtype == int32:
        value = asarray(value)
    return _wide(value)
