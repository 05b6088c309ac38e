"""Runs a learner's code so that accidents end with a message and leave nothing behind.

This is no security barrier: the learner runs their own code on their own machine.
"""

import builtins
import io
import linecache
import sys
import tokenize
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any, NoReturn

import numpy as np

from logitlab.practice.verdict import Verdict, failed

PROTECTED = {"builtins", "copy", "json", "logitlab", "math", "numpy", "random", "statistics"}
KEPT_CHARACTERS = 4_000
MAX_CHARACTERS = 5_000_000
MAX_WRITES = 300_000
SHOWN_FRAMES = 5


# None is an Exception, so that a learner's `except Exception` does not swallow it.
class TooMuchOutput(BaseException):
    pass


class AskedForInput(BaseException):
    pass


class EndlessLoop(BaseException):
    pass


class EarlierExerciseNeeded(BaseException):
    """The code has called an earlier exercise's function, which must be checked first."""


INTERRUPTIONS: dict[type[BaseException], Verdict] = {
    TooMuchOutput: failed(
        "flood",
        "Your code printed so much that it was stopped. Look for a `print` inside a loop that "
        "never ends.",
    ),
    EndlessLoop: failed(
        "endless",
        "Your code ran far longer than this small input needs, and was stopped. Look for a loop "
        "that never ends, or that takes far more steps than it needs.",
    ),
    EarlierExerciseNeeded: failed("earlier", "This builds on an earlier exercise."),
    AskedForInput: failed(
        "input",
        "`input()` has nobody to ask here. Take values from the function's arguments, or set "
        "them in the code.",
    ),
    SystemExit: failed(
        "exit",
        "Your code tries to close Python, as `exit()` does. To leave a function, use `return`; to "
        "leave a loop, use `break`. `unittest.main` needs `exit=False`.",
    ),
    MemoryError: failed(
        "memory",
        "Your code asked for more memory than there is. Look for an array with a huge shape, or "
        "a list that never stops growing.",
    ),
    RecursionError: failed(
        "recursion",
        "A function keeps calling itself and never stops. Check that it calls the function you "
        "meant.",
    ),
    SyntaxError: failed(
        "syntax",
        "Python could not read your code. Look at the line below, and at the one before it.",
    ),
}


@dataclass(frozen=True)
class Failure:
    """An exception, reduced to text so that it holds on to no memory.

    `shapes` belong to the arrays that are named on the learner's line that failed.
    """

    type: type[BaseException]
    text: str
    traceback: str
    shapes: tuple[tuple[str, tuple[int, ...]], ...] = ()

    @property
    def interruption(self) -> Verdict | None:
        """The verdict, if this failure has nothing to do with the mathematics."""
        return next(
            (verdict for kind, verdict in INTERRUPTIONS.items() if issubclass(self.type, kind)),
            None,
        )


class Printout(io.StringIO):
    """Keeps the start of what is printed, and ends a flood."""

    characters = 0
    writes = 0

    def write(self, text: str) -> int:
        if self.characters < KEPT_CHARACTERS:
            super().write(text[: KEPT_CHARACTERS - self.characters])
        self.characters += len(text)
        self.writes += 1
        if self.characters > MAX_CHARACTERS or self.writes > MAX_WRITES:
            raise TooMuchOutput
        return len(text)

    @property
    def text(self) -> str:
        cut = "\n… and more, which is not shown." if self.characters > KEPT_CHARACTERS else ""
        return self.getvalue().rstrip("\n") + cut


@dataclass
class Captured:
    """What a block of code printed and raised."""

    printed: str = ""
    failure: Failure | None = None


@contextmanager
def capture() -> Iterator[Captured]:
    """Catch what a block prints and raises. Jupyter's interrupt button still gets through."""
    result, printout = Captured(), Printout()
    try:
        with redirect_stdout(printout), redirect_stderr(printout):
            yield result
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        shapes = _shapes(error) if isinstance(error, ValueError | IndexError) else ()
        traceback.clear_frames(error.__traceback__)  # after a MemoryError, this makes room
        result.failure = Failure(type(error), str(error), learners_traceback(error), shapes)
    result.printed = printout.text


@contextmanager
def isolated() -> Iterator[None]:
    """Undo whatever a block does to NumPy, the library, the built-ins and their settings."""
    modules = {name: m for name, m in sys.modules.items() if name.partition(".")[0] in PROTECTED}
    spaces = [(vars(module), dict(vars(module))) for module in modules.values()]
    stdin, depth = sys.stdin, sys.getrecursionlimit()
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), np.printoptions():
        vars(builtins)["input"], sys.stdin = _refuse_input, io.StringIO()
        try:
            yield
        finally:
            for space, before in spaces:  # first, since the rest needs the built-ins back
                space.update(before)
            for space, before in spaces:
                if len(space) > len(before):
                    _remove_added_names(space, before)
            sys.modules.update(modules)
            sys.stdin = stdin
            sys.setrecursionlimit(depth)


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]} …"


def learners_frames(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    """Those frames, each with its line number, that run code which the learner wrote."""
    return [(frame, n) for frame, n in frames if frame.f_globals.get("__name__") == "__main__"]


class MainModule(ModuleType):
    """A `__main__` that also has its caller's names, since a function outlives its own module."""

    def __getattr__(self, name: str) -> Any:
        callers = learners_frames(traceback.walk_stack(sys._getframe()))
        own = next((frame.f_globals for frame, _ in callers), {})
        if name not in own:
            raise AttributeError(f"module '__main__' has no attribute {name!r}")
        return own[name]


@contextmanager
def fresh_namespace() -> Iterator[dict[str, Any]]:
    """The names of a new `__main__`, which is where a learner's code runs in Jupyter too."""
    before, module = sys.modules["__main__"], MainModule("__main__")
    vars(module)["np"] = np
    sys.modules["__main__"] = module
    try:
        yield vars(module)
    finally:
        sys.modules["__main__"] = before


def remember_lines(source: str, filename: str) -> None:
    """Let tracebacks and `inspect` quote code that is in no file."""
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)


def learners_traceback(error: BaseException) -> str:
    """The error, after those lines that led to it which the learner wrote."""
    frames = []
    for frame, number in learners_frames(traceback.walk_tb(error.__traceback__)):
        code = frame.f_code
        where = "" if code.co_name == "<module>" else f", in {code.co_name}"
        quoted = linecache.getline(code.co_filename, number).strip()
        frames.append(f"Line {number}{where}:\n    {shorten(quoted, 200)}")
    lines = list(dict.fromkeys(frames))[-SHOWN_FRAMES:]
    if isinstance(error, SyntaxError):
        text = (error.text or "").rstrip()
        column = (error.offset or 1) - 1 - (len(text) - len(text.lstrip()))
        caret = f"\n    {' ' * column}^" if text and column < 200 else ""
        lines.append(f"Line {error.lineno}:\n    {shorten(text.strip(), 200)}{caret}")
        lines.append(f"{type(error).__name__}: {error.msg}")
    elif not isinstance(error, TooMuchOutput | AskedForInput | EndlessLoop | EarlierExerciseNeeded):
        name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        lines.append(shorten(f"{name}: {error}".strip().removesuffix(":"), 500))
    return "\n".join(lines)


def _shapes(error: BaseException) -> tuple[tuple[str, tuple[int, ...]], ...]:
    if not (frames := learners_frames(traceback.walk_tb(error.__traceback__))):
        return ()
    frame, number = frames[-1]
    line = linecache.getline(frame.f_code.co_filename, number)
    values = {name: frame.f_locals.get(name) for name in _variables_on(line)}
    return tuple((n, v.shape) for n, v in values.items() if isinstance(v, np.ndarray))[:5]


def _variables_on(line: str) -> Iterator[str]:
    previous = ""
    with suppress(tokenize.TokenError):  # the line may be part of a longer statement
        for token in tokenize.generate_tokens(io.StringIO(line).readline):
            if token.type == tokenize.NAME and previous != ".":
                yield token.string
            previous = token.string


def _remove_added_names(space: dict[str, Any], before: dict[str, Any]) -> None:
    for name in space.keys() - before.keys():
        if not isinstance(space[name], ModuleType):
            del space[name]


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput
