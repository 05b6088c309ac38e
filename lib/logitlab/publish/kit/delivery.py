"""Copies finished files into a folder that may also hold the user's own files."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

# One line for each file that was delivered: its SHA-256, a space and its name.
MANIFEST = ".logitlab-kit"


def refuse_to_overwrite(out: Path, names: Iterable[Path]) -> None:
    """Only a file that an earlier kit wrote, and that nobody has changed, may be replaced."""
    ours = _unchanged_kit_files(out)
    conflicts = [name for name in names if (out / name).exists() and name not in ours]
    if conflicts:
        raise FileExistsError(
            f"The kit would replace files of yours in {out}: {', '.join(map(str, conflicts))}. "
            "Move them, or choose another folder. Nothing was written."
        )


def deliver(finished: Path, out: Path) -> None:
    names = sorted(path.relative_to(finished) for path in finished.rglob("*") if path.is_file())
    refuse_to_overwrite(out, names)
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
    for name in _unchanged_kit_files(out):
        (out / name).unlink()
    manifest = "".join(f"{_digest(finished / name)} {name.as_posix()}\n" for name in names)
    (out / MANIFEST).write_text(manifest, encoding="utf-8")
    for name in names:
        shutil.copyfile(finished / name, out / name)


def _unchanged_kit_files(out: Path) -> set[Path]:
    manifest = out / MANIFEST
    lines = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    entries = ((line[:64], Path(line[65:])) for line in lines)
    return {
        name for digest, name in entries if (out / name).is_file() and _digest(out / name) == digest
    }


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
