"""What there is to do in each chapter: one folder per topic, with one module per kind of item.

An item's name starts with its topic: the explorer "sigmoid-curve" is in `sigmoid/explorers.py`.
A page therefore imports only the kind that it needs, of one chapter.
"""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar, Protocol, TypeVar


class Named(Protocol):
    MODULE: ClassVar[str]

    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def topics() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def defined_in(topic: str, kind: type[Item]) -> dict[str, Item]:
    """Everything of one kind that a chapter defines, by name, in the order of its module."""
    module = f"{__name__}.{topic}.{kind.MODULE}"
    if not (topic.isidentifier() and find_spec(f"{__name__}.{topic}") and find_spec(module)):
        return {}
    members = vars(import_module(module)).values()
    return {item.name: item for item in members if isinstance(item, kind)}


def find(name: str, kind: type[Item]) -> Item:
    """The item with this name, or an error that lists its neighbours."""
    items = defined_in(name.partition("-")[0], kind)
    if name not in items:
        known = f" This chapter has: {', '.join(items)}." if items else ""
        raise ValueError(f"There is no {kind.__name__.lower()} called {name!r}.{known}")
    return items[name]
