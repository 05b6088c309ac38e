"""The workbench in Jupyter: ipywidgets controls over the same logic as the page's."""

from collections.abc import Callable
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from logitlab.notebook.scene_widget import ASSETS, SceneWidget
from logitlab.tables import TableError
from logitlab.tables.columns import Column
from logitlab.tables.table import read_file
from logitlab.workbench import choices as options
from logitlab.workbench.bench import Bench
from logitlab.workbench.choices import Choices
from logitlab.workbench.results import Result, failure

# Jupyter's server drops a message of more than 10 MiB without a word.
UPLOAD_NOTE = 'For a file of more than 10 MB, run <code>workbench("file.csv")</code> instead.'


def workbench(path: str | PathLike[str] | None = None) -> "WorkbenchView":
    """Open a table, choose its columns, and see the fit. Without a path, an example opens."""
    view = WorkbenchView()
    if path is None:
        view.open_table(options.FIRST_EXAMPLE)
    else:
        view.open_table(Path(path).name, read_file(path))
    return view


class WorkbenchView(widgets.VBox):
    """Each control is an attribute. `columns` and `categorical` hold tick boxes by column name."""

    def __init__(self) -> None:
        self.upload = widgets.FileUpload(description="Open a CSV file", layout={"width": "14em"})
        titles = {name: example.title for name, example in options.EXAMPLES.items()}
        self.example = _dropdown("Or an example", titles)
        self.decimal = _dropdown("Decimal mark", options.DECIMAL_MARKS)
        self.encoding = _dropdown("Encoding", options.TEXT_ENCODINGS)
        self.target, self.positive = _dropdown("Target", {}), _dropdown("Counts as 1", {})
        self.l2 = _dropdown("Penalty λ", options.PENALTIES)
        self.threshold = widgets.FloatSlider(0.5, min=0, max=1, step=0.01, description="Threshold")
        self.columns: dict[str, widgets.Checkbox] = {}
        self.categorical: dict[str, widgets.Checkbox] = {}
        self.figure = SceneWidget()
        self.result = Result("")
        self._bench: Bench | None = None
        self._holding = False
        self._boxes, self._report = _row(), widgets.HTML()

        self.upload.observe(self._uploaded, "value")
        self._watch(self.example, lambda: self.open_table(self.example.value))
        self._watch(self.decimal, lambda: self._read(self.choices))
        self._watch(self.encoding, lambda: self._read(None))
        self._watch(self.target, lambda: self._set_choices(self.choices))
        for control in (self.positive, self.l2, self.threshold):
            self._watch(control, self._fit)
        reading = widgets.Accordion(
            [_row(self.decimal, self.encoding)], titles=["How the file is written"]
        )
        style = (ASSETS / "results.css").read_text(encoding="utf-8")
        children = [
            _row(self.upload, self.example),
            widgets.HTML(f"<style>{style}</style><small>{UPLOAD_NOTE}</small>"),
            _row(self.target, self.positive, self.l2),
            self._boxes,
            reading,
            self._report,
            self.threshold,
            self.figure,
        ]
        super().__init__(children, layout={"max_width": "820px"})

    def open_table(self, name: str, data: bytes | None = None) -> None:
        """Open a file's bytes, or without any, the example of that name."""
        self._source = name, data
        self._holding = True
        self.example.value = name if data is None else None
        self.decimal.value = self.encoding.value = ""
        self.threshold.value = 0.5
        self._holding = False
        self._read(None)

    @property
    def choices(self) -> Choices | None:
        if self._bench is None:
            return None
        return Choices(
            self.target.value,
            [name for name, box in self.columns.items() if box.value],
            [name for name, box in self.categorical.items() if box.value],
            self.positive.value,
            self.l2.value,
        )

    def __repr__(self) -> str:
        return f"Workbench. {self.result.status}"

    def _watch(self, control: widgets.Widget, act: Callable[[], None]) -> None:
        control.observe(lambda _: None if self._holding else act(), "value")

    def _uploaded(self, change: dict[str, Any]) -> None:
        for file in change["new"]:
            self.open_table(file.name, bytes(file.content))

    def _read(self, choices: Choices | None) -> None:
        name, data = self._source
        try:
            self._bench = Bench.open(name, data, self.decimal.value, self.encoding.value)
        except TableError as error:
            self._bench = None
            self._boxes.children = self.target.options = self.positive.options = ()
            self._show(failure(name, error))
        else:
            self._set_choices(choices or self._bench.first_choices(is_example=data is None))

    def _set_choices(self, wanted: Choices | None) -> None:
        if self._bench is None:
            return
        table = self._bench.table
        choices = options.settle(table, wanted)
        self._holding = True
        self.target.options = [column.name for column in table.columns]
        self.positive.options = _labelled(options.positive_options(table, choices.target))
        self.target.value, self.positive.value = choices.target, choices.positive
        self.l2.value = choices.l2
        self.columns, self.categorical = {}, {}
        self._boxes.children = [self._tick_boxes(column, choices) for column in table.columns]
        self._holding = False
        self._fit()

    def _tick_boxes(self, column: Column, choices: Choices) -> widgets.Widget:
        def box(label: str, ticked: bool) -> widgets.Checkbox:
            made = widgets.Checkbox(ticked, description=label, indent=False, tooltip=label)
            made.layout.width, made.layout.max_width = "auto", "380px"
            self._watch(made, self._fit)
            return made

        name = column.name
        self.columns[name] = box(f"{name} ({options.describe(column)})", name in choices.columns)
        row = _row(self.columns[name])
        if options.may_be_codes(column):
            self.categorical[name] = box("as categories", name in choices.categorical)
            row.children += (self.categorical[name],)
        row.layout.width = "390px"
        row.layout.display = "none" if name == choices.target else None
        return row

    def _fit(self) -> None:
        if self._bench and (choices := self.choices):
            self._show(self._bench.result(choices, self.threshold.value))

    def _show(self, result: Result) -> None:
        self.result = result
        self._report.value = (
            '<div class="ll-widget ll-bench">'
            f'<p class="ll-bench-status{" ll-bench-failed" * result.failed}" role="status">'
            f"{escape(result.status)}</p>{result.fit}{result.checks}</div>"
        )
        self.threshold.layout.display = None if result.has_threshold else "none"
        self.figure.layout.display = None if result.scene else "none"
        if result.scene:
            self.figure.show(result.scene)


def _labelled(labels: dict[Any, str]) -> list[tuple[str, Any]]:
    return [(label, value) for value, label in labels.items()]


def _dropdown(title: str, labels: dict[Any, str]) -> widgets.Dropdown:
    look = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
    return widgets.Dropdown(options=_labelled(labels), description=title, **look)


def _row(*children: widgets.Widget) -> widgets.Box:
    return widgets.Box(children, layout={"flex_flow": "row wrap", "grid_gap": "0 1em"})
