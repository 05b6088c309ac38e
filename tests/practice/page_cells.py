import json

from tests.pyodide_runner import run_in_pyodide


def run_in_the_page(*runs):
    """For each list of cells, their results from the page's own runner in the browser's Python."""
    script = f"""
import json
from logitlab.practice.cells import bridge
for sources in {runs!r}:
    bridge.start(sources)
    print(json.dumps(list(iter(bridge.step, None))))"""
    return [json.loads(line) for line in run_in_pyodide(script).splitlines()]
