"""Pencil problems in Jupyter."""

from dataclasses import replace
from string import ascii_lowercase
from typing import Literal

import ipywidgets as widgets

from logitlab.notebook import journal, restart
from logitlab.notebook.prose import markdown, render
from logitlab.practice.problems import Problem, find_problem, judge
from logitlab.practice.record.attempts import FIRST_ANSWER

Showing = bool | Literal["open"]
# The numbers that `homework` has fixed, by problem.
SET_SEEDS: dict[str, int] = {}


class ProblemWidget(widgets.VBox):
    """A box for each part, then Check and New numbers."""

    def __init__(self, item: Problem, solution: Showing, seed: int | None) -> None:
        self.item, self.with_solution = item, solution
        work = journal.recall("problem", item.name)
        self.seed = (work.seed or 0) if seed is None else seed
        parts = item.pose(self.seed).parts
        self.statement, self.solution = widgets.HTMLMath(), widgets.HTMLMath()
        self.feedback = widgets.HTML()
        self.questions = [widgets.HTMLMath(layout={"flex": "1"}) for _ in parts]
        self.boxes = [
            widgets.Text(placeholder=f"Answer ({letter})", layout={"width": "12em"})
            for letter in ascii_lowercase[: len(parts)]
        ]
        check = widgets.Button(description="Check", button_style="primary")
        check.on_click(lambda _: self.check())
        fresh = widgets.Button(description="New numbers")
        fresh.on_click(lambda _: self.renew())
        rows = map(widgets.HBox, zip(self.questions, self.boxes, strict=True))
        buttons = widgets.HBox([check, fresh] if seed is None else [check])
        children = [self.statement, *rows, buttons, self.feedback, self.solution]
        super().__init__(children, layout={"max_width": "54em"})
        self._show(work.answer or "" if self.seed == (work.seed or 0) else "")

    def check(self) -> None:
        answer = "\n".join(box.value[: FIRST_ANSWER // 8] for box in self.boxes)
        marking = judge(self.item, self.seed, answer)
        self.feedback.value = render("marking.html", marking=marking, letters=ascii_lowercase)
        work = journal.recall("problem", self.item.name)
        repeated = [(one.seed, one.answer) for one in work.attempts[-1:]] == [(self.seed, answer)]
        if marking.verdict and not repeated:
            work = work.with_attempt(marking.verdict, marking.misconception, answer, self.seed)
        journal.keep(replace(work, seed=self.seed, answer=answer))

    def renew(self) -> None:
        self.seed = self.item.next_seed(self.seed)
        self._show("")
        journal.keep(
            replace(journal.recall("problem", self.item.name), seed=self.seed, answer=None)
        )

    def __repr__(self) -> str:
        return f"Problem: {self.item.name}"

    def _show(self, answer: str) -> None:
        posed = self.item.pose(self.seed)
        self.statement.value = render("problem.html", problem=self.item, posed=posed)
        self.feedback.value = ""
        if self.with_solution:
            folded = self.with_solution != "open"
            self.solution.value = render(
                "worked.html", problem=self.item, posed=posed, folded=folded
            )
        lines = dict(enumerate(answer.split("\n")))
        for place, part in enumerate(posed.parts):
            question = f"({ascii_lowercase[place]}) {part.question}"
            self.questions[place].value = markdown.renderInline(question)
            self.boxes[place].value = lines.get(place, "")


def problem(name: str, solution: Showing = True, seed: int | None = None) -> ProblemWidget:
    """Set a problem. Its solution is folded, open or left out, and a `seed` fixes its numbers."""
    item = find_problem(name)
    journal.attach("problem", name)
    journal.listen_for_help()
    restart.leave_note()
    return ProblemWidget(item, solution, SET_SEEDS.get(name, seed))
