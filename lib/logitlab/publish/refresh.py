"""`python -m logitlab.publish.refresh NOTEBOOK...` brings the stored chapters up to date.

It rewrites each answer cell from its exercise, runs the notebook, and keeps the plain text of the
outputs, which is all that nbval compares.
"""

import sys
from pathlib import Path

import nbformat

from logitlab.practice import find_exercise
from logitlab.practice.items import Exercise
from logitlab.publish.chapter import Chapter
from logitlab.publish.execution import run

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def answer_cell(exercise: Exercise, code: str) -> str:
    return f'{code.strip()}\n\n\ncheck("{exercise.name}", {exercise.function})'


def refresh(path: Path) -> None:
    chapter = Chapter.read(path)
    for cell in chapter.cells:
        if cell.kind == "answer":
            exercise = find_exercise(cell.item)
            cell.node.source = answer_cell(exercise, exercise.starter)
    notebook = run(chapter).notebook
    notebook.metadata = nbformat.from_dict(METADATA)
    for node in notebook.cells:
        if "outputs" in node:  # an empty one holds a learner's record
            node.outputs = [output for output in node.outputs if output.get("data") != {}]
        for output in node.get("outputs", []):
            if "data" in output:
                output.data = {"text/plain": output.data["text/plain"]}
                output.metadata = {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        refresh(Path(argument))
