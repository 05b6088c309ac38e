"""A server that counts what it sends, and ways to imitate a slow line and a slow computer."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from logitlab.publish.site.server import BookHandler, BookServer

PIECE = 16_384


class Line:
    """One connection to the world, which all requests share."""

    def __init__(self) -> None:
        self.address = ""
        self.bits_per_second: float | None = None
        self.sent: Counter[str] = Counter()
        self._turn = threading.Lock()

    def carry(self, path: str, size: int) -> None:
        with self._turn:
            self.sent[path] += size
            if self.bits_per_second:
                time.sleep(8 * size / self.bits_per_second)


@contextmanager
def metered(folder: Path) -> Iterator[Line]:
    line = Line()

    class Handler(BookHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            while piece := source.read(PIECE):
                line.carry(self.path, len(piece))
                outputfile.write(piece)

    with BookServer(folder, 0) as server:
        server.RequestHandlerClass = partial(Handler, directory=str(folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        line.address = f"http://127.0.0.1:{server.server_port}/"
        yield line
        server.shutdown()


def renderers() -> list[Any]:
    """The processes in which our own Chromium runs pages and their workers."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                found.append(child)
    return found


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Lets the pages run for one part in `times`. Chromium's own setting spares the workers."""
    finished = threading.Event()

    def signal_all(processes: list[Any], action: str, seconds: float) -> None:
        for process in processes:
            with suppress(psutil.Error):
                getattr(process, action)()
        time.sleep(seconds)

    def pulse() -> None:
        while not finished.is_set():
            processes = renderers()
            for _ in range(25):
                signal_all(processes, "suspend", 0.004 * (times - 1))
                signal_all(processes, "resume", 0.004)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
