"""Finds the items whose answer may not be the one that was read from a notebook."""

from collections.abc import Sequence
from contextlib import suppress

from nbformat import NotebookNode

from logitlab.book.blocks import Task
from logitlab.book.cells import CALLS
from logitlab.grading.notebook_cells import CellCall, answer_cells, calls_with_no_output, code_cells
from logitlab.practice import find_exercise
from logitlab.practice.cells.syntax import functions_in
from logitlab.practice.record import Record

CLEARED = "Its cell in the notebook has no output, so any answer has been cleared."
OTHER_VERSION = "The notebook has a version of {function} that may be the answer. Read it there."


def doubts(content: bytes, record: Record, tasks: Sequence[Task]) -> dict[Task, str]:
    """Each item that is in doubt, with the reason."""
    cells = code_cells(content)
    calls, read = calls_with_no_output(cells), answer_cells(cells)
    starters = [find_exercise(name).starter for name in read]
    answers = [work.code or "" for work in record.work.values()]
    defined = functions_in(*(cell.source for cell in cells))
    unread = {name for name, _ in defined - functions_in(*starters, *answers)}
    found = dict.fromkeys(_cleared_items(calls), CLEARED)
    for task in (task for task in tasks if task.kind == "exercise"):
        function = find_exercise(task.name).function
        checked = {call.function for call in calls if call.item in (task.name, "")}
        was_read = read[task.name][1] if task.name in read else ""
        if function in unread or checked - {"", function, was_read}:
            found[task] = OTHER_VERSION.format(function=function)
    return found


def _cleared_items(calls: Sequence[CellCall]) -> set[Task]:
    """The items that these calls show, and whose answers a notebook keeps only in their output."""
    found: set[Task] = set()
    for call in (call for call in calls if call.called in CALLS and call.item):
        with suppress(ValueError):  # no such explorer
            found.update(CALLS[call.called](NotebookNode(), call.item).tasks)
    return {task for task in found if task.kind != "exercise"}
