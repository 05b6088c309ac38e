"""Packs the running library as the small wheel that a notebook needs: no site, and no chapters."""

import logging
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED

from wheel.wheelfile import WheelFile

from logitlab.packages import package_of
from logitlab.publish.execution import fingerprint
from logitlab.publish.paths import ASSETS, PACKAGE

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


def wheel_name() -> str:
    return f"logitlab-{wheel_version()}-py3-none-any.whl"


def write_wheel(folder: Path, compression: int = ZIP_DEFLATED) -> Path:
    # The site's theme turns on all logging, and this library would then list every file.
    logging.getLogger("wheel").setLevel(logging.WARNING)
    about = f"logitlab-{wheel_version()}.dist-info"
    scripts = "".join(f"{name} = {call}\n" for name, call in _project()["scripts"].items())
    with WheelFile(folder / wheel_name(), "w", compression) as wheel:
        for path in _library_files():
            wheel.write(str(path), path.relative_to(PACKAGE.parent).as_posix())
        wheel.write(str(ASSETS / "LICENSE.md"), f"{about}/licenses/LICENSE.md")
        wheel.writestr(f"{about}/METADATA", _metadata())
        wheel.writestr(f"{about}/WHEEL", WHEEL_FORMAT)
        wheel.writestr(f"{about}/entry_points.txt", f"[console_scripts]\n{scripts}")
    return folder / wheel_name()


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


def _metadata() -> str:
    project = _project()
    extra = project["optional-dependencies"]["notebook"]
    fields = [
        "Metadata-Version: 2.4",
        "Name: logitlab",
        f"Version: {wheel_version()}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        "License-File: LICENSE.md",
        f"Requires-Python: {project['requires-python']}",
        "Provides-Extra: notebook",
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
        *(f"Requires-Dist: {need}; extra == 'notebook'" for need in extra),
    ]
    return "\n".join(fields) + "\n"
