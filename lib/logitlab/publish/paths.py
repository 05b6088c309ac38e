"""Where things are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
ASSETS = PACKAGE / "assets"
# A wheel carries the book inside the package; a checkout has it at the top.
BOOK = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent.parent
# The browser's files, within a built site.
STATIC = "_static/logitlab"
