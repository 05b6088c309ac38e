"""Runs each job in the sandbox's Pyodide. Learners' code runs here, so no reply is trusted."""

import gc
import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from logitlab import lessons
from logitlab.practice import find_exercise
from logitlab.practice.cells.sandbox import capture
from logitlab.practice.exercises import SourceAnswer, earlier_exercises, judge
from logitlab.practice.exercises import reference as references
from logitlab.practice.exercises.outcome import Outcome, call
from logitlab.practice.exercises.recognise import warm_up
from logitlab.practice.exercises.trial import learner_namespace
from logitlab.practice.exercises.values import as_numbers
from logitlab.practice.items import Exercise

# Extension modules cannot be loaded during a job. The others would be compiled again for each job.
PRELOADED = "numpy.fft numpy.random numpy.linalg numpy.ma fractions statistics decimal"
# `numpy.testing` imports this, which polls as it loads, and a job may not.
PRELOADED += " selectors"
ANSWER_FIELDS = ("solution", "alternatives", "mistakes", "hints", "explanation")
STDOUT = 1


def prepare(names: Sequence[str]) -> None:
    """Load and warm up everything. Every job starts from a snapshot of the memory after this."""
    packs: Any = sys.meta_path[0]
    for pack in set(packs.pack_of.values()) - packs.unpacked:
        packs.unpack(pack)
        packs.unpacked.add(pack)
    invalidate_caches()
    for module in PRELOADED.split():
        import_module(module)
    for exercise in map(find_exercise, names):
        warm_up(exercise)
        for source in (exercise.solution, f"def {exercise.function}(*_): return unknown"):
            judge(SourceAnswer.with_book_solutions(exercise, source))
    shutil.rmtree(Path(lessons.__file__).parent)
    gc.collect()
    gc.freeze()


def install_scipy_special(source: str) -> None:
    """The rest of SciPy is reported as missing, so that code which needs it is left unjudged."""

    def missing(name: str) -> None:
        error = AttributeError if name.startswith("__") else ModuleNotFoundError
        raise error(f"No module named 'scipy.{name}'")

    scipy, special = ModuleType("scipy"), ModuleType("scipy.special")
    exec(compile(source, "scipy/special.py", "exec"), vars(special))
    vars(special).update(__getattr__=missing)
    vars(scipy).update(__getattr__=missing, __path__=[], special=special)
    sys.modules.update({"scipy": scipy, "scipy.special": special})


def serve(request: str) -> None:
    job = json.loads(request)
    answer = SourceAnswer(find_exercise(job["name"]), job["source"], job["saved"])
    if job["step"] == "tutor":  # the verdict that the page would show
        reply = json.dumps(replace(judge(answer), scene=None).as_json())
    else:
        reply = json.dumps(results(answer))
    os.write(STDOUT, reply.encode())


def results(answer: SourceAnswer) -> list[dict[str, Any]]:
    """What the function returns, in a Python that no longer has the right answers."""
    reference = references.reference_for(answer.exercise)
    inputs = reference.inputs[: reference.judged]
    earlier = [one for one in earlier_exercises(answer.exercise) if one.name in answer.saved]
    del reference
    _erase_solutions()
    functions: dict[str, Any] = {}
    for one in [*(SourceAnswer(used, answer.saved[used.name]) for used in earlier), answer]:
        with learner_namespace(one, functions) as names, capture():
            functions[one.exercise.function] = one.load(names)
    with learner_namespace(answer, functions):
        outcomes = [call(functions[answer.exercise.function], arguments) for arguments in inputs]
    return [_as_data(outcome) for outcome in outcomes]


def _erase_solutions() -> None:
    for reference in references._references.values():
        vars(reference).clear()
    for name in [name for name in sys.modules if name.startswith("logitlab.lessons.")]:
        for exercise in vars(sys.modules[name]).values():
            if isinstance(exercise, Exercise):
                vars(exercise).update(dict.fromkeys(ANSWER_FIELDS, ""))


def _as_data(outcome: Outcome) -> dict[str, Any]:
    return {
        "value": _as_json_value(outcome.value),
        "raised": outcome.failure.type.__name__ if outcome.failure else "",
        "changed": sorted(outcome.changed),
        "hazards": sorted(outcome.hazards - {"where"}),
        "library": sorted(outcome.library),
    }


def _as_json_value(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(_as_json_value(key)): _as_json_value(part) for key, part in value.items()}
    if (numbers := as_numbers(value)) is not None:
        return numbers.tolist()
    if isinstance(value, list | tuple | np.ndarray):
        with suppress(TypeError):  # an array with no dimensions
            return [_as_json_value(part) for part in value]
    if isinstance(value, set):
        return sorted(map(str, value))
    return value if isinstance(value, str) else None
