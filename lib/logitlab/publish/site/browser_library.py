"""Packs the part of the library that runs in the page.

`library.pack` holds what explorers need. `web/runtime/boot.py` fetches each of the other packs
when one of its modules is first imported.
"""

import gzip
import hashlib
import json
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from logitlab.packages import FIRST_PACK, pack_of
from logitlab.publish.paths import ASSETS, PACKAGE


def write_library_packs(folder: Path) -> None:
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE)
        if path.suffix in (".py", ".csv", ".css") and (pack := pack_of(name)):
            packs[pack][f"logitlab/{name.as_posix()}"] = path.read_bytes()
    with ZipFile(ASSETS / "bytecode.zip") as bytecode:
        for entry in bytecode.namelist():
            packs[pack_of(Path(entry))][f"logitlab/{entry}"] = bytecode.read(entry)
    first, index = packs.pop(FIRST_PACK), []
    for pack, files in packs.items():
        data = _packed(files)
        # Named by its contents, so that a Python which is still running never mixes two editions.
        file = f"{pack}-{hashlib.sha256(data).hexdigest()[:10]}.pack"
        (folder / file).write_bytes(data)
        index.append({"name": pack, "file": file, "holds": list(files)})
    first[f"{FIRST_PACK}.packs.json"] = json.dumps(index).encode()
    (folder / f"{FIRST_PACK}.pack").write_bytes(_packed(first))


def _packed(files: dict[str, bytes]) -> bytes:
    """A stored zip in one gzip stream, the form that `web/src/python/packs.ts` unpacks."""
    stored = BytesIO()
    with ZipFile(stored, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return gzip.compress(stored.getvalue(), mtime=0)
