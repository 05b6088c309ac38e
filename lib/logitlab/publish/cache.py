"""Keeps what is slow to make from the library alone, such as stills, from one build to the next."""

import shutil
from collections.abc import Callable
from pathlib import Path

# Set only while a site is being built.
_folder: Path | None = None


def open_cache(parent: Path, edition: str) -> None:
    """Use the cache of this edition of the library, and delete those of the others."""
    global _folder
    _folder = parent / edition
    _folder.mkdir(parents=True, exist_ok=True)
    for other in set(parent.iterdir()) - {_folder}:
        shutil.rmtree(other)


def close_cache() -> None:
    global _folder
    _folder = None


def cached(name: str, make: Callable[[], str]) -> str:
    if _folder is None:
        return make()
    path = _folder / name
    if not path.exists():
        write_whole(path, make())
    return path.read_text(encoding="utf-8")


def write_whole(path: Path, text: str) -> None:
    """Write a file in such a way that an interruption never leaves half of it."""
    partial = path.with_name(f"{path.name}.part")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)
