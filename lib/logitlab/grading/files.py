"""Lists the files of a folder or a zip. Nothing is unpacked to disk."""

import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from logitlab.practice.record.files import MAX_BYTES, MAX_NOTEBOOK_BYTES, RecordError

MOST_FILES, MOST_IN_ALL = 20_000, 4 * 10**9
# Real work shrinks about tenfold in a zip.
MOST_SHRINKING, SMALL = 200, 10**6
UTF8_FLAG = 0x800
LITTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\._|\.DS_Store$|Thumbs\.db$)")
CLIMBS = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
ARCHIVE = re.compile(r"\.(zip|tar|t?gz|bz2|xz|7z|rar)$", re.IGNORECASE)
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class File:
    """`name` is its path inside the folder or zip. A file with a `fault` is never opened."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    fault: str = ""

    def read(self) -> bytes:
        if self.fault:
            raise RecordError(self.fault)
        try:
            with self.open() as stream:
                return stream.read(self.size)
        except UNREADABLE:
            raise RecordError("This file is damaged or locked, and cannot be opened.") from None


@contextmanager
def files_in(path: Path, without: Callable[[Path], bool]) -> Iterator[list[File]]:
    """`without` picks out the marker's own files, which may lie among the hand-ins."""
    if path.is_dir():
        found = (one for one in path.rglob("*") if not (one.is_dir() or without(one)))
        yield _checked(path, (_on_disk(one, path) for one in found))
    elif not path.exists():
        raise FileNotFoundError(f"There is no folder or file called {path}.")
    elif path.suffix.lower() != ".zip":
        yield _checked(path, iter([_on_disk(path.resolve(), path.resolve().parent)]))
    elif path.stat().st_size > MOST_IN_ALL:
        raise ValueError(f"{path} is over {MOST_IN_ALL // 10**9} GB. Mark it in parts.")
    else:
        try:
            archive = ZipFile(path)
        except UNREADABLE:
            raise ValueError(f"{path} is damaged, or is not a zip. Download it again.") from None
        with archive:
            entries = (entry for entry in archive.infolist() if not entry.filename.endswith("/"))
            yield _checked(path, (_in_zip(archive, entry) for entry in entries))


def _checked(path: Path, every: Iterator[File]) -> list[File]:
    files = list(islice((one for one in every if not LITTER.search(one.name)), MOST_FILES + 1))
    if not files:
        raise ValueError(f"{path} holds no files to mark.")
    if len(files) > MOST_FILES or sum(one.size for one in files if not one.fault) > MOST_IN_ALL:
        raise ValueError(
            f"{path} holds over {MOST_FILES:,} files or {MOST_IN_ALL // 10**9} GB. "
            "Mark it in parts."
        )
    return sorted(files, key=lambda one: one.name)


def _on_disk(path: Path, folder: Path) -> File:
    name, size = _composed(path.relative_to(folder).as_posix()), path.lstat().st_size
    plain = path.is_file() and not path.is_symlink()
    fault = _fault(name, size) if plain else "This is a link, and was not followed."
    return File(name, size, lambda: path.open("rb"), fault)


def _in_zip(archive: ZipFile, entry: ZipInfo) -> File:
    name = entry.filename
    if not entry.flag_bits & UTF8_FLAG:  # many programs write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = _composed(name.replace("\\", "/"))
    fault = _fault(name, entry.file_size)
    if CLIMBS.search(name):
        fault = "This file's path leads out of the archive, so it was not opened."
    elif not fault and entry.file_size > max(SMALL, MOST_SHRINKING * entry.compress_size):
        fault = "This file unpacks to far more than real work does, so it was not opened."
    return File(name, entry.file_size, partial(archive.open, entry), fault)


def _fault(name: str, size: int) -> str:
    most = MAX_NOTEBOOK_BYTES if name.lower().endswith(".ipynb") else MAX_BYTES
    if ARCHIVE.search(name):
        return "This is an archive among the hand-ins, and was not opened. Unpack it first."
    if size > most:
        return f"This file is over {most // 10**6} MB, so it was not opened."
    return "" if size else "This file is empty."


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
