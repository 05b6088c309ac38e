"""An item in Jupyter: the site's own view, with the kernel as its judge and its record."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import anywidget
import traitlets
from ipywidgets import widget_serialization

from logitlab.notebook import journal
from logitlab.notebook.scene_widget import ASSETS
from logitlab.notebook.static import WithStaticForm
from logitlab.practice.record import Work, export

# The fields of the record that the view writes, for each kind. The kernel writes the rest.
DRAFT_FIELDS = {
    "quiz": ("choice",),
    "problem": ("seed", "answer", "state"),
    "derivation": ("code", "earlier"),
    "exercise": (),
}


class ViewFiles(anywidget.AnyWidget):
    """The views' script and styles. They are half a megabyte, so every item shares one copy."""

    _esm = "export default {}"
    script = traitlets.Unicode().tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)


@cache
def _view_files() -> ViewFiles:
    script, styles = ((ASSETS / f"items.{kind}").read_text("utf-8") for kind in ("js", "css"))
    return ViewFiles(script=script, styles=styles)


class ItemWidget(WithStaticForm, anywidget.AnyWidget):
    """`web/src/notebook/host.ts` is the other end. It may make `calls`, with the item's name."""

    _esm = (ASSETS / "loader.js").read_text(encoding="utf-8")

    files = traitlets.Instance(ViewFiles).tag(sync=True, **widget_serialization)
    kind = traitlets.Unicode().tag(sync=True)
    markup = traitlets.Unicode().tag(sync=True)
    draft = traitlets.Dict().tag(sync=True)
    history = traitlets.Dict().tag(sync=True)

    def __init__(
        self, kind: str, name: str, markup: str, text: str, *calls: Callable[..., Any]
    ) -> None:
        self.name, self._text = name, text
        self._calls = {function.__name__: function for function in calls}
        journal.attach(kind, name)
        draft, history = _split(journal.recall(kind, name))
        super().__init__(
            files=_view_files(), kind=kind, markup=str(markup), draft=draft, history=history
        )
        self.observe(self._on_edit, "draft")
        self.on_msg(self._on_message)
        journal.watch(kind, name, lambda work: self.set_trait("history", _split(work)[1]))

    def __repr__(self) -> str:
        return f"{self.kind.capitalize()}: {self.name}"

    def static(self) -> str:
        return self._text.strip()

    def _on_edit(self, change: dict[str, Any]) -> None:
        saved = journal.recall(self.kind, self.name)
        typed: dict[str, Any] = {field: self.draft.get(field) for field in DRAFT_FIELDS[self.kind]}
        # What another cell or notebook has saved for the same task becomes an earlier version.
        unseen = [saved.code] if saved.code != change["old"].get("code") else []
        versions = [*unseen, *(typed.pop("earlier", None) or []), *saved.earlier]
        journal.keep(replace(saved, **typed).with_earlier(versions))

    def _on_message(self, _: object, message: dict[str, Any], __: Any) -> None:
        if "attempt" in message:
            journal.keep(journal.recall(self.kind, self.name).with_attempt(**message["attempt"]))
        elif "help" in message:
            journal.keep(journal.recall(self.kind, self.name).with_help(message["help"]))
        else:
            reply = {"error": "The kernel could not answer."}
            try:
                reply = {"result": self._calls[message["call"]](self.name, **message["keywords"])}
            except ValueError as error:
                reply = {"error": str(error)}
            finally:  # even after an interrupt, or the card would wait for ever
                self.send({"id": message["id"], **reply})


def _split(work: Work) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that the view writes, and the rest."""
    (history,) = export([work])["items"]
    draft = {field: history.pop(field) for field in DRAFT_FIELDS[work.kind] if field in history}
    return draft, history
