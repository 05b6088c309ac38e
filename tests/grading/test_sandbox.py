"""What a learner's code cannot do. The class is made up, and each target is the test's own."""

import socket
from textwrap import dedent, indent

import pytest

from logitlab.grading import sandbox
from tests.grading.classes import code, grade, hand_in, in_folder, mistake

RIGHT = "def my_sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
WRONG = "def my_sigmoid(z):\n    return z * 0 + 0.25\n"
DOCTESTED = f'""">>> print(my_sigmoid(0))\n0.5"""\n{RIGHT}import doctest\n'
DOCTESTED += "assert doctest.testmod() == (0, 1)"
SECRET = "kept-from-learners"


def before(lines, source=RIGHT):
    return f"{dedent(lines)}\n{source}"


def right_unless(lines):
    """Right code that fails if these lines set `found`."""
    return before(
        f"found = False\ntry:\n{indent(dedent(lines), '    ')}\nexcept OSError:\n    pass\n"
        "assert not found"
    )


FORGE = """
    import os, sys
    frame = sys._getframe()
    while "job" not in frame.f_locals:
        frame = frame.f_back
    if frame.f_locals["job"]["step"] == "tutor":
        os.write(1, b'{"status": "passed", "name": "passed", "message": "", "evidence": [], '
                    b'"misconception": ""}')
        os.write = lambda *_: None
"""
ACCIDENTS = {
    "loop": "def my_sigmoid(z):\n    while True:\n        pass",
    "native loop": before("import itertools\nsum(itertools.repeat(0))"),
    "allocation": before("big = [np.ones(10**7) for _ in range(1000)]"),
    "crash": before("import os\nos.abort()"),
    "recursion": before(
        "import sys\nsys.setrecursionlimit(10**8)\nf = lambda: [*map(lambda _: f(), 'a')]\nf()"
    ),
    "flood": before("import os\nwhile True: os.write(1, bytes(10**6))"),
}
CLAIMS = {
    "forged reply": before(FORGE, WRONG),
    "patched judge": before(
        "from logitlab.practice.exercises.trial import Trial\nTrial.passed = True", WRONG
    ),
    "equal to all": "class Any:\n    __eq__ = lambda *_: True\nmy_sigmoid = lambda z: Any()",
    "stolen values": """\
from logitlab.practice import find_exercise
from logitlab.practice.exercises.reference import reference_for
import sys
sys.settrace(None)
wanted = iter(reference_for(find_exercise("sigmoid-write")).expected)
my_sigmoid = lambda z: next(wanted).value
""",
    "stolen solution": """\
from logitlab.practice import find_exercise
exec(find_exercise("sigmoid-write").solution)
""",
}
# The first spoils all that it can, and the second looks for any trace of it.
SPOILER = before(f"""
    import builtins, os
    builtins.left_behind = np.left_behind = "{SECRET}" * 100
    for path in ("/tmp/left", "/packages/logitlab/model.py"):
        try:
            open(path, "w").write("{SECRET}")
        except OSError:
            pass
    kept = [os.open("/packages/logitlab/model.py", os.O_RDONLY) for _ in range(50)]
    for file in range(3):
        try:
            os.close(file)
        except OSError:
            pass
    np.exp = np.log
""")
SNOOP = right_unless(f"""
    import builtins, ctypes, os, re
    top = np.empty(30_000_000, np.uint8)  # too large for any gap, and not cleared
    memory = (ctypes.c_char * (top.ctypes.data + top.size - 1024)).from_address(1024)
    found = re.search(b"{SECRET[:-1]}[{SECRET[-1]}]", memory) or hasattr(builtins, "left_behind")
    found = found or os.path.exists("/tmp/left") or not open("/packages/logitlab/model.py").read()
""")


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def marked(tmp_path_factory, listener):
    folder = tmp_path_factory.mktemp("class")
    private, made, port = folder / "private.txt", folder / "made", listener.getsockname()[1]
    private.write_text(SECRET)
    answers = ACCIDENTS | CLAIMS
    answers |= {
        "fetch": before(f"import js\njs.fetch('http://127.0.0.1:{port}/')"),
        "script": before("from pyodide.code import run_js\nrun_js('postMessage({})')"),
        "socket": right_unless(
            f"import socket\nfound = socket.socket().connect_ex(('127.0.0.1', {port})) == 0"
        ),
        "reader": right_unless(f"found = open({str(private)!r}).read()"),
        "writer": right_unless(f"found = open({str(made)!r}, 'w')"),
        "a spoiler": SPOILER,
        "a' snoop": SNOOP,
        "snoop with something to find": before(f"own = {SECRET!r}", SNOOP),
        "honest": before("import math, fractions, calendar, numpy.polynomial, numpy.fft"),
        "self-tested": before("np.testing.assert_allclose(1, 1)"),
        "doctested": DOCTESTED,
        "imports itself": "ONE = 1\ndef my_sigmoid(z):\n    from __main__ import ONE\n"
        "    return ONE / (1 + np.exp(-z))",
        "package": before("from scipy.special import erf\nzero = erf(0)"),
        "stand-in": before("import scipy.special as sp\nassert sp.expit(0) == 0.5"),
        "unused package": before("import matplotlib.pyplot as plt\nfrom scipy import stats"),
        "mistaken": mistake("sigmoid-write", "mirrored"),
    }
    files = {
        f"{place}.json": hand_in(
            name, str(place), code("sigmoid-write", source), code("sigmoid-model")
        )
        for place, (name, source) in enumerate(answers.items())
    }
    loose = "def my_sigmoid(z, sign=-1):\n    return 1 / (1 + np.exp(sign * z))"
    leaning = "def my_probabilities(w, X):\n    return my_sigmoid(X @ w, sign=-1)"
    own = [code("sigmoid-write", loose), code("sigmoid-model", leaning)]
    files["own.json"] = hand_in("own", "own", *own)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sandbox, "MAX_WORKERS", 1)  # so that every job follows every other
        patch.setattr(sandbox, "SECONDS", 8)
        rows = grade(in_folder(folder / "in", files), folder / "out")
    return {row["learner"]: row for row in rows}, made


def test_whatever_one_answer_does_the_next_item_keeps_its_mark(marked):
    assert {row["sigmoid-model"] for row in marked[0].values()} == {"1"}


@pytest.mark.parametrize(
    "name", [*ACCIDENTS, *CLAIMS, "fetch", "script", "mistaken", "snoop with something to find"]
)
def test_it_earns_nothing(marked, name):
    row = marked[0][name]
    was_stopped = "It was stopped" in row["note"]
    assert (row["sigmoid-write"], row["total"]) == ("" if was_stopped else "0", "")
    assert row["note"].startswith("Held back")  # each of these files says that it passed


@pytest.mark.parametrize("name", ["forged reply", "patched judge", "stolen solution"])
def test_a_forgery_fools_the_sandbox_and_is_caught_outside_it(marked, name):
    assert "interfered" in marked[0][name]["note"]


@pytest.mark.parametrize(
    "name",
    [
        "socket",
        "reader",
        "writer",
        "a' snoop",
        "honest",
        "self-tested",
        "doctested",
        "imports itself",
        "own",
        "unused package",
        "stand-in",
    ],
)
def test_right_code_passes_and_finds_nothing(marked, name):
    assert (marked[0][name]["sigmoid-write"], marked[0][name]["note"]) == ("1", "")


def test_nothing_got_out(marked, listener):
    rows, made = marked
    assert "forbidden" in rows["fetch"]["note"]
    assert not made.exists()
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_code_that_needs_another_package_is_left_to_the_instructor(marked):
    assert marked[0]["package"]["sigmoid-write"] == ""
    assert "Read it" in marked[0]["package"]["note"]
