"""The workbench as markup, with an example's result, which `<logit-workbench>` brings to life."""

from html import escape

from logitlab.publish.explorer_html import STATE_LINE, panels_html, readout_html
from logitlab.tables.limits import MAX_BYTES, TOO_LARGE
from logitlab.workbench.bench import Bench
from logitlab.workbench.choices import (
    DECIMAL_MARKS,
    EXAMPLES,
    FIRST_EXAMPLE,
    TEXT_ENCODINGS,
)
from logitlab.workbench.page import form_html, select_html

THRESHOLD = (
    '<fieldset class="ll-bench-threshold" disabled><div class="ll-slider">'
    '<label for="workbench-threshold">Threshold for calling a row class 1</label>'
    '<span class="ll-value" aria-hidden="true">0.50</span>'
    '<input type="range" id="workbench-threshold" name="threshold" min="0" max="1" step="0.01" '
    'value="0.5" autocomplete="off"></div></fieldset>'
)


def workbench_html() -> str:
    bench = Bench.open(FIRST_EXAMPLE, None)
    choices = bench.first_choices(is_example=True)
    result = bench.result(choices)
    assert result.scene, "The first example has held-out checks."
    return (
        '<logit-workbench class="ll-card ll-bench" id="workbench" data-state="still" '
        'data-frame="0" role="group" aria-labelledby="workbench-title" '
        f'data-max-bytes="{MAX_BYTES}" data-too-large="{escape(TOO_LARGE)}">'
        '<div class="ll-card-head"><span class="ll-kind">Workbench</span>'
        f'<span class="ll-title" id="workbench-title">Fit a table</span>{STATE_LINE}</div>'
        f'<fieldset class="ll-bench-controls" disabled>{_source()}'
        f'<div class="ll-bench-choices">{form_html(bench.table, choices)}</div>{_reading()}'
        '</fieldset><div class="ll-bench-line">'
        f'<p class="ll-bench-status" role="status" tabindex="-1">{escape(result.status)}</p>'
        '<button type="button" class="ll-button" name="stop" disabled>Stop</button></div>'
        f'<div class="ll-bench-results"><div class="ll-bench-fit">{result.fit}</div>'
        f'<div class="ll-bench-checks">{result.checks}</div>{THRESHOLD}'
        f'<div class="ll-bench-figure">{panels_html(result.scene, "workbench")}'
        f"{readout_html(result.scene)}</div></div></logit-workbench>"
    )


def _source() -> str:
    titles = {name: example.title for name, example in EXAMPLES.items()}
    examples = select_html("example", "Or an example", titles, FIRST_EXAMPLE)
    return (
        '<div class="ll-bench-source"><div class="ll-bench-row">'
        '<label class="ll-button ll-primary ll-bench-open">Open a CSV file'
        f'<input type="file" name="file"></label>{examples}</div>'
        f'<p class="ll-note">Or drop a file here, of up to {MAX_BYTES // 10**6} MB. '
        "It is read in your browser, and sent nowhere.</p></div>"
    )


def _reading() -> str:
    return (
        '<details><summary>How the file is written</summary><div class="ll-bench-row">'
        f"{select_html('decimal', 'Decimal mark', DECIMAL_MARKS)}"
        f"{select_html('encoding', 'Encoding', TEXT_ENCODINGS)}</div></details>"
    )
