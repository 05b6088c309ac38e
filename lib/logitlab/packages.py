"""The library's packages, and where each one runs. The build and the tests all go by this list.

`web/runtime/bytecode.py` runs this file on its own, so it imports nothing from the library.
"""

import sys
from pathlib import PurePath
from typing import Literal, NamedTuple


class Package(NamedTuple):
    """Code for the "page" also runs in a "notebook", and code for that also in a "command".

    `pack` names the download that takes it to the page. `in_small_wheel` says whether it comes
    with a downloaded notebook.
    """

    runs_in: Literal["page", "notebook", "command"]
    pack: str = ""
    in_small_wheel: bool = True


# What a page downloads before it draws. It fetches each other pack on the first import from it.
FIRST_PACK = "library"
# The packs that are sent compiled, since an explorer's first frame may wait for them.
COMPILED_PACKS = (FIRST_PACK, "estimator", "text", "network")
# The modules at the top of the library. They import none of the packages.
MATHEMATICS = Package("page", FIRST_PACK)
# Each imports only the mathematics and the packages above it.
PACKAGES = {
    "datasets": Package("page", FIRST_PACK),
    "estimator": Package("page", "estimator"),
    "tables": Package("page", "tables"),
    "formulas": Package("page", "formulas"),
    "explorers": Package("page", FIRST_PACK),
    "practice": Package("page", "practice"),
    "lessons": Package("page", FIRST_PACK),
    "workbench": Package("page", "tables"),
    "notebook": Package("notebook"),
    "book": Package("command"),
    "publish": Package("command"),
    "grading": Package("command", in_small_wheel=False),
    "cli": Package("command"),
}
# In `practice` and `lessons`, each kind of item goes in the pack that judges it.
PACK_OF_KIND = {
    "exercises": "practice",
    "quizzes": "practice",
    "derivations": "derivations",
    "problems": "problems",
}
# Each of these folders is a pack of its own, so that it adds nothing to other chapters' downloads.
FOLDER_PACKS = (("datasets", "reviews"), ("lessons", "text"), ("lessons", "network"))
# Folders that the build adds to the library, and that hold none of its code.
BUILT_FOLDERS = ("assets", "course")
# What a cell may import and still run in the page.
IN_THE_PAGE = frozenset({*sys.stdlib_module_names, "numpy", "logitlab"})


def package_of(file: PurePath) -> Package | None:
    """The package of a file, given by its path within the library. Built files have none."""
    if file.parts[0] in BUILT_FOLDERS:
        return None
    return PACKAGES.get(file.parts[0], MATHEMATICS)


def pack_of(file: PurePath) -> str:
    """The pack that takes a file to the page, or "" if the page has no use for it."""
    package = package_of(file)
    if not package or file.match("lessons/*/audit.py"):
        return ""
    # A topic's empty `__init__.py` stays behind, so that the page can list the topics.
    if file.parts[:2] in FOLDER_PACKS and not file.match("lessons/*/__init__.py"):
        return file.parts[1]
    if file.parts[0] in ("practice", "lessons"):
        for part in file.with_suffix("").parts:
            if part in PACK_OF_KIND:
                return PACK_OF_KIND[part]
    return package.pack
