"""Times `logitlab fit` from file to summary and five folds, beside pandas with statsmodels.

python -m benchmarks.tables [KIND ...] [--rows N ...] [--runs N]
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.report import print_table

KINDS = ("plain", "quoted", "semicolon", "text-heavy")
WORDS = [
    "the",
    "customer",
    "rang",
    "about",
    "a",
    "late",
    "parcel",
    "and",
    "was",
    "offered",
    "either",
    "credit",
    "or",
    "another",
]
# The same six fits and the same scores. The last argument is the number of folds.
PEER = """
import sys, numpy as np, pandas as pd, statsmodels.api as sm
path, kind, folds = sys.argv[1:]
table = pd.read_csv(path, **({"sep": ";", "decimal": ","} if kind == "semicolon" else {}))
y = table.pop("y").to_numpy()
table = table.drop(columns=["id", "comment"], errors="ignore")
X = sm.add_constant(pd.get_dummies(table, drop_first=True, dtype=float))
fit = sm.Logit(y, X).fit(disp=0)
print(fit.summary(), f"log-likelihood {fit.llf:.4f}")
X, fold, p = X.to_numpy(float), np.random.default_rng(0).permutation(len(y)) % 5, np.empty(len(y))
for k in range(int(folds)):
    p[fold == k] = sm.Logit(y[fold != k], X[fold != k]).fit(disp=0).predict(X[fold == k])
"""


def write_table(path: Path, kind: str, rows: int) -> None:
    """Nine columns. A text-heavy table has an ID, a comment, four categories and two numbers."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(rows, 8))
    score = numbers @ rng.normal(size=8) / 3
    table = pd.DataFrame((numbers * [1, 1, 1, 1, 10, 10, 100, 1000]).round(4)).add_prefix("x")
    if kind == "text-heavy":
        table = table[["x0", "x7"]].assign(id=[f"C-{k:07}" for k in range(rows)])
        for k, stem in enumerate(["plan", "paid by method", "customer segment", "région"], 1):
            levels = np.array([f"{stem} {letter}" for letter in "ABCD"])
            table[f"kind{k}"] = levels[np.digitize(numbers[:, k], [-0.7, 0, 0.7])]
        table["comment"] = [
            "{} {}, {} {} {}".format(*w) for w in rng.choice(WORDS, (rows, 5)).tolist()
        ]
    table["y"] = (rng.random(rows) < 1 / (1 + np.exp(-score))).astype(int)
    marks = {"sep": ";", "decimal": ","} if kind == "semicolon" else {}
    table.to_csv(path, index=False, quoting=csv.QUOTE_ALL if kind == "quoted" else 0, **marks)


def measure(*words: str) -> tuple[float, float, float]:
    """A new Python's seconds and peak megabytes, and the log-likelihood that it printed."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as printed:
        process = subprocess.Popen([sys.executable, *words], stdout=printed, stderr=printed)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        printed.seek(0)
        text = printed.read()
    if status:
        raise RuntimeError(text)
    found = text.partition("log-likelihood ")[2].split()[0].rstrip(".")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), float(found)


def compare(path: Path, kind: str, rows: int, runs: int) -> list[str]:
    # In a Python of its own, because a child's peak memory starts from its parent's.
    subprocess.run(
        [sys.executable, "-m", __spec__.name, kind, f"--rows={rows}", f"--write={path}"], check=True
    )
    commands = [
        ("-m", "logitlab", "fit", str(path), "--target", "y"),
        ("-c", PEER, str(path), kind, "5"),
    ]
    ours, theirs = np.min([[measure(*words) for words in commands] for _ in range(runs)], axis=0)
    one_fit = measure("-c", PEER, str(path), kind, "0")
    if abs(ours[2] - theirs[2]) > 1e-3:
        raise RuntimeError(f"The two fits differ: log-likelihoods {ours[2]} and {theirs[2]}.")
    times = [f"{ours[0]:.2f} s", f"{theirs[0]:.2f} s", f"{theirs[0] / ours[0]:.1f}×"]
    return [kind, f"{rows:,}", *times, f"{ours[1]:.0f} MB", f"{one_fit[1]:.0f} MB"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("--rows", nargs="+", type=int, default=[1_000, 600_000, 1_000_000])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--write", type=Path, help="only write the first table, to this file")
    asked = parser.parse_args()
    if asked.write:
        write_table(asked.write, asked.kinds[0], asked.rows[0])
        return
    header = ["File", "Rows", "`logitlab fit`", "pandas + statsmodels", "Faster by"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        cases = ((kind, rows) for rows in asked.rows for kind in asked.kinds)
        rows = [compare(path, *case, asked.runs) for case in cases]
    print_table([*header, "Our memory", "Theirs, for one fit"], rows)


if __name__ == "__main__":
    main()
