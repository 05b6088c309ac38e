"""`logitlab fit FILE --target COLUMN`: fit a table and print the summary."""

import codecs
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from logitlab.tables import Analysis, TableError, analyse, prepare, read_table
from logitlab.tables.fitting import FOLDS
from logitlab.tables.messages import Advice
from logitlab.tables.scores import held_out_scores

ADVICE: Advice = {
    "leave out": "To leave a column out, add --drop COLUMN.",
    "as categories": "To use its values as categories, add --categorical COLUMN.",
    "decimal mark": "Name the decimal mark with --decimal point or --decimal comma.",
    "positive class": "To set one value against all the others, add --positive VALUE.",
    "penalty": "For a penalised fit, add --l2 0.01 or more.",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a CSV file with one row per case")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    for option, purpose in {
        "--columns": "use only these columns (default: all that suit)",
        "--drop": "leave these columns out",
        "--categorical": "treat these columns' numbers as categories",
    }.items():
        parser.add_argument(option, nargs="+", action="extend", metavar="COLUMN", help=purpose)
    parser.add_argument("--positive", metavar="VALUE", help="the target's value that counts as 1")
    parser.add_argument(
        "--l2", type=float, default=0.0, help="the penalty, on standardised columns (default: 0)"
    )
    parser.add_argument("--decimal", choices=["point", "comma"], help="settles numbers like 1,234")
    parser.add_argument("--encoding", type=_encoding, help="such as cp1251 (default: detected)")


def run(arguments: Namespace) -> None:
    try:
        table = read_table(
            arguments.file,
            "." if arguments.decimal == "point" else "," if arguments.decimal else None,
            arguments.encoding,
        )
        design = prepare(
            table,
            arguments.target,
            arguments.columns,
            arguments.drop or (),
            arguments.categorical or (),
            arguments.positive,
        )
        text = report(analyse(design, arguments.l2))
    except TableError as error:
        raise ValueError(error.advise(ADVICE)) from error
    # Windows redirects output in a code page that may lack the table's letters.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def report(analysis: Analysis) -> str:
    if isinstance(analysis.held_out, TableError):
        checks = [analysis.held_out.advise(ADVICE)]
    else:
        checks = [f"Held out ({FOLDS} folds)   model  baseline"] + [
            f"{score.name:<18}{score.model:8.4f}{score.baseline:10.4f}  ({score.baseline_is})"
            for score in held_out_scores(analysis.held_out, analysis.design.y)
        ]
    return "\n".join([*analysis.notes, "", str(analysis.summary), "", *checks])


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")  # The mark is always stripped.
    except LookupError as error:
        raise ArgumentTypeError(f"there is no encoding called {name!r}") from error
