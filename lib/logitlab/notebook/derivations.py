"""Derivation tasks in Jupyter: the site's own view, with the kernel as its judge."""

from dataclasses import replace
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from logitlab import lessons
from logitlab.notebook import journal, restart
from logitlab.notebook.problems import SolutionMode
from logitlab.notebook.prose import markdown, templates
from logitlab.notebook.scene_widget import ASSETS
from logitlab.practice.derivations import Derivation, bridge
from logitlab.practice.record import Work, export

# The functions of `bridge` that the view may call.
CALLS = {name: getattr(bridge, name) for name in ("typeset", "judge", "hint", "check")}
# The view typesets whatever has the class `math`.
TYPESETTERS = {
    "prose": lambda text: Markup(markdown.render(text)),
    "words": lambda text: Markup(markdown.renderInline(text)),
    "maths": Markup(r'<span class="math">\(\displaystyle {}\)</span>').format,
}


class DerivationWidget(anywidget.AnyWidget):
    markup = traitlets.Unicode().tag(sync=True)
    # The view writes the record's `code` and `earlier`, and the kernel writes the rest.
    draft = traitlets.Dict().tag(sync=True)
    history = traitlets.Dict().tag(sync=True)

    def __init__(self, task: Derivation, solution: SolutionMode) -> None:
        self.task = task
        self._esm = (ASSETS / "derivation.js").read_text(encoding="utf-8")
        self._css = (ASSETS / "derivation.css").read_text(encoding="utf-8")
        card = vars(templates.get_template("derivation.html").module)["card"]
        work = self._work()
        draft: dict[str, Any] = {"earlier": list(work.earlier)}
        if work.code:
            draft["code"] = work.code
        markup = str(card(bridge.outline(task), TYPESETTERS, solution))
        super().__init__(markup=markup, draft=draft, history=_history(work))
        self.observe(self._on_edit, "draft")
        self.on_msg(self._on_message)

    def __repr__(self) -> str:
        return f"Derivation: {self.task.name}"

    def _work(self) -> Work:
        return journal.recall("derivation", self.task.name)

    def _save(self, work: Work) -> None:
        journal.keep(work)
        self.history = _history(work)

    def _on_edit(self, change: dict[str, Any]) -> None:
        work, code = self._work(), self.draft.get("code")
        # What another cell has saved for the same task becomes an earlier version.
        unseen = [work.code] if work.code != change["old"].get("code") else []
        versions = dict.fromkeys([*unseen, *self.draft.get("earlier", []), *work.earlier])
        self._save(replace(work, code=code, earlier=[v for v in versions if v and v != code]))

    def _on_message(self, _: object, message: dict[str, Any], __: Any) -> None:
        if "attempt" in message:
            self._save(self._work().with_attempt(**message["attempt"]))
        elif "help" in message:
            self._save(self._work().with_help(message["help"]))
        else:
            try:
                reply = {"result": CALLS[message["call"]](self.task.name, **message["keywords"])}
            except ValueError as error:
                reply = {"error": str(error)}
            self.send({"id": message["id"], **reply})


def _history(work: Work) -> dict[str, Any]:
    (item,) = export([replace(work, code=None, earlier=())])["items"]
    return dict(item)


def derive(name: str, solution: SolutionMode = True) -> DerivationWidget:
    """Set a derivation task. Its solution is folded, open, or left out with all that shows it."""
    task = lessons.find(name, Derivation)
    journal.attach("derivation", name)
    restart.leave_note()
    return DerivationWidget(task, solution)
