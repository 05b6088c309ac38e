"""Times the import, every library function and the commands, on an input and on ten times as much.

python -m benchmarks.library
"""

import inspect
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import logitlab
from benchmarks.report import print_table

SIZES = (10_000, 100_000)


def arguments(n: int) -> dict[str, Any]:
    """Something for each parameter name that the library uses, with n examples."""
    rng = np.random.default_rng(0)
    features = rng.normal(size=(n, 5))
    X, w = logitlab.add_intercept(features), rng.normal(size=6) / 2
    p = logitlab.probabilities(w, X)
    y = (rng.random(n) < p).astype(float)
    return {
        **{"features": features, "X": X, "y": y, "p": p, "z": X @ w, "predicted": p >= 0.5},
        **{"w": w, "v": w, "W": np.column_stack([w, -w]), "mean": w[1:], "std": np.ones(5)},
        **{"n": n, "k": n // 2, "classes": 2, "degree": 2, "l2": 0.01},
        "f": partial(logitlab.log_loss, X=X, y=y),
    }


def seconds(function: Callable[..., Any], known: dict[str, Any]) -> float:
    parameters = inspect.signature(function).parameters.values()
    # Whatever else is needed, such as a cost or a rate, is a small positive number.
    given = {p.name: known.get(p.name, 0.5) for p in parameters if p.default is p.empty}
    return min(timeit.repeat(partial(function, **given), number=1, repeat=3))


def command_seconds(*words: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, capture_output=True)
    return time.perf_counter() - start


def best_of_three(*words: str) -> str:
    return f"{min(command_seconds(*words) for _ in range(3)):.2f} s"


def main() -> None:
    inputs = [arguments(n) for n in SIZES]
    rows = []
    for name in logitlab.__all__:
        if inspect.isfunction(function := getattr(logitlab, name)):
            small, large = (1000 * seconds(function, known) for known in inputs)
            rows.append([f"`{name}`", f"{small:,.2f}", f"{large:,.2f}", f"{large / small:.1f}×"])
    print_table(["Milliseconds, 5 features", *(f"{n:,} cases" for n in SIZES), "Growth"], rows)

    rows = [
        ["`import numpy`, in a new Python", best_of_three("-c", "import numpy")],
        ["`import logitlab`, in a new Python", best_of_three("-c", "import logitlab")],
    ]
    with tempfile.TemporaryDirectory() as folder:
        for n, known in zip(SIZES, inputs, strict=True):
            path = Path(folder) / f"{n}.csv"
            table = np.column_stack([known["features"], known["y"]])
            np.savetxt(path, table, "%.5g", ",", header="a,b,c,d,e,y", comments="")
            taken = best_of_three("-m", "logitlab", "fit", str(path), "--target", "y")
            rows.append([f"`logitlab fit`, {n:,} rows", taken])
    print_table(["Command", "Time"], rows)


if __name__ == "__main__":
    main()
