"""Pencil problems in Jupyter."""

from dataclasses import replace
from string import ascii_lowercase
from typing import Literal

import ipywidgets as widgets

from logitlab.notebook import journal, restart
from logitlab.notebook.prose import markdown, render
from logitlab.practice.problems import Problem, find_problem, judge
from logitlab.practice.record.attempts import MAX_FIRST_ANSWER

SolutionMode = bool | Literal["open"]
# The numbers that `homework` has fixed, by problem.
HOMEWORK_SEEDS: dict[str, int] = {}


class ProblemWidget(widgets.VBox):
    """A box for each part, then Check and New numbers."""

    def __init__(self, item: Problem, solution: SolutionMode, seed: int | None) -> None:
        self.item, self.solution_mode = item, solution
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
        new_numbers = widgets.Button(description="New numbers")
        new_numbers.on_click(lambda _: self.new_numbers())
        rows = map(widgets.HBox, zip(self.questions, self.boxes, strict=True))
        buttons = widgets.HBox([check, new_numbers] if seed is None else [check])
        children = [self.statement, *rows, buttons, self.feedback, self.solution]
        super().__init__(children, layout={"max_width": "54em"})
        saved_answer = work.answer if self.seed == (work.seed or 0) else None
        self._show(saved_answer or "")

    def check(self) -> None:
        answer = "\n".join(box.value[: MAX_FIRST_ANSWER // 8] for box in self.boxes)
        marking = judge(self.item, self.seed, answer)
        self.feedback.value = render("marking.html", marking=marking, letters=ascii_lowercase)
        work = journal.recall("problem", self.item.name)
        repeated = [(one.seed, one.answer) for one in work.attempts[-1:]] == [(self.seed, answer)]
        if marking.verdict and not repeated:
            work = work.with_attempt(marking.verdict, marking.misconception, answer, self.seed)
        journal.keep(replace(work, seed=self.seed, answer=answer))

    def new_numbers(self) -> None:
        self.seed = self.item.next_seed(self.seed)
        self._show("")
        work = journal.recall("problem", self.item.name)
        journal.keep(replace(work, seed=self.seed, answer=None))

    def __repr__(self) -> str:
        return f"Problem: {self.item.name}"

    def _show(self, answer: str) -> None:
        posed = self.item.pose(self.seed)
        self.statement.value = render("problem.html", problem=self.item, posed=posed)
        self.feedback.value = ""
        if self.solution_mode:
            folded = self.solution_mode != "open"
            html = render("worked.html", problem=self.item, posed=posed, folded=folded)
            self.solution.value = html
        lines = dict(enumerate(answer.split("\n")))
        for index, part in enumerate(posed.parts):
            question = f"({ascii_lowercase[index]}) {part.question}"
            self.questions[index].value = markdown.renderInline(question)
            self.boxes[index].value = lines.get(index, "")


def problem(name: str, solution: SolutionMode = True, seed: int | None = None) -> ProblemWidget:
    """Set a problem. Its solution is folded, open or left out, and a `seed` fixes its numbers."""
    item = find_problem(name)
    journal.attach("problem", name)
    journal.listen_for_help()
    restart.leave_note()
    return ProblemWidget(item, solution, HOMEWORK_SEEDS.get(name, seed))
