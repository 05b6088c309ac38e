import subprocess
import tempfile
from pathlib import Path

from logitlab.publish.paths import ASSETS
from logitlab.publish.site.browser_library import write_library_packs


def run_in_pyodide(code):
    """What the code prints in the browser's Python, which runs under Node here."""
    (runtime,) = (ASSETS / "site").glob("python-*")
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "script.py"
        write_library_packs(Path(folder))
        script.write_text(code, encoding="utf-8")
        command = ["node", Path(__file__).with_suffix(".mjs"), runtime, folder, script]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout
