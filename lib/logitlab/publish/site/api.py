"""The reference page of the library, from its docstrings."""

import inspect
import re
from collections.abc import Callable
from importlib import import_module
from itertools import groupby

import logitlab
from logitlab import datasets


def api_markdown() -> str:
    """Every public name with its docstring, under its module's, in the book's order."""
    loaders = [item for name, item in vars(datasets).items() if not name.startswith("_")]
    items = [getattr(logitlab, name) for name in logitlab.__all__]
    items += [item for item in loaders if inspect.isfunction(item) and _module(item) is datasets]
    items.sort(key=lambda item: (_section(item), inspect.getsourcelines(item)[1]))
    sections = []
    for (_chapter, heading), group in groupby(items, _section):
        sections += [f"## {heading}", *map(_entry, group)]
    return "\n\n".join(sections)


def _module(item: Callable[..., object]) -> object:
    return import_module(".".join(item.__module__.split(".")[:2]))


def _section(item: Callable[..., object]) -> tuple[int, str]:
    heading = (inspect.getdoc(_module(item)) or "").partition("\n")[0].partition(". ")[0]
    chapter = re.match(r"Chapter (\d+)", heading)
    return int(chapter[1]) if chapter else 99, heading.rstrip(".")


def _entry(item: Callable[..., object]) -> str:
    """A function, or a class followed by its documented methods."""
    call = ""
    if not (isinstance(item, type) and issubclass(item, Exception)):
        parameters = [p for p in inspect.signature(item).parameters.values() if p.name != "self"]
        call = f"({', '.join(str(p.replace(annotation=p.empty)) for p in parameters)})"
    text = (inspect.getdoc(item) or "").replace("\n", "\n  ")
    members = [value for name, value in vars(item).items() if not name.startswith("_")]
    methods = [member for member in members if inspect.isfunction(member) and member.__doc__]
    return "\n\n".join([f"`{item.__qualname__}{call}`\n: {text}", *map(_entry, methods)])
