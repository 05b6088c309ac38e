"""Packs the part of the library that runs in the page."""

import gzip
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from logitlab.publish.paths import PACKAGE

NOT_FOR_THE_PAGE = ("book", "notebook", "publish", "grading", "cli", "assets", "course")


def library_pack() -> bytes:
    """A stored zip in one gzip stream, the form that `web/src/python/worker.ts` unpacks."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in sorted(PACKAGE.rglob("*")):
            name = path.relative_to(PACKAGE)
            if path.suffix in (".py", ".csv") and name.parts[0] not in NOT_FOR_THE_PAGE:
                archive.writestr(ZipInfo(f"logitlab/{name.as_posix()}"), path.read_bytes())
    return gzip.compress(packed.getvalue(), mtime=0)
