"""The same answers get the same verdicts in the browser's Python, which gives no warnings."""

import json
from pathlib import Path

from logitlab.practice.items import Exercise
from tests.practice.matrix import TOPICS, items
from tests.pyodide_runner import run_in_pyodide


def test_every_verdict_holds_in_pyodide():
    names = "matrix.py", "samples.py", "learners.py", "learners.txt"
    files = [(Path(__file__).parent / name).read_text("utf-8") for name in names]
    printed = run_in_pyodide(
        f"import json\nmatrix, samples, learners = {{}}, {{}}, {{}}\n"
        f"exec({files[0]!r}, matrix)\nexec({files[1]!r}, samples)\nexec({files[2]!r}, learners)\n"
        f"others = samples['misjudged']() + learners['misjudged']({files[3]!r})\n"
        "print(json.dumps([matrix['all_misjudged'](), others]))"
    )
    by_exercise, among_samples = json.loads(printed)
    assert set(by_exercise) == {item.name for topic in TOPICS for item in items(topic, Exercise)}
    problems = [line for lines in by_exercise.values() for line in lines] + among_samples
    assert not problems, "\n\n".join(problems)
