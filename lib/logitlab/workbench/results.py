"""An analysis as HTML and a scene. Everything that came from the file is escaped here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from logitlab.estimator import Summary
from logitlab.explorers.scene import Scene
from logitlab.tables import Analysis, TableError
from logitlab.tables.fitting import FOLDS
from logitlab.tables.messages import Advice, counted, printable, quote
from logitlab.tables.scores import confusion_counts, held_out_scores
from logitlab.workbench.pictures import held_out_scene

ADVICE: Advice = {
    "leave out": "To leave a column out, untick it.",
    "as categories": 'To use its values as categories, tick "as categories" beside it.',
    "decimal mark": 'Choose the decimal mark under "How the file is written".',
    "positive class": 'To set one value against the rest, choose it under "Counts as 1".',
    "penalty": "For a finite fit, choose a penalty such as 0.01.",
}


@dataclass(frozen=True)
class Result:
    """`status` is one plain line. `fit` and `checks` are HTML, and are empty if it `failed`."""

    status: str
    failed: bool = False
    fit: str = ""
    checks: str = ""
    scene: Scene | None = None
    has_threshold: bool = False


def failure(name: str, error: TableError) -> Result:
    return Result(f"{printable(name)}: {error.advise(ADVICE)}", failed=True)


def present(name: str, analysis: Analysis, threshold: float, notes: Sequence[str]) -> Result:
    design, P = analysis.design, analysis.held_out
    status = (
        f"{name}: fitted {quote(design.target)} on {counted(len(design.y), 'row')} and "
        f"{counted(len(design.X.columns), 'feature')}."
    )
    items = "".join(f"<li>{escape(note)}</li>" for note in [*analysis.notes, *notes])
    fit = f'<ul class="ll-bench-notes">{items}</ul>{_summary(analysis.summary)}'
    if isinstance(P, TableError):
        return Result(status, fit=fit, checks=_paragraph(P.advise(ADVICE)))
    scores = _table(
        "Scores on held-out rows",
        ["", "model", "baseline", "the baseline is"],
        [
            [score.name, f"{score.model:.3f}", f"{score.baseline:.3f}", score.baseline_is]
            for score in held_out_scores(P, design.y, threshold)
        ],
    )
    counts = confusion_counts(P, design.y, threshold)
    confusion = _table(
        "Held-out rows, counted",
        ["", *(f"called {name}" for name in design.classes)],
        [[f"is {name}", *map("{:,}".format, counts[k])] for k, name in enumerate(design.classes)],
    )
    method = f"The rows are dealt into {FOLDS} folds, and each is predicted by a fit to the others."
    checks = f'<div class="ll-bench-pair">{scores}{confusion}</div>{_paragraph(method)}'
    scene = held_out_scene(P, design.y, design.classes, threshold)
    return Result(status, False, fit, checks, scene, has_threshold=len(design.classes) == 2)


def _summary(summary: Summary) -> str:
    intervals = summary.intervals
    columns = {
        "coefficient": summary.coefficients,
        "std. error": summary.standard_errors,
        "95% from": None if intervals is None else intervals[..., 0],
        "to": None if intervals is None else intervals[..., 1],
        "p-value": summary.p_values,
        "odds ratio": summary.odds_ratios,
    }
    given = {title: np.atleast_2d(cells) for title, cells in columns.items() if cells is not None}
    first, *others = summary.classes
    tables = ""
    for k, label in enumerate(others):
        rows = [
            [name, *(_number(values[k, j]) for values in given.values())]
            for j, name in enumerate(summary.names)
        ]
        rows[0][-1] = ""  # The intercept gives odds, not a ratio of odds.
        tables += _table(f"Log-odds of {quote(label)} against {quote(first)}", ["", *given], rows)
    ending = f"Log-likelihood {_number(summary.log_likelihood)}."
    if summary.l2:
        ending += " Under a penalty, ordinary standard errors are not valid, so none are given."
    return tables + _paragraph(ending)


def _number(value: float) -> str:
    text = f"{value:,.4f}" if 0.01 <= abs(value) < 1e6 else f"{value:.3e}"
    return text.replace("-", "−")


def _paragraph(text: str) -> str:
    return f'<p class="ll-bench-remark">{escape(text)}</p>'


def _table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    titles = "".join(f'<th scope="col">{escape(title)}</th>' for title in head[1:])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        f"<td>{'</td><td>'.join(map(escape, cells))}</td></tr>"
        for name, *cells in rows
    )
    # A wide table scrolls inside its own box, which the keyboard must be able to reach.
    return (
        f'<div class="ll-bench-table" tabindex="0" role="group" aria-label="{escape(caption)}">'
        f"<table><caption>{escape(caption)}</caption>"
        f"<thead><tr><td></td>{titles}</tr></thead><tbody>{body}</tbody></table></div>"
    )
