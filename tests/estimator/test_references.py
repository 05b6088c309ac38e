import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logitlab import LogisticRegression, SeparationError, add_intercept
from tests.estimator.optimum import BASE_X, BASE_Y, random_table
from tests.peers import penalised
from tests.references import models, name_of, table_of

KINDS = "logistic", "binomial", "multinomial"


@pytest.mark.parametrize("model", models(*KINDS), ids=name_of)
def test_every_reference_fit(model):
    data = table_of(model)
    table = LogisticRegression().fit(*data).summary(*data)
    assert_allclose(table.coefficients, model["coef"], rtol=1e-6)
    assert_allclose(table.standard_errors, model["se"], rtol=1e-6)
    assert table.log_likelihood == pytest.approx(model["loglik"], rel=1e-9)


@pytest.mark.parametrize("model", models(*KINDS, separated=True), ids=name_of)
def test_every_separated_reference_fits_only_with_a_penalty(model):
    X, y, _ = table_of(model)
    with pytest.raises(SeparationError):
        LogisticRegression().fit(X, y)
    assert LogisticRegression(1e-6).fit(X, y).score(X, y) > 0.95


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("l2", [0, 1e-3, 1])
def test_matches_scikit_learn(classes, l2):
    X, y = random_table(300, 4, classes)
    X = X * [1, 10, 0.1, 3] + [0, 50, 1, -7]
    weights = np.random.default_rng(1).uniform(0, 3, len(y))
    theirs = penalised(weights.sum() * l2, solver="newton-cholesky", tol=1e-12)
    theirs.fit(X, y, weights)
    ours = LogisticRegression(l2).fit(X, y, weights)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-6, atol=1e-9, strict=True)
    assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-6, strict=True)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), rtol=1e-6)
    assert ours.score(X, y, weights) == pytest.approx(theirs.score(X, y, weights))


def test_summary_matches_statsmodels():
    X, y = random_table(200, 3)
    theirs = sm.Logit(y, add_intercept(X)).fit(disp=0)
    table = LogisticRegression().fit(X, y).summary(X, y)
    assert table.names == ("intercept", "x0", "x1", "x2")
    assert_allclose(table.intervals, theirs.conf_int(), rtol=1e-6)
    assert_allclose(table.p_values, theirs.pvalues, rtol=1e-6)
    assert_allclose(table.odds_ratios, np.exp(theirs.params), rtol=1e-6)
    printed = next(line for line in str(table).splitlines() if line.startswith("x1")).split()
    expected = [theirs.params[2], theirs.bse[2], *theirs.conf_int()[2], theirs.pvalues[2]]
    assert_allclose(np.array(printed[1:6], dtype=float), expected, atol=1e-4)


def test_multinomial_summary_prints_each_class_against_the_first():
    X, y = random_table(200, 2, classes=3)
    y = np.array(["ant", "bee", "cow"])[y]
    text = str(LogisticRegression().fit(X, y).summary(X, y))
    assert "'bee' against 'ant'" in text
    assert "'cow' against 'ant'" in text


def test_a_penalised_summary_gives_no_standard_errors():
    model = LogisticRegression(0.1).fit(BASE_X, BASE_Y)
    table = model.summary(BASE_X, BASE_Y)
    assert table.standard_errors is table.intervals is table.p_values is None
    assert "not be valid" in str(table)
    assert "std. error" not in str(table)
    own_class = model.predict_proba(BASE_X)[np.arange(8), BASE_Y]
    assert table.log_likelihood == pytest.approx(np.log(own_class).sum())
    with pytest.raises(ValueError, match="same X, y, sample_weight and l2"):
        model.set_params(l2=0).summary(BASE_X, BASE_Y)


def test_summary_refuses_other_data_but_not_another_row_order():
    X, y = random_table(20_000, 3)
    model = LogisticRegression().fit(X, y)
    assert model.summary(X[::-1], y[::-1]).cases == len(y)
    for other in [(X[:100], y[:100]), (X, y + 1), (X, y, 1 + y)]:
        with pytest.raises(ValueError, match="not the data"):
            model.summary(*other)
