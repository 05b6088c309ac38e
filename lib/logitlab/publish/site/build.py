"""Builds the static site."""

import hashlib
from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from logitlab.publish.paths import ASSETS, BOOK, STATIC


def build_site(out: Path, book: Path = BOOK, work: Path = Path("_build")) -> None:
    """Write the site into `out`, redoing only what changed. `work` holds the caches."""
    out, book, work = out.resolve(), book.resolve(), work.resolve()
    if not (ASSETS / "site").is_dir():
        raise FileNotFoundError("The browser's files are not built. Run: pip install -e '.[book]'")
    if out.exists() and any(out.iterdir()) and not (out / STATIC).is_dir():
        raise FileExistsError(f"{out} already holds other files. Choose a new or empty folder.")
    # Sphinx records what it has written, so each book and destination needs its own record.
    record = work / f".doctrees-{hashlib.sha256(f'{book} {out}'.encode()).hexdigest()[:8]}"
    if out == book / "_build/html":
        record = book / "_build/.doctrees"  # shared with `jupyter-book build`
    failed = build_sphinx(
        book,
        out,
        doctreedir=record,
        noconfig=True,
        path_config=book / "_config.yml",
        confoverrides={"external_toc_path": str(book / "_toc.yml"), "latex_individualpages": False},
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if failed:
        # Otherwise the next build would skip the faulty page, and pass.
        (record / "environment.pickle").unlink(missing_ok=True)
        raise ValueError("The book did not build. The messages above say why.")
