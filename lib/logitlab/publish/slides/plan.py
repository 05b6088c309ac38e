"""The order of a chapter's slides."""

from dataclasses import dataclass

from logitlab.book import Chapter
from logitlab.book.blocks import Block, QuizCall
from logitlab.book.chapter import Segment

# The title and the objectives come before the marked slides.
FIRST_NUMBER = 3
# How many slides after a prediction its evidence may come.
MAX_SLIDES_TO_EVIDENCE = 2


@dataclass(frozen=True)
class Slide:
    """One slide. A prediction has two: one `asks`, and one after the evidence `answers`."""

    block: Block
    segment: Segment
    asks: bool = True
    answers: bool = True

    @property
    def id(self) -> str:
        return self.block.id if self.asks else f"{self.block.id}-answer"


def slides(chapter: Chapter) -> list[Slide]:
    marked = [Slide(b, part) for part in chapter.segments for b in part.blocks if b.slide]
    answers: dict[str, list[Slide]] = {}
    deck = []
    for number, slide in enumerate(marked, 1):
        block = slide.block
        evidence = [
            s for s in marked[number : number + MAX_SLIDES_TO_EVIDENCE] if s.block.is_evidence
        ]
        waits = isinstance(block, QuizCall) and block.item.prediction and bool(evidence)
        if waits:
            answer = Slide(block, evidence[0].segment, asks=False)
            answers.setdefault(evidence[0].id, []).append(answer)
        deck += [Slide(block, slide.segment, answers=not waits), *answers.get(block.id, [])]
    return deck
