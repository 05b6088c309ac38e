"""Traces a running answer for overflow, the log of 0, calls to the library and endless loops.

NumPy in the browser raises no floating-point warnings, so the functions that can overflow are
wrapped, and what goes into and comes out of them is inspected.
"""

import dis
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from inspect import CO_GENERATOR
from math import inf
from time import monotonic
from types import CodeType, FrameType
from typing import Any

import numpy as np
from numpy import asarray, isfinite, isinf

from logitlab.practice.cells.sandbox import EndlessLoop

HAZARDS = {
    **dict.fromkeys(["exp", "exp2", "expm1", "cosh", "sinh"], "overflow"),
    **dict.fromkeys(["pow", "power", "float_power"], "overflow"),
    **dict.fromkeys(["log", "log2", "log10", "log1p"], "log-zero"),
}
# A call is endless once it has passed both: a busy machine alone never makes it so.
MAX_LINES = 200_000
MAX_SECONDS = 1.0
JUMP = dis.opmap["JUMP_BACKWARD"]


@dataclass
class Trace:
    """What was seen during one call. `library` names the library's functions that it called.

    `hazards` may hold "overflow", "log-zero", and "where" if `np.where` then hid one.
    `effort` counts lines run and functions called: a cost that no machine's speed changes.
    """

    hazards: set[str] = field(default_factory=set)
    library: set[str] = field(default_factory=set)
    effort: int = 0


_watching: list[Trace] = []


class Watched:
    """A NumPy function that reports when finite numbers go in and an infinity comes out."""

    def __init__(self, function: Callable[..., Any], hazard: str) -> None:
        self.function, self.hazard = function, hazard

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)

    def __repr__(self) -> str:
        return repr(self.function)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self.function(*arguments, **options)
        if _watching and asarray(result).dtype.kind == "f" and isinf(result).any():
            new = isinf(result) & options.get("where", True)
            for argument in arguments:
                if argument is not result:  # with `out=`, the input may be gone
                    new = new & isfinite(asarray(argument, dtype=float))
            if new.any() and not _in_library(sys._getframe(1)):
                _watching[-1].hazards.add(self.hazard)
        return result


class WatchedWhere(Watched):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        chooses = len(arguments) == 3
        if chooses and _watching and _watching[-1].hazards and not _in_library(sys._getframe(1)):
            _watching[-1].hazards.add(self.hazard)
        return self.function(*arguments, **options)


def _wrapper(kind: type[Watched], function: Callable[..., Any], hazard: str) -> Watched:
    """A wrapper whose class has the name of the original's, since Python's errors quote it."""
    wrapper: Watched = type(f"numpy.{type(function).__name__}", (kind,), {})(function, hazard)
    return wrapper


WRAPPERS = {name: _wrapper(Watched, getattr(np, name), risk) for name, risk in HAZARDS.items()}
WRAPPERS["where"] = _wrapper(WatchedWhere, np.where, "where")
# For the rewriter: `np.e ** z` overflows just as `np.exp(z)` does.
HOOKS = {"__pow__": Watched(operator.pow, "overflow")}


@contextmanager
def wrapped(namespace: dict[str, Any]) -> Iterator[None]:
    """Wrap NumPy's functions in a namespace, under whatever names it has for them."""
    wrappers = {id(wrapper.function): wrapper for wrapper in WRAPPERS.values()}
    originals = {name: value for name, value in namespace.items() if id(value) in wrappers}
    namespace.update({name: wrappers[id(value)] for name, value in originals.items()})
    try:
        yield
    finally:
        namespace.update(originals)


def call_watched(
    function: Callable[..., Any], arguments: Sequence[Any], trace: Trace, max_effort: float = inf
) -> Any:
    """Call a function, and note in `trace` what it does. It is stopped past `max_effort`."""
    lines, calls, start = 0, 0, monotonic()
    here, tracer = sys._getframe(), sys.gettrace()

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += 1
        if lines + calls > max_effort or (lines > MAX_LINES and monotonic() - start > MAX_SECONDS):
            raise EndlessLoop
        return on_line

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        nonlocal calls
        calls += 1
        module = frame.f_globals.get("__name__")
        if module == "__main__":
            if _jumps_to_itself(frame.f_code):
                frame.f_trace, frame.f_trace_opcodes = on_line, True
            return on_line
        # The garbage collector may close any generator now, and that looks like a call of it.
        if _is_mathematics(module) and not frame.f_code.co_flags & CO_GENERATOR:
            name, caller = frame.f_code.co_qualname.removesuffix(".fit"), frame.f_back
            while caller and not _in_library(caller):
                caller = caller.f_back
            if caller is here and name.isidentifier():
                trace.library.add(name)
        return None

    def overflowed(*_: object) -> None:
        if not _in_library(sys._getframe(1)):
            trace.hazards.add("overflow")

    # A notebook's function is compiled already, so there NumPy itself reports on `**`.
    with np.errstate(over="call", call=overflowed):
        _watching.append(trace)
        sys.settrace(on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(tracer)
            trace.effort = lines + calls
            _watching.pop()


def _in_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("logitlab.")


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Whether it has a loop that starts no new line, as `while True: pass` can compile to."""
    if JUMP not in code.co_code[::2]:
        return False
    steps = dis.get_instructions(code)
    return any(step.opcode == JUMP and step.argval == step.offset for step in steps)


@cache
def _is_mathematics(module: str | None) -> bool:
    """Whether a module holds functions of the library that could stand in for an answer."""
    # The package itself only looks names up, as an import or a misspelling makes it do.
    if not str(module).startswith("logitlab."):
        return False
    return str(module).split(".")[1] not in ("practice", "lessons", "datasets")
