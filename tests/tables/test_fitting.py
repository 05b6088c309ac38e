"""From a file to a summary: the numbers, and what the command line says."""

import io
import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitlab.tables import analyse, prepare, read_table
from logitlab.tables.cross_validation import fold_numbers
from tests.peers import penalised

DATA = files("logitlab.datasets")
REFERENCE = {
    model["name"]: model
    for model in json.loads((Path(__file__).parents[1] / "reference.json").read_text())["models"]
}


@pytest.mark.parametrize(
    "name", ["challenger_binary", "german_credit_checking", "penguins_species_bill_flipper"]
)
def test_a_spreadsheets_copy_of_a_table_gives_the_reference_fit(name):
    model = REFERENCE[name]
    text = (DATA / model["file"]).read_text().translate(str.maketrans(",.", ";,"))
    columns = [feature.partition("=")[0] for feature in model["features"]]
    table = read_table(f"Übersicht\n\n{text}".encode("cp1252"))
    summary = analyse(prepare(table, model["target"], columns)).summary
    assert summary.names[1:] == tuple(model["features"])
    np.testing.assert_allclose(summary.coefficients, model["coef"], rtol=1e-6)
    np.testing.assert_allclose(summary.log_likelihood, model["loglik"], rtol=1e-6)


@pytest.mark.parametrize("target", ["sex", "species"])
def test_penalised_fit_and_held_out_scores_match_a_scikit_learn_pipeline(target):
    # With 330 rows, every fold trains on as many, and has the same penalty in scikit-learn's terms.
    table = read_table(b"\n".join((DATA / "penguins.csv").read_bytes().splitlines()[:331]))
    design = prepare(table, target, ["bill_length_mm", "body_mass_g", "island"])
    X, y, l2 = design.X.values, design.y, 0.05

    def peer(n):
        model = penalised(n * l2, solver="newton-cg", tol=1e-12)
        return make_pipeline(StandardScaler(), model)

    analysis = analyse(design, l2)
    raw_scores = np.atleast_2d(analysis.summary.coefficients) @ np.vstack([np.ones(330), X.T])
    log_p = peer(330).fit(X, y).predict_log_proba(X)
    np.testing.assert_allclose(raw_scores.T, log_p[:, 1:] - log_p[:, :1], atol=1e-6)

    folds = PredefinedSplit(fold_numbers(y))
    P = cross_val_predict(peer(264), X, y, cv=folds, method="predict_proba")
    np.testing.assert_allclose(analysis.held_out.P, P, atol=1e-7)
    accuracy, loss, area = analysis.held_out.scores()
    shares = np.tile(np.bincount(y) / 330, (330, 1))
    assert accuracy.model == pytest.approx(metrics.accuracy_score(y, P.argmax(axis=1)))
    assert accuracy.baseline == pytest.approx(shares.max())
    assert loss.model == pytest.approx(metrics.log_loss(y, P))
    assert loss.baseline == pytest.approx(metrics.log_loss(y, shares))
    ranked = P[:, 1] if target == "sex" else P
    assert area.model == pytest.approx(metrics.roc_auc_score(y, ranked, multi_class="ovr"))
    assert (analysis.held_out.confusion(0.5) == metrics.confusion_matrix(y, P.argmax(axis=1))).all()


def test_each_fold_gets_its_share_of_a_rare_class():
    y = np.repeat([0, 1, 0], [40, 5, 55])
    assert sorted(fold_numbers(y)[y == 1]) == [0, 1, 2, 3, 4]


def test_a_level_seen_in_one_fold_only_does_not_stop_penalised_checks():
    lines = [f"{k % 7},{'rare' if k == 3 else 'usual'},{k % 2}" for k in range(30)]
    design = prepare(read_table("\n".join(["x,kind,y", *lines]).encode()), "y")
    np.testing.assert_allclose(analyse(design, 0.1).held_out.P.sum(axis=1), 1)


def base(header="x,y", row="{x},{y}", labels="00101011"):
    return "\n".join([header, *(row.format(x=x, y=y) for x, y in enumerate(labels))]) + "\n"


def test_the_command_prints_the_notes_and_the_summary(fit):
    printed = fit(base("id;x;y", "10{x};{x},0;{y}") + "109;;1\n", "--target", "y")
    assert '"1" (4 rows) counts as 1' in printed
    assert "1 row left out for missing values" in printed
    assert 'Left out "id": it looks like an ID' in printed
    assert "-2.0793" in printed and "0.5941" in printed
    assert 'they need 5 rows of each class, and "0" has 4' in printed


def test_the_commands_options_reach_the_fit(fit):
    assert "-0.5941" in fit(base(), "--target", "y", "--positive", "0")
    assert "x=7" in fit(base(), "--target", "y", "--categorical", "x", "--l2", "1")
    doubled = base("x,again,y", "{x},{x},{y}")
    assert "0.5941" in fit(doubled, "--target", "y", "--drop", "again")
    assert "\nx " not in fit(doubled, "--target", "y", "--columns", "again")
    thousands = base(row='"1,00{x}",{y}')
    assert "0.5941" in fit(thousands, "--target", "y", "--decimal", "point")
    assert "594.08" in fit(thousands, "--target", "y", "--decimal", "comma")
    assert "baseline" in fit(
        base(labels="001010110110"), "--target", "y", "--encoding", "utf_8_sig"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (base(labels="00001111"), r'separated by "x".*exists\. .*--l2 0\.01'),
        (base(row='"1,00{x}",{y}'), "--decimal point"),
        (base() + "five,1\n", '"five" on line 10.*--missing x=five'),
        (base() + "5,maybe\n", '"maybe" on line 10.*--missing y=maybe'),
    ],
)
def test_advice_names_the_commands_own_options(fit, text, message):
    with pytest.raises(ValueError, match=message) as raised:
        fit(text, "--target", "y")
    assert "l2 above" not in str(raised.value) and "=[" not in str(raised.value)


def test_control_characters_in_names_and_cells_never_reach_the_terminal(fit):
    hostile = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
    text = base(
        f"x{hostile},kind,y", "{x},{y}", [f"{a}{hostile},{b}" for a in "ab" for b in "0110"]
    )
    printed = fit(text, "--target", "y")
    with pytest.raises(ValueError) as raised:
        fit(text, "--target", "absent")
    for output in (printed, str(raised.value)):
        assert r"x\x1b]0;title\x07" in output
        assert output.replace("\n", "").isprintable()


def test_names_that_the_terminal_cannot_encode_are_spelled_out(fit, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    fit(base("年龄,y"), "--target", "y")
    assert rb"\u5e74\u9f84" in sys.stdout.buffer.getvalue()


def test_the_command_needs_only_the_base_install():
    code = "import sys, logitlab.cli.fit, logitlab.workbench.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "logitlab.tables" in loaded
    assert not {"matplotlib", "sphinx", "ipywidgets", "nbformat", "scipy", "jinja2"} & set(loaded)
