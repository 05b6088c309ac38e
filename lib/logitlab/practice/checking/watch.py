"""Watches a running answer for overflow, for the log of 0, and for calls to the library.

NumPy in the browser raises no floating-point warnings, so the functions that can overflow are
wrapped, and what goes into and comes out of them is inspected.
"""

import ast
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np
from numpy import asarray, isfinite, isinf

HAZARDS = {
    **dict.fromkeys(["exp", "exp2", "expm1", "cosh", "sinh"], "overflow"),
    **dict.fromkeys(["pow", "power", "float_power"], "overflow"),
    **dict.fromkeys(["log", "log2", "log10", "log1p"], "log-zero"),
}
POWER = "__watched_power__"
# Tracing is slow, and a long loop has shown whom it calls well before this many events.
TRACED_EVENTS = 3_000


@dataclass
class Sightings:
    """`hazards` may hold "overflow", "log-zero", and "where" if `np.where` then hid one."""

    hazards: set[str] = field(default_factory=set)
    library: set[str] = field(default_factory=set)


_watching: list[Sightings] = []


class Watched:
    """A NumPy function that reports when finite numbers go in and an infinity comes out."""

    def __init__(self, function: Callable[..., Any], hazard: str) -> None:
        self.function, self.hazard = function, hazard

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self.function(*arguments, **options)
        if _watching and asarray(result).dtype.kind == "f" and isinf(result).any():
            new = isinf(result) & options.get("where", True)
            for argument in arguments:
                if argument is not result:  # with `out=`, the input may be gone
                    new = new & isfinite(argument)
            if new.any() and not _in_library(sys._getframe(1)):
                _watching[-1].hazards.add(self.hazard)
        return result


class WatchedWhere(Watched):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        chooses = len(arguments) == 3
        if chooses and _watching and _watching[-1].hazards and not _in_library(sys._getframe(1)):
            _watching[-1].hazards.add(self.hazard)
        return self.function(*arguments, **options)


WRAPPERS = {name: Watched(getattr(np, name), hazard) for name, hazard in HAZARDS.items()}
WRAPPERS["where"] = WatchedWhere(np.where, "where")
watched_power = Watched(operator.pow, "overflow")


class WatchPowers(ast.NodeTransformer):
    """Turns `a ** b` into a watched call, since `np.e ** z` overflows just as `np.exp` does."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        call = ast.Call(ast.Name(POWER, ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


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


def call_watched(function: Callable[..., Any], arguments: tuple[Any, ...], seen: Sightings) -> Any:
    """Call a function, and note in `seen` what it does."""
    events, here, tracer = 0, sys._getframe(), sys.getprofile()

    def trace(frame: FrameType, event: str, _: object) -> None:
        nonlocal events
        events += 1
        if events > TRACED_EVENTS:
            sys.setprofile(None)
        if event == "call" and _is_mathematics(frame):
            caller = frame.f_back
            while caller and not _in_library(caller):
                caller = caller.f_back
            if caller is here:
                seen.library.add(frame.f_code.co_qualname.removesuffix(".fit"))

    def overflowed(*_: object) -> None:
        if not _in_library(sys._getframe(1)):
            seen.hazards.add("overflow")

    # A notebook's function is compiled already, so there NumPy itself reports on `**`.
    with np.errstate(over="call", call=overflowed):
        _watching.append(seen)
        sys.setprofile(trace)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(tracer)
            _watching.pop()


def _in_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("logitlab.")


def _is_mathematics(frame: FrameType) -> bool:
    """Whether a frame runs one of the library's functions, or fits its estimator."""
    if not _in_library(frame):
        return False
    part = frame.f_globals["__name__"].split(".")[1]
    name = frame.f_code.co_qualname.removesuffix(".fit")
    return part not in ("practice", "lessons", "datasets") and name.isidentifier()
