"""Quiz questions in Jupyter."""

from dataclasses import replace
from string import ascii_uppercase

import ipywidgets as widgets

from logitlab.notebook import journal, restart
from logitlab.notebook.prose import markdown, render
from logitlab.practice import find_quiz
from logitlab.practice.items import Option, Quiz


class QuizWidget(widgets.VBox):
    """A question with one button per option. Choosing an option explains it."""

    def __init__(self, item: Quiz) -> None:
        self.item = item
        self.feedback = widgets.HTMLMath()
        self.buttons: dict[str, widgets.Button] = {}
        question = widgets.HTMLMath(render("question.html", quiz=item))
        rows = map(self._row, ascii_uppercase, item.options)
        super().__init__([question, *rows, self.feedback])

    def choose(self, option: Option) -> None:
        for name, button in self.buttons.items():
            button.button_style = "primary" if name == option.name else ""
        self.feedback.value = render("explanation.html", quiz=self.item, option=option)
        work = journal.recall("quiz", self.item.name)
        # Once a question is done, the other explanations are free to read.
        if not work.done and work.choice != option.name:
            verdict = self.item.judge(option)
            work = work.with_attempt(verdict.name, verdict.misconception, option.name)
            journal.keep(replace(work, choice=option.name))

    def __repr__(self) -> str:
        return f"Quiz: {self.item.name}"

    def _row(self, letter: str, option: Option) -> widgets.HBox:
        button = widgets.Button(description=letter, layout={"width": "3em", "flex": "none"})
        button.on_click(lambda _: self.choose(option))
        self.buttons[option.name] = button
        text = widgets.HTMLMath(markdown.renderInline(option.text), layout={"margin": "0 0.6em"})
        return widgets.HBox([button, text], layout={"align_items": "center"})


def quiz(name: str) -> QuizWidget:
    """Ask one question."""
    item = find_quiz(name)
    journal.attach("quiz", name)
    restart.leave_note()
    return QuizWidget(item)
