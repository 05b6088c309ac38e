"""Finds Chromium's page processes, and slows them to imitate a slow computer."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil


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
