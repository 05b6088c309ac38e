"""The workbench's form as HTML, and the calls that web/src/workbench makes to its worker."""

from collections.abc import Mapping
from html import escape
from typing import Any

from logitlab.explorers.wire import encode_scene
from logitlab.tables import Table, TableError
from logitlab.tables.columns import Column
from logitlab.workbench.bench import Bench
from logitlab.workbench.choices import (
    PENALTIES,
    Choices,
    describe,
    may_be_codes,
    positive_options,
    settle,
)
from logitlab.workbench.results import Result, failure

# A worker serves one workbench, and keeps its table between calls.
_open: list[Bench] = []


def open_table(
    name: str,
    decimal: str,
    encoding: str,
    choices: dict[str, Any] | None,
    data: bytes | None = None,
) -> dict[str, Any]:
    """The form for a table, keeping any choices that still apply, or why it can't be read."""
    _open.clear()
    try:
        bench = Bench.open(name, data, decimal, encoding)
    except TableError as error:
        return {"form": "", "failure": _encode(failure(name, error))}
    _open.append(bench)
    return {"form": form(choices or vars(bench.first_choices(is_example=data is None)))}


def form(choices: dict[str, Any]) -> str:
    table = _open[0].table
    return form_html(table, settle(table, Choices(**choices)))


def result(choices: dict[str, Any], threshold: float) -> dict[str, Any]:
    return _encode(_open[0].result(Choices(**choices), threshold))


def select_html(name: str, label: str, options: Mapping[Any, str], chosen: object = "") -> str:
    items = "".join(
        f'<option value="{escape(str(value))}"{" selected" * (value == chosen)}>{escape(text)}'
        "</option>"
        for value, text in options.items()
    )
    return (
        f'<label class="ll-bench-field"><span>{label}</span>'
        f'<select name="{name}" autocomplete="off">{items}</select></label>'
    )


def form_html(table: Table, choices: Choices) -> str:
    names = {column.name: column.name for column in table.columns}
    classes = positive_options(table, choices.target)
    columns = "".join(_column_html(column, choices) for column in table.columns)
    return (
        '<div class="ll-bench-row">'
        f"{select_html('target', 'Target', names, choices.target)}"
        f"{select_html('positive', 'Counts as 1', classes, choices.positive)}"
        f"{select_html('l2', 'Penalty λ', PENALTIES, choices.l2)}</div>"
        f'<fieldset><legend>Predict it from</legend><div class="ll-bench-columns">{columns}</div>'
        "</fieldset>"
    )


def _column_html(column: Column, choices: Choices) -> str:
    name = escape(column.name)
    used, coded = (" checked" * (column.name in c) for c in (choices.columns, choices.categorical))
    codes = (
        f'<label><input type="checkbox" name="categorical" value="{name}"{coded} '
        f'aria-label="{name} as categories"> <small>as categories</small></label>'
    )
    return (
        f'<div class="ll-bench-column"{" hidden" * (column.name == choices.target)}>'
        f'<label><input type="checkbox" name="columns" value="{name}"{used}> '
        f"<span><bdi>{name}</bdi> <small>{escape(describe(column))}</small></span></label>"
        f"{codes * may_be_codes(column)}</div>"
    )


def _encode(shown: Result) -> dict[str, Any]:
    return vars(shown) | {"scene": shown.scene and encode_scene(shown.scene)}
