import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import clone, config_context
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from logitlab import LogisticRegression, SeparationError
from tests.estimator.optimum import BASE_X, BASE_Y, random_table

NEED_SCIKIT_LEARN_CLASSES = {"check_estimators_unfitted", "check_supervised_y_2d"}


@pytest.mark.filterwarnings("ignore:Estimator LogisticRegression does not inherit")
def test_scikit_learn_estimator_checks():
    results = check_estimator(LogisticRegression(l2=0.01), on_fail=None, on_skip=None)
    failed = {result["check_name"] for result in results if result["status"] == "failed"}
    assert failed == NEED_SCIKIT_LEARN_CLASSES
    assert sum(result["status"] == "passed" for result in results) > 50


@pytest.mark.parametrize("classes", [2, 3])
def test_pipeline_cross_validation_and_grid_search(classes):
    X, y = random_table(300, 3, classes)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    assert_allclose(cross_val_score(pipeline, X, y), cross_val_score(LogisticRegression(), X, y))
    grid = {"logisticregression__l2": [1e3, 1e-3]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss").fit(X, y)
    assert search.best_params_ == {"logisticregression__l2": 1e-3}


def test_a_frame_keeps_its_column_names():
    X, y = random_table(100, 2)
    frame = pd.DataFrame({"age": X[:, 0], "smokes": X[:, 1] > 0})
    model = LogisticRegression().fit(frame, y)
    assert list(model.feature_names_in_) == ["age", "smokes"]
    assert model.summary(frame, y).names == ("intercept", "age", "smokes")
    assert model.summary(frame.to_numpy(float), y).names == ("intercept", "age", "smokes")
    with pytest.raises(ValueError, match="in that order"):
        model.predict(frame[["smokes", "age"]])
    assert not hasattr(model.fit(X, y), "feature_names_in_")


def test_control_characters_in_a_name_are_printed_as_text():
    frame = pd.DataFrame(BASE_X, columns=["a\x1b[2J\nb"])
    assert r"a\x1b[2J\nb" in str(LogisticRegression().fit(frame, BASE_Y).summary(frame, BASE_Y))


@pytest.mark.parametrize("rows", [50, 40_000])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_inputs_are_left_alone(rows, dtype):
    X, y = random_table(rows, 2)
    data = X.astype(dtype), y, np.linspace(0, 2, rows)
    for array in data:
        array.flags.writeable = False  # any write raises
    model = LogisticRegression().fit(*data)
    assert model.summary(*data).cases == pytest.approx(rows)
    assert len(pickle.dumps(model)) < 1_000  # nor does it keep them


def test_a_failed_fit_leaves_no_stale_answer():
    model = LogisticRegression().fit(BASE_X, BASE_Y)
    with pytest.raises(SeparationError):
        model.fit(BASE_X, BASE_X > 3)
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(BASE_X)


@pytest.mark.filterwarnings("error")
def test_probabilities_at_extreme_scores_and_at_a_tie():
    model = LogisticRegression().fit(BASE_X, BASE_Y)
    assert_array_equal(model.predict_proba([[-2e3], [2e3]]), [[1, 0], [0, 1]])
    assert 0 < model.predict_proba([[100]])[0, 0] < 1e-20
    assert LogisticRegression().fit([[0], [0], [1], [1]], [0, 1, 0, 1]).predict([[0]]) == [1]


def test_needs_only_numpy():
    code = (
        "import sys, logitlab;"
        "logitlab.LogisticRegression(1).fit([[0], [1]], [0, 1]).summary([[0], [1]], [0, 1]);"
        "print({'scipy', 'sklearn', 'pandas'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_pipeline_scores_and_routes_weights_when_metadata_is_routed():
    X, y = random_table(200, 2)
    weights = np.arange(200) % 3
    alone = LogisticRegression().fit(X, y, weights)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(LogisticRegression()).fit(X, y)
        assert pipeline.score(X, y) == pipeline[-1].score(X, y)
        asking = LogisticRegression().set_fit_request(sample_weight=True)
        pipeline = clone(make_pipeline(asking.set_score_request(sample_weight=True)))
        pipeline.fit(X, y, sample_weight=weights)
        assert pipeline.score(X, y, sample_weight=weights) == alone.score(X, y, weights)
    assert_array_equal(pipeline[-1].coef_, alone.coef_)


@pytest.mark.parametrize("classes", [2, 3])
def test_log_probabilities_stay_finite_where_probabilities_underflow(classes):
    X, y = random_table(200, 2, classes)
    model = LogisticRegression().fit(X, y)
    assert_allclose(model.predict_log_proba(X), np.log(model.predict_proba(X)))
    assert model.predict_proba(X * 1e5).min() == 0
    assert np.isfinite(model.predict_log_proba(X * 1e5)).all()


def test_a_summary_prints_no_p_value_as_zero_and_no_odds_ratio_as_one():
    data = [[0], [0], [1e6], [1e6]], [0, 1, 0, 1], [9e4, 1e4, 1e4, 9e4]
    printed = str(LogisticRegression().fit(*data).summary(*data))
    assert "< 1e-300" in printed and "1.00000439" in printed
