"""The same answers get the same verdicts in the browser's Python, which gives no warnings."""

import json
from pathlib import Path

from logitlab.book import Chapter
from logitlab.practice.items import Exercise
from logitlab.publish.paths import BOOK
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


def test_every_editable_cell_runs_in_pyodide():
    """They have only the editable cells above them, and none of the plotting ones."""
    chapters = {
        chapter.stem: "\n".join(cell.source for cell in chapter.blocks if cell.kind == "code")
        for chapter in map(Chapter.read, sorted(BOOK.glob("chapters/*.ipynb")))
    }
    assert chapters
    printed = run_in_pyodide(
        "import json\nfrom logitlab.practice.cells.bridge import run_cells\n"
        f"runs = {{k: list(run_cells([code])) for k, code in {chapters!r}.items()}}\n"
        "errors = {k: run.get('traceback') for k, (run,) in runs.items()}\n"
        "print(json.dumps(errors))"
    )
    assert json.loads(printed) == dict.fromkeys(chapters)
