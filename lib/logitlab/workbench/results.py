"""The parts of an analysis as HTML, for the workbench and for the report."""

from logitlab.tables import Analysis, Scored, TableError, sheets
from logitlab.tables.messages import counted, quote
from logitlab.tables.scores import Trial
from logitlab.workbench.markup import Offer, message, notes, remark, table
from logitlab.workbench.pictures import profile_panel, trial_panels
from logitlab.workbench.svg import plots


def headline(name: str, analysis: Analysis) -> str:
    rows, features = len(analysis.model.sample), len(analysis.model.terms)
    return (
        f"{name}: fitted {quote(analysis.design.target)} on {counted(rows, 'row')} and "
        f"{counted(features, 'feature')}."
    )


def estimates(analysis: Analysis) -> str:
    return "".join(map(table, sheets.fit_sheets(analysis))) + remark(sheets.fit_remark(analysis))


def straightness(analysis: Analysis) -> str:
    # Only a number with more than two values can bend, so those come first.
    profiles = sorted(analysis.profiles, key=lambda p: bool(p.feature.levels or p.feature.pair))
    panels = [profile_panel(profile, analysis.design.classes) for profile in profiles]
    return plots(panels) + remark(sheets.profile_remark(analysis))


def held_out(analysis: Analysis, offer: Offer) -> str:
    if isinstance(checks := analysis.held_out, TableError):
        return f'<p class="ll-bench-remark">{message(checks, offer)}</p>'
    return _trial(
        checks, analysis, "Scores on held-out rows", "Held-out rows, counted", checks.method
    )


def new_rows(scored: Scored, analysis: Analysis, offer: Offer) -> str:
    said = notes(scored.notes, offer)
    if scored.trial is None:
        return said
    method = "The baselines know only the fitted rows."
    return said + _trial(
        scored.trial, analysis, "Scores on the test set", "Test rows, counted", method
    )


def _trial(trial: Trial, analysis: Analysis, scores: str, counts: str, method: str) -> str:
    panels, sentence = trial_panels(trial, analysis.design.classes, analysis.threshold)
    pair = (
        sheets.score_sheet(scores, trial, analysis),
        sheets.confusion_sheet(counts, trial, analysis),
    )
    return (
        f'<div class="ll-bench-pair">{"".join(map(table, pair))}</div>'
        + remark(f"{method} {sheets.threshold_remark(analysis)}")
        + plots(panels)
        + remark(sentence)
    )
