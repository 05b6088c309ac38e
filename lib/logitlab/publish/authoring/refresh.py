"""`python -m logitlab.publish.authoring.refresh NOTEBOOK...` brings the stored chapters up to date.

It gives each exercise its answer cell, runs the notebook, and keeps the plain text of the
outputs, which is all that nbval compares.
"""

import sys
from pathlib import Path

import nbformat

from logitlab.book import Chapter
from logitlab.publish.execution import run

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = run(Chapter.read(path))
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "outputs" in cell:
            # An output with no text holds a learner's record, or a hidden note.
            cell.outputs = [o for o in cell.outputs if "data" not in o or "text/plain" in o.data]
            for output in cell.outputs:
                if "data" in output:
                    output.update(data={"text/plain": output.data["text/plain"]}, metadata={})
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        refresh(Path(argument))
