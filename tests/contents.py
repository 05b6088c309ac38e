"""What the book holds, for tests that cover all of it."""

from logitlab import lessons
from logitlab.explorers.controls import Button, Ladder, Slider
from logitlab.explorers.explorer import Explorer
from logitlab.publish.chapter import Chapter
from logitlab.publish.paths import BOOK

CHAPTERS = [Chapter.read(path) for path in sorted((BOOK / "chapters").glob("*.ipynb"))]
EXPLORERS = [
    explorer
    for chapter in CHAPTERS
    for explorer in lessons.defined_in(chapter.topic, Explorer).values()
]


def stops(control):
    """Every value that a hand can give a control."""
    if isinstance(control, Slider):
        count = round((control.high - control.low) / control.step)
        return [control.accept(control.low + control.step * i) for i in range(count + 1)]
    if isinstance(control, Button):
        return list(range(20))
    return list(control.rungs if isinstance(control, Ladder) else control.extremes())
