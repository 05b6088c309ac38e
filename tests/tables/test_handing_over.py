"""Scored rows and the report: right, whole, harmless, and never written over an input."""

import base64
import csv
import io
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from sklearn import metrics

from logitlab.cli import terminal
from logitlab.tables import TableError, analyse, prepare, read_table
from tests.tables.made_up import people, repeated, text_of

OLD, NEW = people(), people(40, seed=1)
PEER = smf.logit("y ~ age + income + region", OLD).fit(disp=0)
ANALYSIS = analyse(prepare(read_table(text_of(OLD).encode()), "y"))
PREDICT = ("--target", "y", "--predict", "new.csv", "--out", "scored.csv")


def scored_rows(text):
    return list(csv.reader(io.StringIO(ANALYSIS.predict(text.encode()).csv().decode("utf-8-sig"))))


@pytest.mark.parametrize("marks", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_a_scored_file_agrees_with_statsmodels(fit, marks):
    new = NEW[NEW.region != "east"][["region", "income", "age"]]
    new = new.assign(id=[f"{k:03}" for k in new.index]).reset_index(drop=True)
    Path("new.csv").write_text(text_of(new, **marks))
    fit(text_of(OLD), *PREDICT, "--costs", "1", "3")
    scored = pd.read_csv("scored.csv", dtype={"id": str}, **marks)
    assert list(scored) == [*new, "probability", "prediction", "note"]
    assert scored[list(new)].equals(new)
    assert_allclose(scored.probability, PEER.predict(new), rtol=1e-8)
    assert scored.prediction.tolist() == (PEER.predict(new) >= 0.25).tolist()


def test_more_classes_get_a_column_each():
    analysis = analyse(prepare(read_table(text_of(OLD).encode()), "region"))
    scored = pd.read_csv(io.BytesIO(analysis.predict(text_of(NEW).encode()).csv()))
    peer = smf.mnlogit("code ~ age + income + y", OLD.assign(code=OLD.region.rank(method="dense")))
    shown = scored[["probability_east", "probability_north", "probability_west"]]
    assert_allclose(shown, peer.fit(disp=0).predict(NEW), rtol=1e-7)


def test_no_row_is_dropped_and_each_that_has_no_score_has_the_reason():
    reasons = {
        "007,40,30000,West": "",
        "b,,30000,west": '"age" is missing',
        "c,forty,30000,west": '"age" is not a number',
        "d,-999,30000,west": "looks like a code",
        "e,40,30000,south": '"south", which no fitted row was',
        "f,40%,30000,west": "another unit",
        "g,40,1e999,west": "too large",
        "h,40,west": "does not have the header's 4 cells",
        "i,40,30,000,west": "does not have the header's 4 cells",
        ",,,": '"region" is missing',
        "j,95,30000,west": "outside the fitted range",
        "k,,,": '"income" is missing',
    }
    _, *rows = scored_rows("\n".join(["id,age,income,region", *reasons]))
    for row, (line, reason) in zip(rows, reasons.items(), strict=True):
        assert row[0] == line.partition(",")[0] and reason in row[6]
        assert bool(row[4]) == bool(row[5]) == (row[0] in ("007", "j"))


def test_one_column_keeps_its_gaps_and_its_decimal_commas():
    analysis = analyse(prepare(read_table(text_of(OLD).encode()), "y", ["age"]))
    p = analysis.predict(b"age\n40,5\n\n60\n").probabilities[:, 1]
    assert_allclose(p, analysis.predict(b"id,age\na,40.5\nb,\nc,60\n").probabilities[:, 1])
    assert np.isnan(p).tolist() == [False, True, False]


def test_a_few_new_rows_are_read_as_the_fitted_ones_were():
    plain = ANALYSIS.predict(b"age,income,region\n40,41250,west\n").probabilities
    for text in ('age,income,region\n40,"41,250",west', "age;income;region\n40;41.250;west"):
        assert_allclose(ANALYSIS.predict(text.encode()).probabilities, plain)
    smokers = repeated("smokes,y", {"N,0": 8, "N,1": 2, "Y,0": 3, "Y,1": 7})
    scored = analyse(prepare(read_table(smokers.encode()), "y")).predict(b"smokes\nyes\nF\nn")
    assert_allclose(scored.probabilities[:, 1], [0.7, np.nan, 0.2])


def test_no_cell_can_become_a_formula_and_no_column_is_lost():
    cells = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "\t=1", "-5", "+44", "007", "a=b"]
    lines = ["=name,age,income,region,note", *(f"{cell},40,30000,west,mine" for cell in cells)]
    head, *rows = scored_rows("\n".join(lines))
    assert [row[0] for row in rows] == [f"'{cell}" for cell in cells[:5]] + cells[5:]
    assert (head[0], head[4], head[-1], rows[0][4]) == ("'=name", "note", "note_2", "mine")


def test_new_rows_with_the_target_are_a_test_set(fit):
    Path("new.csv").write_text(text_of(NEW))
    test_set = fit(text_of(OLD), *PREDICT).partition("Test set")[2]
    p = PEER.predict(NEW)
    assert f"{metrics.log_loss(NEW.y, p):.4f}" in test_set
    assert f"{metrics.roc_auc_score(NEW.y, p):.4f}" in test_set
    assert f"{metrics.log_loss(NEW.y, np.full(40, OLD.y.mean())):.4f}" in test_set


def test_a_missing_column_is_named():
    with pytest.raises(TableError, match='lack "income"'):
        ANALYSIS.predict(b"age,region\n40,west\n")


@pytest.mark.parametrize("option", ["--out", "--report", "--coefficients"])
@pytest.mark.parametrize("name", ["table.csv", "./new.csv", "link.csv"])
def test_no_input_is_overwritten(fit, option, name):
    Path("new.csv").write_text(text_of(NEW))
    Path("link.csv").symlink_to("new.csv")
    with pytest.raises(ValueError, match="is an input file"):
        fit(text_of(OLD), *PREDICT, option, name)
    with pytest.raises(TableError, match="is an input file"):
        analyse(prepare(read_table("table.csv"), "y")).predict("new.csv").write(name)
    assert Path("new.csv").read_text() == text_of(NEW) and not Path("scored.csv").exists()


def test_the_report_stands_alone_and_its_command_repeats_the_fit(fit):
    tag = "<script>it's $x</script>"
    text = text_of(OLD.rename(columns={"income": tag}))
    options = [
        "--log",
        tag,
        "--reference",
        "region=west",
        "--missing",
        "age=20",
        "--costs",
        "1",
        "2",
    ]
    printed = fit(text, "--target", "y", *options, "--per", "age=5", "--report", "page.html")
    page = BeautifulSoup(Path("page.html").read_text(encoding="utf-8"), "html.parser")
    assert not page.select("script, link, img, [src]")
    assert len(page.select("svg[role=img]")) == 5
    assert all(part in page.text for part in ("counts as 1", "per 5", "mean cost", f"log({tag})"))
    _, _, file, *words = shlex.split(page.code.text)
    assert file == "table.csv" and printed.startswith(fit(text, *words))
    estimates = pd.read_csv(io.BytesIO(base64.b64decode(page.a["href"].partition(",")[2])))
    assert estimates.odds_ratio[1] == pytest.approx(np.exp(5 * estimates.coefficient[1]))
    assert f"{estimates.coefficient[2]:.4f}" in printed


def test_long_work_shows_its_progress(monkeypatch):
    quick, slow = io.StringIO(), io.StringIO()
    terminal.ProgressPrinter(quick)("Fitting", 0)
    monkeypatch.setattr(terminal, "DELAY", 0)
    with terminal.ProgressPrinter(slow) as progress:
        analyse(
            prepare(read_table(text_of(OLD).encode(), progress=progress), "y"), progress=progress
        )
    assert not quick.getvalue()
    assert "Reading the columns: 50%" in slow.getvalue() and "held-out rows: 80%" in slow.getvalue()


def test_the_fitted_rows_are_not_passed_off_as_a_test_set():
    assert "rows that were fitted" in ANALYSIS.predict(text_of(OLD).encode()).notes[1]
    for fresh in (OLD.assign(age=OLD.age + 1), OLD.assign(y=1 - OLD.y)):
        assert "made a test set" in ANALYSIS.predict(text_of(fresh).encode()).notes[1]
