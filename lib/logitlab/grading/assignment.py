"""Reads the assignment file, which lists the items. `web/src/homework/setter.ts` writes it."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from logitlab.book.blocks import Task

FORMAT = "logitlab-assignment"


@dataclass(frozen=True)
class Assignment:
    """One homework. `name` identifies it in submissions, and `site` is the book's URL."""

    name: str = ""
    title: str = ""
    tasks: Sequence[Task] = ()
    site: str = ""


def read_assignment(path: Path, known: Collection[Task]) -> Assignment:
    try:
        file = json.loads(path.read_bytes())
        tasks = [Task(*key.split("/")) for key in dict.fromkeys(file["items"])]
        name, title, site = (str(file[field]) for field in ("name", "title", "site"))
        valid = tasks and (file["format"], file["version"]) == (FORMAT, 1)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        valid = False
    if not valid:
        raise ValueError(f"{path} is not the file that the page on homework saves for marking.")
    if unknown := [task.name for task in tasks if task not in known]:
        raise ValueError(
            f"{path} sets {unknown[0]!r}, which is not in this book. Mark with the edition that "
            "the class used, and name its folder with --book."
        )
    return Assignment(name, title, tasks, site if site.startswith(("http://", "https://")) else "")
