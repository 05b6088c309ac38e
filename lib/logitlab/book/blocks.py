"""What a chapter is made of: one class for each kind of cell.

A block's `kind` names its templates. An output with no template for it uses its base class's.
"""

import ast
import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from nbformat import NotebookNode

from logitlab import lessons
from logitlab.explorers.explorer import Explorer
from logitlab.lessons import Item
from logitlab.practice.cells.syntax import parse
from logitlab.practice.derivations import Derivation
from logitlab.practice.items import Exercise, Quiz
from logitlab.practice.problems import Problem

Solutions = Literal["folded", "removed", "written in"]
# One fold, with any folds that are directly inside it.
WORKED_SOLUTION = re.compile(
    r"\s*<details>\s*(?:<summary>.*?</summary>)?((?><details>.*?</details>|.)*?)</details>",
    re.DOTALL,
)
SOLUTION_ARGUMENT = {"folded": "", "removed": ", solution=False", "written in": ', solution="open"'}


class Task(NamedTuple):
    """Something to do, by the kind and name under which a learner's work on it is saved."""

    kind: str
    name: str


class SlideMark(NamedTuple):
    title: str
    text: str = ""
    notes: str = ""


@dataclass(frozen=True)
class Block:
    """One cell of a chapter. `name` is that of the explorer or item that it shows, if any."""

    kind: ClassVar[str] = "block"
    # Whether what it shows can settle a prediction.
    is_evidence: ClassVar[bool] = False
    # Whether a lesson plan sets it for afterwards.
    is_homework: ClassVar[bool] = False

    cell: NotebookNode
    name: str = ""

    @property
    def id(self) -> str:
        return str(self.cell.id)

    @property
    def source(self) -> str:
        return str(self.cell.source)

    @property
    def outputs(self) -> list[NotebookNode]:
        return list(self.cell.get("outputs", []))

    @property
    def marks(self) -> dict[str, Any]:
        """Its metadata, like `slide` (title, text, notes) or `segment` (title, minutes, cut)."""
        return dict(self.cell.metadata.get("logitlab", {}))

    @property
    def slide(self) -> SlideMark | None:
        return SlideMark(**self.marks["slide"]) if "slide" in self.marks else None

    @property
    def tasks(self) -> list[Task]:
        return []

    def handed_out(self, solutions: Solutions) -> str:
        """Its source in a learner's notebook."""
        return self.source


class Prose(Block):
    kind = "prose"

    @property
    def formulas(self) -> list[str]:
        return re.findall(r"\$\$(.+?)\$\$", self.source, re.DOTALL)


class Pencil(Prose):
    """A problem that is not checked: Markdown tagged `problem`, with its solution in a fold."""

    kind = "pencil"

    @property
    def statement(self) -> str:
        return WORKED_SOLUTION.sub("", self.source)

    @property
    def solution(self) -> str:
        return "\n\n".join(WORKED_SOLUTION.findall(self.source))

    def handed_out(self, solutions: Solutions) -> str:
        shown = self.statement if solutions == "removed" else self.source
        opened = shown.replace("<details>", "<details open>")
        return f"**Pencil and paper.** {opened if solutions == 'written in' else shown}"


class Setup(Block):
    """Code that imports the notebook's tools."""

    kind = "setup"


class NotebookCode(Block):
    """Code that needs a package that the page lacks."""

    kind = "notebook"
    is_evidence = True


class Plot(NotebookCode):
    kind = "plot"


class Code(NotebookCode):
    """Code that runs in the page too."""

    kind = "code"


class Call(Block):
    """A cell that is one call of the function of `logitlab.notebook` that `kind` names."""


class Listing(Call):
    kind = "show_source"

    @property
    def code(self) -> str:
        return str(self.outputs[0].data["text/plain"])

    @property
    def folded_call(self) -> str:
        """Its source, changed so that the code is folded at first."""
        (call,) = (node.value for node in parse(self.source).body if isinstance(node, ast.Expr))
        assert isinstance(call, ast.Call)
        call.keywords.append(ast.keyword("folded", ast.Constant(True)))
        return ast.unparse(call)

    @property
    def brief_code(self) -> str:
        """The code, with each docstring cut to its summary line."""
        lines = self.code.split("\n")
        docstrings = [
            node.body[0]
            for node in ast.walk(parse(dedent(self.code)))
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node)
        ]
        for docstring in sorted(docstrings, key=lambda node: node.lineno, reverse=True):
            span = slice(docstring.lineno - 1, docstring.end_lineno)
            summary, *rest = lines[span]
            if rest and not rest[0].strip():
                lines[span] = [summary + summary.lstrip(" r")[:3]]  # closed with its own quotes
        return "\n".join(lines)

    @property
    def summary(self) -> str:
        """The first definition, as far as the end of its docstring's summary line."""
        match parse(dedent(self.brief_code)).body:
            case [ast.FunctionDef() | ast.ClassDef() as first, *_] if ast.get_docstring(first):
                lines = self.brief_code.split("\n")[: first.body[0].end_lineno]
                return "\n".join(lines).rstrip("\"'")
        return ""


class Workbench(Call):
    kind = "workbench"


class ItemCall(Call, Generic[Item]):
    """Shows an item of the chapter's folder in `logitlab.lessons`."""

    item_type: type[Item]

    @property
    def item(self) -> Item:
        return lessons.find(self.name, self.item_type)

    @property
    def anchor(self) -> str:
        return f"{self.item_type.__name__.lower()}-{self.name}"

    @property
    def tasks(self) -> list[Task]:
        return [Task(self.item_type.__name__.lower(), self.name)]

    def handed_out(self, solutions: Solutions) -> str:
        call = f'{self.kind}("{self.name}"{SOLUTION_ARGUMENT[solutions]})'
        return call if self.is_homework else self.source


class ExplorerCall(ItemCall[Explorer]):
    kind, item_type, is_evidence = "explore", Explorer, True

    @property
    def tasks(self) -> list[Task]:
        return [Task("goal", goal.name) for goal in self.item.goals]


class QuizCall(ItemCall[Quiz]):
    kind, item_type = "quiz", Quiz


class ExerciseCall(ItemCall[Exercise]):
    kind, item_type, is_homework = "exercise", Exercise, True

    def handed_out(self, solutions: Solutions) -> str:
        return f'exercise("{self.name}", solution=False)' if solutions == "removed" else self.source


class ProblemCall(ItemCall[Problem]):
    kind, item_type, is_homework = "problem", Problem, True


class DerivationCall(ItemCall[Derivation]):
    kind, item_type, is_homework = "derive", Derivation, True


class Answer(Block):
    """Where a notebook's reader writes the exercise above it. The site has an editor there."""

    kind = "answer"

    def handed_out(self, solutions: Solutions) -> str:
        exercise = lessons.find(self.name, Exercise)
        code = exercise.solution if solutions == "written in" else exercise.starter
        return f'{code.strip()}\n\n\ncheck("{self.name}", {exercise.function})'
