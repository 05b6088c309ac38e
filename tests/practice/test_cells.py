"""Editing and running a chapter's cells."""

import io
import warnings
from contextlib import redirect_stdout

import numpy as np

from logitlab.practice.cells.bridge import run_cells
from tests.practice.page_cells import run_in_the_page

WARNING_OR_NOT = [
    "print(np.exp(np.array([1, 1000.0])))",
    "from numpy import log\nprint(log([0.0, -1, 1]))",
    "z = np.array([800.0])\nprint(1 / (1 + np.e**z))",
    "print(np.array([1, 0]) / 0, np.array([1, 0]) // 0)",
    "print(np.vecdot(np.full((2, 3), np.nan), np.ones(3)), np.ones((2, 3)) @ [np.inf, 0, 0])",
    "a = np.full(2, 1e200); b = a\na *= a\nprint(b)",
    "a = np.ones(3)\na[1:] /= 0\nprint(a)",
    "print(np.sqrt([-1.0]), np.array([np.inf]) - np.inf)",
    "print(np.array([np.inf, np.nan]) * 2, np.exp([np.inf]), np.log([np.nan]), np.exp([-1e4]))",
    "with np.errstate(over='ignore'):\n    print(np.exp([1000]))",
    "with np.errstate(over='raise'):\n try: np.exp([1000])\n except FloatingPointError: print(1)",
    "import warnings\nwarnings.warn('mine')",
    "def square(x): print('once'); return x * 2\nprint(square([1]), sum([[1]], []), '%d' % 3)",
    "match 1 + 2j:\n    case 1 + 2j: print('matched')",
    "class A:\n def f(self): return 1\nclass B(A):\n def f(self): return super().f() + 1\nB().f();",
]
PAST_32_BITS = [
    "np.array([100000]) ** 2",
    "np.arange(1, 20).prod(), np.prod(range(1, 20)), np.cumsum([2**30] * 3)",
    "np.square(100000), np.power(10, 12), np.dot([10**5], [10**5])",
    "np.array([1]) * 3_000_000_000, np.array([True]).sum() * 10**5 * 10**5",
    "np.array([3e9]).astype(int), np.array([3 * 10**9], dtype=int), np.zeros(2, int) + 2**40",
    "np.arange(3).dtype == int, np.arange(6).reshape(2, 3) @ np.full(3, 10**9)",
    "np.unique([10**5], return_counts=True)[0] ** 2, np.sum([[1, 2]], 1), np.diff([1, 4], 1)",
]


def last(*sources):
    return list(run_cells(list(sources)))[-1]


def as_a_notebook_would(source):
    with warnings.catch_warnings(record=True, action="always") as caught:  # noqa: SIM117
        with redirect_stdout(io.StringIO()) as printed:
            exec(source, {"np": np})
    told = {f"Line {one.lineno}: {one.category.__name__}: {one.message}" for one in caught}
    return printed.getvalue().rstrip("\n"), told


def test_warnings_and_large_integers_in_the_page_are_those_of_a_notebook():
    in_place = "a = np.arange(3)\nb = a[1:]\nb *= 10**5\nb *= b\nprint(repr(a))"
    sources = [*WARNING_OR_NOT, *(f"print(repr(({code})))" for code in PAST_32_BITS), in_place]
    # Last, since it replaces built-ins such as `sum` in the cells below.
    sources.append(
        "from numpy import *\nprint(exp([1000]), linalg.norm([3, 4]), random.rand() < 1)"
    )
    explained = ["np.random.randint(10**10)", "np.array([100000], np.int32) ** 2"]
    results, (too_large, wrapped) = run_in_the_page(sources, explained)
    for source, result in zip(sources, results, strict=True):
        assert "message" not in result, source
        assert (result["printed"], set(result["warnings"])) == as_a_notebook_would(source), source
    assert "32-bit integers" in too_large["message"]
    assert "1410065408" in wrapped["printed"] and "wrap round" in wrapped["warnings"][0]


def test_the_standard_library_finds_the_cells_code_in_main():
    sources = [
        'def double(x):\n    """\n    >>> double(2)\n    5\n    """\n    return 2 * x',
        "import doctest\ndoctest.testmod()",
        "import pickle\npickle.loads(pickle.dumps(double))(4)",
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): assert double(1) == 2\n"
        "unittest.main(argv=[''], exit=False).result.testsRun",
    ]
    ((_, *results),) = run_in_the_page(sources)
    last_lines = [result["printed"].rpartition("\n")[2] for result in results]
    assert last_lines == ["TestResults(failed=1, attempted=1)", "8", "1"]


def test_a_cell_sees_earlier_names_and_settings_and_shows_only_its_own_output():
    first = "a = 1; print('earlier'); np.log([0]); np.set_printoptions(precision=2)"
    result = last(first, "1 / 0", "b = 2", "print(a)\nb * np.ones(2) / 3")
    assert result == {"printed": "1\narray([0.67, 0.67])", "warnings": [], "needs_restart": False}


def test_one_run_leaves_nothing_for_the_next():
    assert last("a = 1; np.pi = 3", "a")["needs_restart"]
    assert last("round(np.pi, 2)")["printed"] == "3.14"
    assert "NameError" in last("a")["traceback"]


def test_an_error_keeps_what_was_printed_and_shows_its_line():
    result = last("print('so far')\n1 / 0")
    assert result["printed"] == "so far"
    assert result["traceback"] == "Line 2:\n    1 / 0\nZeroDivisionError: division by zero"


def test_a_missing_package_points_to_the_notebook():
    assert "notebook" in last("import a_plotting_package")["message"]
