"""Gives a learner's code in the page the 64-bit integers that it would have in a notebook.

NumPy's default integer has 32 bits in the browser, so `np.array([100_000]) ** 2` would wrap round.
`rewriter.py` puts calls to the functions here around each operation.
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
MAY_GROW = re.compile(
    "(nan)?(cum)?(sum|prod)|add|subtract|multiply|square|pow(er)?|matrix_power|left_shift|lcm"
    "|v?dot|inner|outer|matmul|tensordot|kron|convolve|polyval|vander|diff"
)
# These may return their argument, and a copy would hide any change made through it.
MAY_RETURN_ARGUMENT = re.compile(r"as\w*array|atleast_\dd|squeeze")
TAKES_A_TYPE = re.compile(r"astype|issubdtype|dtype|(as)?array|(zeros|ones|empty|full)(_like)?")


def needs_widening(tree: ast.Module) -> bool:
    """Whether integers are narrow here. Code that names `int32` is taken to want them so."""
    if not NARROW:
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr == "int32":
            warnings.warn_explicit(LEFT_NARROW, SyntaxWarning, "", node.lineno)
            return False
    return True


def as_in_a_notebook(printed: str) -> str:
    """Printed text without `dtype=int64`, which NumPy leaves out where that is the default."""
    return re.sub(r",\s+dtype=int64\)", ")", printed) if NARROW else printed


def ran_out_of_bits(text: str) -> bool:
    return NARROW and bool(re.search("convert to C long|out of bounds for int32", text))


def widen_operand(value: Any) -> Any:
    kind = type(value)
    narrow = kind is int32 or (kind is ndarray and value.dtype == int32)
    return value.astype(int64) if narrow else value


def widen_result(value: Any) -> Any:
    """Widen any result but a view, which must go on sharing its numbers."""
    return value if type(value) is ndarray and value.base is not None else widen_operand(value)


def widen_argument(value: Any, function: Any) -> Any:
    """Widen what is passed to a function of NumPy's, even a Python integer or a list."""
    function = getattr(function, "function", function)  # the checker wraps some of NumPy's
    if not str(getattr(function, "__module__", "")).startswith("numpy"):
        return value
    if type(value) is int:
        return int64(value) if abs(value) < 2**63 else value
    if type(value) in (list, tuple, range) and asarray(value).dtype == int32:
        value = asarray(value)
    return widen_operand(value)
