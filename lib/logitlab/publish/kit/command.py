"""`logitlab kit`: makes each part, and then delivers them together."""

import tempfile
from pathlib import Path

from logitlab.book import Book
from logitlab.book.blocks import Solutions
from logitlab.publish.handouts.notebooks import write_handouts
from logitlab.publish.kit.delivery import deliver, refuse_to_overwrite
from logitlab.publish.kit.offline_zip import write_offline_site
from logitlab.publish.printing.pdf import write_pdf
from logitlab.publish.site.build import build_site

PDF, OFFLINE_SITE = "logitlab.pdf", "logitlab-offline.zip"
NOTEBOOKS: dict[str, Solutions] = {"notebooks": "removed", "notebooks-solved": "written in"}


def write_kit(out: Path, book: Path, site: Path, work: Path = Path("_build")) -> None:
    """Write the kit to `out`. The site is built in `site`, and `work` holds the caches."""
    if out.resolve().is_relative_to(site.resolve()):
        raise ValueError(f"The kit holds a copy of {site}, so it needs a folder outside that one.")
    chapters = Book.read(book).chapters
    notebooks = [f"{folder}/{chapter.stem}.ipynb" for folder in NOTEBOOKS for chapter in chapters]
    # Check the folder first, since the build takes minutes.
    out.mkdir(parents=True, exist_ok=True)
    refuse_to_overwrite(out, map(Path, [PDF, OFFLINE_SITE, *notebooks]))
    build_site(site, book, work)
    with tempfile.TemporaryDirectory() as temporary:
        finished = Path(temporary)
        for folder, solutions in NOTEBOOKS.items():
            write_handouts(finished / folder, chapters, solutions, as_a_set=True)
        write_offline_site(finished / OFFLINE_SITE, site)
        print("Printing the book", flush=True)
        write_pdf(finished / PDF, book, work / ".executed")
        deliver(finished, out)
