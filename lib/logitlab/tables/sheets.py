"""An analysis as tables of text, which the terminal, the workbench and the report all show."""

from collections.abc import Sequence
from dataclasses import dataclass

from logitlab.estimator.summary import estimate_columns
from logitlab.tables.exporting import csv_bytes
from logitlab.tables.fitting import Analysis
from logitlab.tables.messages import counted, quote
from logitlab.tables.scores import Trial
from logitlab.tables.straightness import Profile


@dataclass(frozen=True)
class Sheet:
    """The first cell of each row names it. `words` lists the other columns that are not numbers."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = ()


def number(value: float) -> str:
    return f"{value:z.4f}" if 0.01 <= abs(value) < 1e6 or abs(value) < 1e-14 else f"{value:.3e}"


def p_value(value: float) -> str:
    return f"{value:.4f}" if value >= 1e-4 else "< 0.0001"


def fit_sheets(analysis: Analysis) -> list[Sheet]:
    """For each class after the first: its coefficients, and then its odds ratios."""
    first, *others = analysis.design.classes
    sheets = []
    for k, label in enumerate(others):
        pair = f"{quote(label)} against {quote(first)}"
        columns = estimate_columns(analysis.summary, k)
        texts = [
            map(p_value if title == "p-value" else number, columns[title]) for title in columns
        ]
        rows = [list(row) for row in zip(analysis.summary.names, *texts, strict=True)]
        sheets.append(Sheet(f"Log-odds of {pair}", ["", *columns], rows))
        rows = [
            [found.term, found.step, *map(number, (found.ratio, *(found.interval or ())))]
            for found in analysis.odds_ratios
            if found.of_class == label
        ]
        head = ["", "step", "odds ratio", "95% from", "to"][: len(rows[0])]
        sheets.append(Sheet(f"Odds ratios for {pair}", head, rows, words=[1]))
    return sheets


def fit_remark(analysis: Analysis) -> str:
    summary = analysis.summary
    remark = f"{counted(summary.cases, 'case')}, log-likelihood {summary.log_likelihood:.4f}."
    if summary.l2:
        remark += " Under a penalty, ordinary standard errors are not valid, so none are given."
    return remark


def score_sheet(caption: str, trial: Trial, analysis: Analysis) -> Sheet:
    scores = trial.scores(analysis.threshold, analysis.choices.costs)
    rows = [[s.name, f"{s.model:.4f}", f"{s.baseline:.4f}", s.baseline_is] for s in scores]
    return Sheet(caption, ["", "model", "baseline", "the baseline is"], rows, words=[3])


def confusion_sheet(caption: str, trial: Trial, analysis: Analysis) -> Sheet:
    classes, counts = analysis.design.classes, trial.confusion(analysis.threshold)
    rows = [[f"is {name}", *map("{:,.10g}".format, counts[k])] for k, name in enumerate(classes)]
    return Sheet(caption, ["", *(f"called {name}" for name in classes)], rows)


def threshold_remark(analysis: Analysis) -> str:
    classes = analysis.design.classes
    if len(classes) > 2:
        return "Each row is called its likeliest class."
    rule = f"A row is called {quote(classes[1])} from a probability of {analysis.threshold:.4g}."
    if not analysis.choices.costs:
        return rule
    alarm, miss = analysis.choices.costs
    prices = f"a false positive costs {alarm:g} and a false negative {miss:g}"
    return f"{rule} That is cheapest when {prices}."


def profile_sheet(profile: Profile, classes: Sequence[str]) -> Sheet:
    levels = profile.feature.levels
    places = [levels[round(x)] if levels else _rounded(x) for x in profile.places]
    shares = {"observed": profile.observed, "fitted": profile.fitted}
    rows = [[name, *(f"{share:.2f}" for share in values)] for name, values in shares.items()]
    caption = f"Share of {quote(classes[profile.of_class])} by {quote(profile.feature.name)}"
    return Sheet(caption, ["" if levels else "around", *places], rows)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if 100 <= abs(value) < 1e9 else f"{value:z.3g}"


def profile_remark(analysis: Analysis) -> str:
    remark = "Observed shares that curve away from the fitted ones call for a log or a square."
    if analysis.profiled_rows < len(analysis.model.sample):
        remark += f" These are from {analysis.profiled_rows:,} rows, drawn at random."
    return remark


def coefficients_csv(analysis: Analysis) -> bytes:
    """Every estimate in full. An odds ratio stands beside its term if one step describes it."""
    head = ["class", "term", "coefficient", "std_error", "low", "high", "p_value"]
    rows = [[*head, "step", "odds_ratio", "odds_ratio_low", "odds_ratio_high"]]
    for k, label in enumerate(analysis.design.classes[1:]):
        columns = estimate_columns(analysis.summary, k).values()
        for j, term in enumerate([None, *analysis.model.terms]):
            names = (term.name, term.feature.name) if term else ()
            steps = [r for r in analysis.odds_ratios if r.of_class == label and r.term in names]
            row = [label, analysis.summary.names[j], *(repr(float(c[j])) for c in columns)]
            row += [""] * (len(head) - len(row))
            if len(steps) == 1:
                ratios = (steps[0].ratio, *(steps[0].interval or ()))
                row += [steps[0].step, *(repr(float(ratio)) for ratio in ratios)]
            rows.append(row + [""] * (len(rows[0]) - len(row)))
    return csv_bytes(rows)
