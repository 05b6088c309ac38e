import json

from tests.pyodide_runner import run_in_pyodide


def run_in_the_page(sources):
    """Each cell's result, from the page's own runner in the browser's Python."""
    script = f"""
import json
from logitlab.practice.cells import bridge as cells
cells.start({sources!r})
print(json.dumps(list(iter(cells.step, None))))"""
    return json.loads(run_in_pyodide(script))
