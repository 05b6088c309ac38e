"""What the page calls to check an exercise; `web/src/practice/exercise.ts` is the other end."""

from collections.abc import Mapping
from typing import Any

from logitlab.explorers.wire import encode_scene
from logitlab.practice import find_exercise
from logitlab.practice.exercises import Written, judge
from logitlab.practice.exercises.answers import meddles
from logitlab.practice.exercises.recognise import rehearse
from logitlab.practice.misconceptions import MISCONCEPTIONS

REFUSE_GROWTH = """(most) => {
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 > most) throw new RangeError("Out of memory");
        return grow.call(this, pages);
    };
}"""


def limit_memory(most: int) -> None:
    """Make a runaway allocation a MemoryError, long before it could crash the reader's tab."""
    from pyodide.code import run_js  # type: ignore[import-not-found]

    run_js(REFUSE_GROWTH)(most)


def prepare(name: str) -> None:
    """Do the work that needs no answer, while the learner is still typing."""
    rehearse(find_exercise(name))


def check(name: str, source: str, saved: Mapping[str, str] | None = None) -> dict[str, Any]:
    """With no `saved` answers to the earlier exercises, it builds on the book's own."""
    exercise = find_exercise(name)
    if saved is None:
        saved = Written.by_the_book(exercise, source).saved
    verdict = judge(Written(exercise, source, saved))
    return {
        "kind": verdict.kind,
        "name": verdict.name,
        "misconception": verdict.misconception,
        "cure": idea.cure if (idea := MISCONCEPTIONS.get(verdict.misconception)) else "",
        "headline": verdict.headline,
        "message": verdict.message,
        "evidence": verdict.evidence,
        "first": verdict.first,
        "meddled": any(map(meddles, [source, *saved.values()])),
        "scene": verdict.scene and encode_scene(verdict.scene),
    }
