"""Keeps the record of attempts in the notebook itself, so that a saved notebook is a hand-in.

Each item's record is the metadata of an empty output, which even a widget's click can update.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
from IPython.display import display

from logitlab.practice.record import RecordError, read_notebook
from logitlab.practice.record.attempts import FORMAT, Work, export

# Each is called whenever the record changes.
WATCHERS: list[Callable[[], None]] = []


def recall(kind: str, name: str) -> Work:
    return _kept().get((kind, name)) or Work(kind, name)


def attach(kind: str, name: str) -> None:
    """Give the running cell an empty output that holds this item's record from now on."""
    _publish(recall(kind, name), update=False)


def keep(work: Work) -> None:
    """Store this work, and write it into every output that `attach` has made for the item."""
    _kept()[work.kind, work.name] = work
    _publish(work, update=True)
    for watcher in WATCHERS:
        watcher()


def _publish(work: Work, update: bool) -> None:
    metadata = {FORMAT: export([work])} if work != Work(work.kind, work.name) else {}
    display(display_id=f"{FORMAT}/{work.kind}/{work.name}", metadata=metadata, update=update)


@cache
def _kept() -> dict[tuple[str, str], Work]:
    """All work, by kind and name. A new kernel reads it from the notebook's last saved file."""
    with suppress(KeyError, OSError, RecordError):
        return dict(read_notebook(Path(os.environ["JPY_SESSION_NAME"]).read_bytes()).work)
    return {}


class HelpListener(anywidget.AnyWidget):
    """Records when a `<details data-help>` opens. It is never shown, so folds stay plain HTML."""

    _esm = (Path(__file__).parent / "templates/help_listener.js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._on_message)

    def _on_message(self, _: object, fold: dict[str, str], __: Any) -> None:
        keep(recall(fold["kind"], fold["name"]).with_help(fold["help"]))


@cache
def listen_for_help() -> HelpListener:
    return HelpListener()
