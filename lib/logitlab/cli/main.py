"""The `logitlab` command. Each part is imported only when it is asked for, to start quickly."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from logitlab.cli import fit as fit_command
from logitlab.publish.paths import BOOK
from logitlab.publish.site import server

DEFAULT_SITE = Path("_build/html")
DEFAULT_COPY = Path("logitlab-notebooks")
NEEDS_WHOLE_COURSE = (
    "This is the small logitlab that comes with the notebooks, and it holds no book. For this "
    "command, get the course's repository and run this in its folder: pip install '.[book]'"
)
NEEDS_BOOK_EXTRA = (
    "This command needs the book's tools. Install logitlab again from the same folder or file, "
    "with [book] after its name: pip install '.[book]'"
)


def main(arguments: Sequence[str] | None = None) -> int:
    parsed = _parser().parse_args(arguments)
    # jsonschema spends a second importing this optional checker of addresses, which we never use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        if parsed.command != "fit":
            _require_book(parsed.book)
        parsed.run(parsed)
    except (ValueError, OSError) as error:
        print(f"logitlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("logitlab: interrupted.", file=sys.stderr)
        return 130
    return 0


def _require_book(book: Path) -> None:
    if not (BOOK / "_toc.yml").exists():
        raise ValueError(NEEDS_WHOLE_COURSE)
    if find_spec("jupyter_book") is None:
        raise ValueError(NEEDS_BOOK_EXTRA)
    if not (book / "_toc.yml").exists():
        raise FileNotFoundError(f"{book} is not a book: it has no _toc.yml.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="logitlab", description="A course on logistic regression.")
    commands = parser.add_subparsers(dest="command", required=True)
    book = ArgumentParser(add_help=False)
    book.add_argument("--book", type=Path, default=BOOK, help="a folder with your own _toc.yml")

    serve = commands.add_parser("serve", parents=[book], help="build the book and serve it")
    server.add_arguments(serve)
    serve.set_defaults(run=_serve, out=DEFAULT_SITE)

    build = commands.add_parser("build", parents=[book], help="write the static site")
    build.add_argument("--out", type=Path, default=DEFAULT_SITE, help="default: %(default)s")
    build.set_defaults(run=_build)

    lab = commands.add_parser("lab", parents=[book], help="open your own copy in JupyterLab")
    lab.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=DEFAULT_COPY,
        help="default: %(default)s",
    )
    lab.add_argument("--port", type=int, help="default: the first free one from 8888")
    for flag in ("--no-browser", "--allow-root"):
        lab.add_argument(
            flag, dest="flags", action="append_const", const=flag, help="as in Jupyter"
        )
    lab.set_defaults(run=_lab, flags=[])

    kit = commands.add_parser(
        "kit", parents=[book], help="write the PDF, notebooks and offline site"
    )
    kit.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder to write to"
    )
    kit.set_defaults(run=_kit)

    new = commands.add_parser("new", parents=[book], help="start a chapter of your own")
    new.add_argument("topic", metavar="TOPIC", help="one word, which starts its items' names")
    new.add_argument("--title", default="", help="the chapter's heading, without its number")
    new.set_defaults(run=_new)

    grade = commands.add_parser("grade", parents=[book], help="mark a class's hand-ins")
    add = grade.add_argument
    add("path", metavar="PATH", type=Path, help="a folder, or the zip from Canvas or Moodle")
    add("--out", metavar="DIR", type=Path, required=True, help="the folder to write to")
    add("--assignment", metavar="FILE", type=Path, help="what was set; default: every item found")
    add("--gradebook", metavar="CSV", type=Path, help="Canvas's export or Moodle's worksheet")
    add("--column", metavar="NAME", default="", help="the Canvas assignment's title or number")
    add("--points", metavar="N", type=float, help="the full mark; default: the gradebook's")
    grade.set_defaults(run=_grade)

    fit = commands.add_parser("fit", help="fit a table and print the summary")
    fit_command.add_arguments(fit)
    fit.set_defaults(run=fit_command.run)
    return parser


def _build(arguments: Namespace) -> None:
    from logitlab.publish.site.build import build_site

    build_site(arguments.out, arguments.book)
    print(f"Built {arguments.out}")


def _serve(arguments: Namespace) -> None:
    _build(arguments)
    server.serve(arguments.out, arguments.port, arguments.classroom)


def _lab(arguments: Namespace) -> None:
    from logitlab.publish.handouts.lab import open_lab

    port = [] if arguments.port is None else [f"--port={arguments.port}"]
    open_lab(arguments.folder, arguments.book, [*arguments.flags, *port])


def _new(arguments: Namespace) -> None:
    from logitlab.publish.authoring.scaffold import new_chapter

    for path in new_chapter(arguments.book, arguments.topic, arguments.title):
        print(f"Wrote {path}")
    print("It is in _toc.yml. To see it: make serve")


def _kit(arguments: Namespace) -> None:
    from logitlab.publish.kit.command import write_kit

    write_kit(arguments.out, arguments.book, DEFAULT_SITE)
    print(f"The kit is in {arguments.out}")


def _grade(args: Namespace) -> None:
    from logitlab.grading.command import grade

    grade(args.path, args.out, args.book, args.assignment, args.gradebook, args.column, args.points)
