"""Derivation tasks in Jupyter."""

import ipywidgets as widgets

from logitlab import lessons
from logitlab.notebook import journal
from logitlab.notebook.problems import Showing
from logitlab.notebook.prose import markdown
from logitlab.practice.derivations import Derivation


class DerivationWidget(widgets.HTMLMath):
    def __init__(self, task: Derivation, solution: Showing) -> None:
        self.task, self.solution = task, solution
        goals = (stage.goal for stage in task.stages)
        super().__init__(markdown.render("\n\n".join([task.statement, *goals])))

    def __repr__(self) -> str:
        return f"Derivation: {self.task.name}"


def derive(name: str, solution: Showing = True) -> DerivationWidget:
    """Set a derivation task. Its solution is folded, open or left out."""
    task = lessons.find(name, Derivation)
    journal.attach("derivation", name)
    return DerivationWidget(task, solution)
