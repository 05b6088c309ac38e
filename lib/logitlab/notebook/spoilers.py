"""Keeps a cell's output folded until the item that it would give away is done."""

from typing import Any

import ipywidgets as widgets
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from logitlab.notebook import journal


class Fold(widgets.Accordion):
    """Opens by itself when the item is done. Opening it sooner goes into the record."""

    def __init__(self, kind: str, name: str, title: str) -> None:
        self.item = kind, name
        self.output = widgets.Output()
        super().__init__([self.output], titles=[title], selected_index=None)
        self.is_free = False
        self.observe(self._note, "selected_index")
        journal.WATCHERS.append(self._open_if_done)
        self._open_if_done()

    def _open_if_done(self) -> None:
        if not self.is_free and journal.recall(*self.item).done:
            self.is_free, self.selected_index = True, 0

    def _note(self, _: object) -> None:
        if self.selected_index == 0 and not self.is_free:
            journal.keep(journal.recall(*self.item).with_help("solution"))


def hold_back(kind: str, name: str, title: str) -> None:
    """Fold whatever the rest of this cell shows, until the item is done or the reader asks."""
    shell, fold = InteractiveShell.instance(), Fold(kind, name, title)
    display(fold)
    fold.output.__enter__()

    def release(result: Any) -> None:
        shell.events.unregister("post_run_cell", release)
        fold.output.__exit__(None, None, None)
        if not result.success:  # the error is in the fold, and gives nothing away
            fold.is_free, fold.selected_index = True, 0

    shell.events.register("post_run_cell", release)
