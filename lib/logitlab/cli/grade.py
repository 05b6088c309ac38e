"""The arguments of `logitlab grade`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", type=Path, help="a folder, or the zip from Canvas or Moodle")
    add("--out", metavar="DIR", type=Path, required=True, help="the folder to write to")
    add("--assignment", metavar="FILE", type=Path, help="what was set; default: every item found")
    add("--gradebook", metavar="CSV", type=Path, help="Canvas's export or Moodle's worksheet")
    add("--column", metavar="NAME", default="", help="the Canvas assignment's title or number")
    add("--points", metavar="N", type=float, help="the full mark; default: the gradebook's")


def run(args: Namespace) -> None:
    from logitlab.grading.command import grade

    grade(args.path, args.out, args.book, args.assignment, args.gradebook, args.column, args.points)
