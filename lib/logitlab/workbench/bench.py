"""The open files, and the whole workbench's markup for any choices about them.

The browser keeps the choices, and hands them back with each request, so Python may be stopped
and started between two. What is kept here only saves work.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from html import escape
from typing import Any, TypeVar

from logitlab.datasets import data_file
from logitlab.tables import Analysis, Scored, Table, TableError, analyse, prepare, read_table
from logitlab.tables.choices import Choices
from logitlab.tables.fitting import decided_again
from logitlab.tables.limits import check_size
from logitlab.tables.messages import Progress, printable, silent
from logitlab.tables.sheets import coefficients_csv
from logitlab.workbench import choosing, form, results
from logitlab.workbench.markup import message, notes, remedy_button
from logitlab.workbench.report import report_html, result_name

IN_THE_BROWSER = "It is read in your browser, and sent nowhere."
Made = TypeVar("Made")


@dataclass(frozen=True, eq=False)
class File:
    """A file that is too large comes with its size alone."""

    name: str
    data: bytes
    size: int
    is_example: bool = False

    def contents(self) -> bytes:
        check_size(self.size)
        return self.data


class Bench:
    def __init__(self, progress: Progress = silent, where_read: str = IN_THE_BROWSER) -> None:
        self.progress, self.where_read = progress, where_read
        self.files: dict[str, File] = {}
        self.table: Table | None = None
        self.analysis: Analysis | None = None
        self.scored: Scored | None = None
        self._made: dict[str, tuple[object, Any]] = {}

    def load(self, role: str, name: str, data: bytes | None = None, size: int = 0) -> None:
        """Take the "table" or the "new" rows. Without any bytes, take the example of that name."""
        if role == "table":
            self.files, self._made = {}, {}
            self.table = self.analysis = self.scored = None
        contents = data_file(name) if data is None else data
        self.files[role] = File(printable(name), contents, size, is_example=data is None)

    def view(
        self,
        state: dict[str, Any] | None = None,
        edits: Sequence[Sequence[str]] = (),
        live: bool = True,
    ) -> dict[str, Any]:
        """The markup after these changes of controls, and the state to send with the next ones."""
        file = self.files["table"]
        first = choosing.EXAMPLES[file.name].choices if file.is_example else Choices()
        choices, names = (Choices(**state["choices"]), state["names"]) if state else (first, [])
        for control, about, value in edits:
            table = self._read(choices) if control == "use" else None
            choices = choosing.edited(
                choices, table if isinstance(table, Table) else None, control, about, value
            )
        outcome: Table | Analysis | TableError = self._read(choices)
        self.table = self.analysis = self.scored = None
        if isinstance(outcome, Table):
            self.table = outcome
            choices, names = _suited(choices, names, outcome), list(outcome)
            outcome = self._analyse(outcome, choosing.in_force(outcome, choices))
        if isinstance(outcome, Analysis):
            self.analysis, status = outcome, results.headline(file.name, outcome)
        elif isinstance(outcome, TableError):
            status = f"{file.name}: {outcome.cause}"
        return {
            "state": {"choices": asdict(choices), "names": names},
            "status": status,
            "html": self._html(choices, status, outcome, "" if live else " disabled"),
        }

    def download(self, kind: str) -> tuple[str, bytes]:
        """The name and bytes of the "report", "coefficients" or "scored" rows now on show."""
        assert self.analysis, "The buttons are shown only with a fit."
        name, new = self.files["table"].name, self.files["new"].name if self.scored else ""
        if kind == "scored" and self.scored:
            return result_name(new, "scored.csv"), self.scored.csv(self.progress)
        if kind == "coefficients":
            return result_name(name, "coefficients.csv"), coefficients_csv(self.analysis)
        page = report_html(self.analysis, self.scored, name, new)
        return result_name(name, "report.html"), page.encode()

    def _once(self, what: str, key: object, make: Callable[[], Made]) -> Made | TableError:
        """What was last made for this key, be it a result or the reason that there is none."""
        if what not in self._made or self._made[what][0] != key:
            self._made.pop(what, None)
            try:
                self._made[what] = key, make()
            except TableError as error:
                self._made[what] = key, TableError(error.cause, *error.remedies)
        made: Made | TableError = self._made[what][1]
        return made

    def _read(self, choices: Choices) -> Table | TableError:
        def read() -> Table:
            return read_table(
                self.files["table"].contents(), **choices.reading, progress=self.progress
            )

        return self._once("table", _key(choices.reading), read)

    def _analyse(self, table: Table, choices: Choices) -> Analysis | TableError:
        """Moving only the threshold, the costs or a step does not fit again."""

        def fit() -> Analysis:
            return analyse(prepare(table, **choices.preparing), choices.l2, progress=self.progress)

        analysis = self._once("fit", _key(choices.reading, choices.preparing, choices.l2), fit)
        if isinstance(analysis, TableError):
            return analysis
        numbers = [feature.name for feature in analysis.design.features if not feature.levels]
        choices = replace(choices, per={k: unit for k, unit in choices.per.items() if k in numbers})
        if len(analysis.design.classes) > 2:
            choices = replace(choices, costs=(), threshold=None)
        return decided_again(analysis, choices)

    def _html(self, choices: Choices, status: str, outcome: object, disabled: str) -> str:
        file, is_error = self.files["table"], isinstance(outcome, TableError)
        model = form.model_controls(self.table, choices) if self.table else ""
        remedies = outcome.remedies if isinstance(outcome, TableError) else ()
        return (
            f'<fieldset class="ll-bench-controls"{disabled}>'
            + form.source_controls(file.name * file.is_example, self.where_read)
            + f'<div class="ll-bench-choices">{model}</div>'
            + form.reading_controls(self.table, choices)
            + '</fieldset><div class="ll-bench-line">'
            f'<p class="ll-bench-status{" ll-bench-failed" * is_error}" '
            f'role="status" tabindex="-1">{escape(status)}</p>'
            '<button type="button" class="ll-button" name="stop">Stop</button></div>'
            f'<div class="ll-bench-actions">{"".join(map(remedy_button, remedies))}</div>'
            f'<div class="ll-bench-results"{" hidden" * is_error}>'
            + (self._results(self.analysis, disabled) if self.analysis else "")
            + "</div>"
        )

    def _results(self, analysis: Analysis, disabled: str) -> str:
        is_binary = len(analysis.design.classes) == 2
        new_rows = self._new_rows(analysis)
        return (
            f'<div class="ll-bench-fit">{notes(analysis.notes, remedy_button)}'
            f"{results.estimates(analysis)}</div>"
            f"<fieldset{disabled}>{form.unit_controls(analysis)}</fieldset>"
            '<p class="ll-bench-heading">Does the straight line hold?</p>'
            '<div class="ll-bench-profiles" tabindex="0" role="group" '
            f'aria-label="Observed against fitted">{results.straightness(analysis)}</div>'
            '<p class="ll-bench-heading">How well does it predict?</p>'
            f'<fieldset class="ll-bench-controls"{disabled}{" hidden" * (not is_binary)}>'
            f"{form.threshold_controls(analysis)}</fieldset>"
            f'<div class="ll-bench-checks">{results.held_out(analysis, remedy_button)}</div>'
            f'<fieldset{disabled}><legend class="ll-bench-heading">Take it away</legend>'
            f"{form.handover_controls(self.scored is not None)}</fieldset>"
            f'<div class="ll-bench-new">{new_rows}</div>'
        )

    def _new_rows(self, analysis: Analysis) -> str:
        if not (new := self.files.get("new")):
            return ""
        key = new, _key(asdict(analysis.choices))
        scored = self._once(
            "new", key, lambda: analysis.predict(new.contents(), progress=self.progress)
        )
        if isinstance(scored, TableError):
            cause = message(f"{new.name}: {scored.cause}", remedy_button)
            return f'<p class="ll-bench-failed" role="alert">{cause}</p>'
        self.scored = scored
        return results.new_rows(scored, analysis, remedy_button)


def _key(*settings: object) -> str:
    """The same for the same settings, even after the browser has made 1.0 into 1."""
    return json.dumps(json.loads(json.dumps(settings), parse_int=float), sort_keys=True)


def _suited(choices: Choices, names: Sequence[str], table: Table) -> Choices:
    """The choices as far as they suit this table, or a first guess at them."""
    kept = choosing.renamed(choices, names, table) if names and names != list(table) else choices
    if kept is None or kept.target not in list(table):
        return Choices(choosing.guess_target(table), **choices.reading)
    return kept
