"""The book's pages as the checks see them: cells of text, and what each page's file declares."""

import json
import re
import runpy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from logitlab.formulas import notation
from logitlab.publish.paths import PACKAGE
from tests.derivations.meanings import Meanings
from tests.derivations.notation import SOFTMAX, STANDARD

BOOK = Path(__file__).parents[2] / "chapters"
DECLARATIONS = Path(__file__).parent / "reference"
DISPLAYED = re.compile(r"\$\$(.*?)\$\$", re.DOTALL)
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
CODE_BEFORE, CODE_AFTER = 3, 1


@dataclass(frozen=True)
class Cell:
    """A cell's Markdown, the words of its slide, and the code and output around it."""

    id: str
    markdown: str
    slide: str = ""
    nearby_code: str = ""

    @property
    def displayed(self) -> list[str]:
        return DISPLAYED.findall(self.markdown)

    @property
    def blocks(self) -> list[str]:
        return self.displayed + DISPLAYED.findall(self.slide)


def unquoted(markdown: str) -> str:
    return FENCED.sub("", re.sub(r"^(> ?)+", "", markdown, flags=re.MULTILINE))


def code_and_output(cell: dict) -> str:
    shown = [
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell["outputs"]
    ]
    return "\n".join("".join(lines) for lines in [cell["source"], *shown])


def notebook_cells(path: Path) -> list[Cell]:
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = {at: code_and_output(cell) for at, cell in enumerate(cells) if "outputs" in cell}
    found = []
    for place, cell in enumerate(cells):
        before = [text for at, text in code.items() if at <= place][-CODE_BEFORE:]
        after = [text for at, text in code.items() if at > place][:CODE_AFTER]
        slide = cell["metadata"].get("logitlab", {}).get("slide", {})
        words = "\n\n".join(slide.get(part, "") for part in ("title", "text", "notes"))
        markdown = "" if place in code else unquoted("".join(cell["source"]))
        found.append(Cell(cell["id"], markdown, unquoted(words), "\n".join(before + after)))
    return found


def markdown_cells(path: Path) -> list[Cell]:
    """A page's sections, each named after its heading: "The chain rule" is the-chain-rule."""
    sections = re.split(r"^(?=##+ )", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [
        Cell(
            id="-".join(re.findall(r"\w+", section.partition("\n")[0].lower())),
            markdown=unquoted(section),
            nearby_code="\n".join(FENCED.findall(section)),
        )
        for section in sections
    ]


@dataclass(frozen=True)
class Page:
    path: Path
    declarations: Path = DECLARATIONS

    @property
    def topic(self) -> str:
        return re.sub(r"^\d+-", "", self.path.stem)

    @cached_property
    def cells(self) -> list[Cell]:
        return (notebook_cells if self.path.suffix == ".ipynb" else markdown_cells)(self.path)

    @cached_property
    def names(self) -> dict[str, object]:
        files = self.declarations / f"{self.topic}.py", PACKAGE / f"lessons/{self.topic}/audit.py"
        return next((runpy.run_path(str(file)) for file in files if file.exists()), {})

    def declared(self, name: str) -> dict:
        """MEANINGS, CELLS, FINAL_FORMS, COMPUTED or CHOSEN."""
        return self.names.get(name, {})

    def meanings(self, cell: Cell) -> Meanings:
        own = self.declared("MEANINGS")
        if "∇" in own:
            own = SOFTMAX | {key: own[key] for key in own if key not in notation.SOFTMAX}
        return Meanings(STANDARD, own, self.declared("CELLS").get(cell.id, {}))


CHAPTERS = [Page(path) for path in sorted(BOOK.glob("*.ipynb"))]
PAGES = CHAPTERS + [Page(path) for path in sorted(BOOK.glob("reference/*.md"))]
