"""Writes out a notebook's function as a program that stands alone, to diagnose and to record."""

import ast
import dis
import inspect
import sys
from contextlib import suppress
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from logitlab.practice.exercises.earlier import earlier_exercises
from logitlab.practice.items import Exercise

MAX_CONSTANT_LENGTH = 2_000
# The second is used in the body of a class.
GLOBAL_READS = ("LOAD_GLOBAL", "LOAD_NAME")


def program_of(exercise: Exercise, function: object) -> str:
    """The function, after the imports, constants and helpers that it uses at this moment.

    Whatever cannot be written out is left undefined, and the marker then replays the cells.
    """
    if not isinstance(function, FunctionType):
        return ""
    given = {earlier.function for earlier in earlier_exercises(exercise)}
    parts, waiting = [], [(exercise.function, function)]
    seen = given | {exercise.function}
    for name, value in waiting:  # grows as names turn up
        if text := _definition(name, value):
            parts.append(text)
        if _is_learners(value):
            for used in sorted(_global_names(value.__code__) & value.__globals__.keys() - seen):
                seen.add(used)
                waiting.append((used, value.__globals__[used]))
    imports = [part for part in parts if part.startswith(("import ", "from "))]
    rest = [part.strip() for part in reversed(parts) if part not in imports]
    return "\n\n\n".join(filter(None, ["\n".join(sorted(imports)), *rest])) + "\n"


def _is_learners(value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__module__ == "__main__"


def _definition(name: str, value: Any) -> str:
    if _is_learners(value):
        return _function(name, value)
    if isinstance(value, ModuleType):
        statement = f"import {value.__name__} as {name}".removesuffix(f" as {value.__name__}")
        return "" if name == "np" and value is np else statement
    own_name = getattr(value, "__name__", "")
    for module in ("numpy", "math", "logitlab", getattr(value, "__module__", None)):
        if module != "__main__" and getattr(sys.modules.get(module or ""), own_name, name) is value:
            return f"from {module} import {own_name} as {name}".removesuffix(f" as {own_name}")
    plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    text = repr(plain)
    if isinstance(plain, float) and not np.isfinite(plain):
        return f'{name} = float("{text}")'
    with suppress(ValueError, SyntaxError):
        if len(text) <= MAX_CONSTANT_LENGTH and ast.literal_eval(text) == plain:
            return (
                f"{name} = np.array({text})"
                if isinstance(value, np.ndarray)
                else f"{name} = {text}"
            )
    return ""


def _function(name: str, function: FunctionType) -> str:
    try:
        source = dedent(inspect.getsource(function))
    except OSError:
        return ""
    is_renamed = function.__name__ not in (name, "<lambda>")
    return f"{source}\n\n{name} = {function.__name__}" if is_renamed else source


def _global_names(code: CodeType) -> set[str]:
    """The global names that code reads. The `norm` of `np.linalg.norm` is not one."""
    reads = (one for one in dis.get_instructions(code) if one.opname in GLOBAL_READS)
    inner = (_global_names(one) for one in code.co_consts if isinstance(one, CodeType))
    return {one.argval for one in reads}.union(*inner)
