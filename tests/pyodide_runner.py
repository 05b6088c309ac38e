import subprocess
import tempfile
from pathlib import Path

from logitlab.publish.paths import ASSETS
from logitlab.publish.site.browser_library import library_pack


def run_in_pyodide(code):
    """What the code prints in the browser's Python, which runs under Node here."""
    (runtime,) = (ASSETS / "site").glob("python-*")
    with tempfile.TemporaryDirectory() as folder:
        library, script = Path(folder) / "library.pack", Path(folder) / "script.py"
        library.write_bytes(library_pack())
        script.write_text(code, encoding="utf-8")
        command = ["node", Path(__file__).with_suffix(".mjs"), runtime, folder, script]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout
