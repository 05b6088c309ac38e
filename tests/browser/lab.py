"""A JupyterLab on loopback, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat

PATIENCE_MS = 90_000


@dataclass
class Lab:
    url: str
    token: str
    folder: Path

    def run(self, page, cells):
        """Open a new notebook of these cells or sources, run it, and locate its code cells."""
        self.open(page, self.write(cells))
        return self.run_all(page)

    def write(self, cells, folder=None):
        """A new notebook's path. Notebooks in one folder share their work, so it gets a new one."""
        path = Path(folder or secrets.token_hex(4), f"{secrets.token_hex(4)}.ipynb")
        cells = [*cells, "print('all', 'done')"]
        made = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        notebook = nbformat.v4.new_notebook(cells=made)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        (self.folder / path).parent.mkdir(exist_ok=True)
        nbformat.write(notebook, self.folder / path)
        return path

    def open(self, page, path):
        page.goto(f"{self.url}doc/workspaces/{path.stem}/tree/{path.as_posix()}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=PATIENCE_MS,
        )
        return page.locator(".jp-Notebook .jp-CodeCell")

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")
        page.get_by_text("all done").wait_for(state="attached", timeout=PATIENCE_MS)
        return page.locator(".jp-Notebook .jp-CodeCell")

    def command(self, page, name):
        page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def restart_kernel(self, page):
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def replace_cells(self, page, sources):
        """Run these sources in place of the open notebook's cells, in the same kernel."""
        page.evaluate(
            """async sources => {
                const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
                const oldCount = notebook.cells.length;
                const cells = sources.map(source => ({cell_type: "code", source}));
                notebook.insertCells(oldCount, cells);
                notebook.deleteCellRange(0, oldCount);
                await jupyterapp.commands.execute("notebook:run-all-cells");
            }""",
            sources,
        )

    def execute(self, page, code):
        """Run code in the open notebook's kernel, and wait for it."""
        page.evaluate(
            """async code => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                await kernel.requestExecute({code}).done;
            }""",
            code,
        )

    def save(self, page):
        """Save the open notebook once its kernel has caught up, and return the file's bytes."""
        self.execute(page, "")
        name = page.evaluate("""async () => {
            const {context} = jupyterapp.shell.currentWidget;
            await context.save();
            return context.path;
        }""")
        return (self.folder / name).read_bytes()


LAB_SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def jupyter_lab(folder: Path):
    for name, settings in LAB_SETTINGS.items():
        path = folder / f".settings/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    token = secrets.token_hex(16)
    shutil.rmtree(folder / ".runtime", ignore_errors=True)  # an earlier server's address
    places = {
        "JUPYTERLAB_SETTINGS_DIR": ".settings",
        "JUPYTERLAB_WORKSPACES_DIR": ".workspaces",
        "JUPYTER_RUNTIME_DIR": ".runtime",
        "JUPYTER_DATA_DIR": ".data",
    }
    environment = os.environ | {key: str(folder / place) for key, place in places.items()}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += [f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"]
    options += ["--MappingKernelManager.cull_idle_timeout=60", "--log-level=ERROR"]
    options += ["--LabApp.log_level=ERROR", "--port=0"]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            yield Lab(_address(folder / ".runtime", server), token, folder)
        finally:
            server.terminate()


def _address(runtime, server):
    def has_started():
        assert server.poll() is None, "JupyterLab stopped"
        # The page that opens the server is written after the record of its port.
        return any(runtime.glob("jpserver-*.html"))

    wait_until(has_started)
    (record,) = runtime.glob("jpserver-*.json")
    url = json.loads(record.read_text())["url"]
    wait_until_listening(url)
    return url


def wait_until_listening(url):
    """Jupyter gives its address before it opens the port."""

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0

    wait_until(is_listening)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {condition.__name__}"
        time.sleep(0.05)
