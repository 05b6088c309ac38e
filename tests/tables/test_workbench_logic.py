"""The workbench without a browser: its choices, its markup, and its Jupyter controls."""

import json
from dataclasses import replace

import numpy as np
import pytest

from logitlab.notebook import workbench
from logitlab.workbench import bench, page
from logitlab.workbench.bench import Bench
from logitlab.workbench.choices import EXAMPLES, Choices, settle
from logitlab.workbench.pictures import held_out_scene

PENGUINS = Bench.open("penguins.csv", None)
TAG = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_opens_with_a_fit_and_its_checks(name):
    assert 'name="target"' in page.open_table(name, "", "", None)["form"]
    result = json.loads(json.dumps(page.result(vars(EXAMPLES[name].choices), 0.5)))
    assert "std. error" in result["fit"] and "baseline" in result["checks"]
    assert [panel["title"] for panel in result["scene"]["panels"]] == ["ROC", "Calibration"]


@pytest.mark.parametrize("target", [column.name for column in PENGUINS.table.columns])
@pytest.mark.parametrize("l2", [0, 0.01])
def test_any_target_gives_a_result_or_advice_for_these_controls(target, l2):
    choices = replace(PENGUINS.first_choices(is_example=False), target=target, l2=l2)
    result = PENGUINS.result(settle(PENGUINS.table, choices))
    if target.endswith(("_mm", "_g")):
        assert result.failed and "looks like a measurement" in result.status
    elif target in ("species", "island") and not l2:
        assert result.failed and result.status.endswith("choose a penalty such as 0.01.")
    else:
        assert result.scene and result.has_threshold == (target == "sex")


def test_the_first_guess_is_the_last_column_with_two_classes_and_no_id():
    data = b"id,won,x,colour\n" + b"1,no,3,a\n2,yes,1,b\n3,no,2,c\n4,yes,5,a\n5,no,4,b\n6,no,4,c\n"
    choices = Bench.open("t.csv", data).first_choices(is_example=False)
    assert choices == Choices("won", ["won", "x", "colour"], positive="yes")


def test_moving_the_threshold_changes_the_counts_without_a_new_fit(monkeypatch):
    choices = PENGUINS.first_choices(is_example=True)
    PENGUINS.result(choices)
    monkeypatch.setattr(bench, "analyse", None)
    assert "is male</th><td>0</td><td>168</td>" in PENGUINS.result(choices, 0).checks
    assert "is male</th><td>168</td><td>0</td>" in PENGUINS.result(choices, 1).checks


def test_markup_in_a_file_stays_text():
    rows = [f"{k % 7},{TAG}{k % 2},{TAG}{k % 3}" for k in range(60)]
    data = "\n".join([f'"x""{TAG}",kind{TAG},y{TAG}', *rows]).encode()
    form = page.open_table(TAG, "", "", None, data)["form"]
    result = page.result({"target": f"y{TAG}", "columns": [f'x"{TAG}', f"kind{TAG}"]}, 0.5)
    for markup in (form, result["fit"], result["checks"], result["scene"]["panels"][0]["head"]):
        assert "&lt;img" in markup and "<img" not in markup


def test_the_picture_stays_small_and_keeps_the_corner_of_a_rare_class():
    y = np.repeat([1, 0], [10, 50_000])
    p = np.linspace(1, 0, len(y))
    curve = held_out_scene(np.column_stack([1 - p, p]), y, ["a", "b"], 0.5).panels[0].marks[1]
    assert len(curve.x) <= 400
    assert np.trapezoid(curve.y, curve.x) > 0.999


def test_jupyter_controls_refit_from_python(tmp_path):
    view = workbench()
    assert repr(view) == 'Workbench. penguins.csv: fitted "sex" on 333 rows and 2 features.'
    view.columns["year"].value = view.categorical["year"].value = True
    assert "year=2009" in view.result.fit
    view.target.value = "species"
    assert view.result.failed and view.figure.layout.display == "none"
    view.l2.value = 0.01
    assert "has 3 classes" in view.result.fit
    view.positive.value = "Gentoo"
    assert view.result.has_threshold
    view.open_table("book.xlsx", b"PK\x03\x04")
    assert "workbook" in view.result.status and not view.result.fit
    view.example.value = "challenger.csv"
    assert "15.0429" in view.result.fit

    path = tmp_path / "mine.csv"
    path.write_text("x;y\n" + "".join(f"1.00{x};{y}\n" for x, y in enumerate("00101011")))
    view = workbench(path)
    assert "594.08" in view.result.fit
    view.decimal.value = ","
    assert "0.5941" in view.result.fit
