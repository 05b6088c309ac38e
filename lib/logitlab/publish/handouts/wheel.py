"""Packs the running library as a wheel: a small one for a notebook, or one with the whole book."""

import hashlib
import logging
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED

from wheel.wheelfile import WheelFile

from logitlab.book import Book
from logitlab.packages import package_of
from logitlab.publish.execution import fingerprint
from logitlab.publish.paths import ASSETS, PACKAGE

# Within a built site. No page needs it, so it is left out of the offline copies.
FULL_WHEEL_FOLDER = "downloads/full"
# The wheel is public, so it leaves out an author's drafts, data and saved work.
BESIDE_PAGES = (".yml", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
ASSETS_FOR_THE_SITE = ("site", "katex.js", "bytecode.zip")
WHEEL_FORMAT = "Wheel-Version: 1.0\nGenerator: logitlab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@cache
def _project() -> Any:
    """The project's metadata, from the copy of pyproject.toml that every kind of install has."""
    return tomllib.loads((ASSETS / "project.toml").read_text(encoding="utf-8"))["project"]


def release() -> str:
    return str(_project()["version"])


@cache
def wheel_version() -> str:
    """A version that changes with every file in the wheel, or pip would keep an earlier one."""
    return f"{release()}+{fingerprint(_library_files())[:6]}"


def wheel_name(version: str) -> str:
    return f"logitlab-{version}-py3-none-any.whl"


def write_wheel(folder: Path, compression: int = ZIP_DEFLATED) -> Path:
    files = {path.relative_to(PACKAGE).as_posix(): path for path in _library_files()}
    return _write(folder, wheel_version(), files, ["notebook"], compression)


def write_full_wheel(site: Path, book: Book) -> None:
    """This edition, for marking with no Node. `latest.txt` has its name, for the page."""
    sources = [book.folder / "_config.yml", book.folder / "_toc.yml"]
    sources += [page.path for page in book.pages]
    sources += [path for path in book.folder.glob("chapters/**/*.*") if path.suffix in BESIDE_PAGES]
    files = {f"course/{path.relative_to(book.folder).as_posix()}": path for path in sources}
    library = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*")}
    files |= {name: path for name, path in library.items() if not name.startswith("course/")}
    files = {
        name: path
        for name, path in sorted(files.items())
        if path.is_file() and "/." not in name and path.suffix != ".pyc"
    }
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files.values())).hexdigest()
    shutil.rmtree(folder := site / FULL_WHEEL_FOLDER, ignore_errors=True)
    folder.mkdir(parents=True)
    # Compressing it would take seconds of every build.
    version = f"{release()}+book.{digest[:6]}"
    wheel = _write(folder, version, files, ["notebook", "book"], ZIP_STORED)
    (folder / "latest.txt").write_text(quote(wheel.name), encoding="utf-8")


def _write(
    folder: Path, version: str, files: Mapping[str, Path], extras: list[str], compression: int
) -> Path:
    # The site's theme turns on all logging, and this library would then list every file.
    logging.getLogger("wheel").setLevel(logging.WARNING)
    about, path = f"logitlab-{version}.dist-info", folder / wheel_name(version)
    scripts = "".join(f"{name} = {call}\n" for name, call in _project()["scripts"].items())
    with WheelFile(path, "w", compression) as wheel:
        for name, file in files.items():
            wheel.write(str(file), f"logitlab/{name}")
        wheel.write(str(ASSETS / "LICENSE.md"), f"{about}/licenses/LICENSE.md")
        wheel.writestr(f"{about}/METADATA", _metadata(version, extras))
        wheel.writestr(f"{about}/WHEEL", WHEEL_FORMAT)
        wheel.writestr(f"{about}/entry_points.txt", f"[console_scripts]\n{scripts}")
    return path


def _library_files() -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix != ".pyc" and _is_needed(path.relative_to(PACKAGE)) and path.is_file():
            yield path


def _is_needed(file: Path) -> bool:
    if package := package_of(file):
        return package.in_small_wheel
    return file.parts[0] == ASSETS.name and not any(
        part in ASSETS_FOR_THE_SITE for part in file.parts
    )


def _metadata(version: str, extras: list[str]) -> str:
    project = _project()
    optional = project["optional-dependencies"]
    fields = [
        "Metadata-Version: 2.4",
        "Name: logitlab",
        f"Version: {version}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        "License-File: LICENSE.md",
        f"Requires-Python: {project['requires-python']}",
        *(f"Provides-Extra: {extra}" for extra in extras),
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
        *(f"Requires-Dist: {n}; extra == '{extra}'" for extra in extras for n in optional[extra]),
    ]
    return "\n".join(fields) + "\n"
