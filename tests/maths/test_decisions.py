import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import calibration, metrics

import logitlab as ll
from tests.maths.tables import random_problem, seeds


def predictions(seed):
    w, X, y = random_problem(seed)
    return ll.probabilities(w, X), y


def test_split_rows_is_a_repeatable_partition():
    training, held = ll.split_rows(10, held_out=0.3)
    assert len(held) == 3
    assert sorted([*training, *held]) == list(range(10))
    assert_array_equal(held, ll.split_rows(10, held_out=0.3)[1])
    assert list(training) != list(ll.split_rows(10, held_out=0.3, seed=1)[0])


@given(seeds)
def test_counts_match_scikit_learn(seed):
    p, y = predictions(seed)
    predicted = ll.classify(p, np.median(p))
    tn, fp, fn, tp = metrics.confusion_matrix(y, predicted).ravel()
    assert ll.confusion(predicted, y) == (tp, fp, fn, tn)
    assert ll.precision(predicted, y) == pytest.approx(metrics.precision_score(y, predicted))
    assert ll.recall(predicted, y) == pytest.approx(metrics.recall_score(y, predicted))


def test_a_share_of_nothing_is_undefined():
    assert np.isnan(ll.precision([0, 0], [0, 1]))
    assert np.isnan(ll.recall([0, 1], [0, 0]))


@given(seeds)
def test_roc_curve_with_ties_matches_scikit_learn(seed):
    p, y = predictions(seed)
    p = p.round(1)
    assert_allclose(ll.roc_curve(p, y), metrics.roc_curve(y, p, drop_intermediate=False))
    assert ll.auc(p, y) == pytest.approx(metrics.roc_auc_score(y, p))


@given(seeds)
def test_calibration_matches_scikit_learn(seed):
    p, y = predictions(seed)
    predicted, observed, counts = ll.calibration_bins(p, y, bins=7)
    assert_allclose(
        [observed, predicted], calibration.calibration_curve(y, p, n_bins=7, strategy="uniform")
    )
    assert counts.sum() == len(y)


def test_certainty_falls_in_the_outer_bins():
    assert_array_equal(ll.calibration_bins([0, 0.95, 1], [0, 1, 1])[2], [1, 2])


def test_empty_bins_take_no_memory():
    assert_array_equal(ll.calibration_bins([0.2, 0.2, 1], [0, 1, 1], bins=10**12)[2], [2, 1])


def test_a_miss_that_costs_five_false_alarms():
    assert ll.cost_threshold(false_positive_cost=1, false_negative_cost=5) == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ll.split_rows, (3, 0.01), "empty"),
        (ll.confusion, ([0.2, 0.9], [0, 1]), r"predicted\[0\]"),
        (ll.confusion, ([0, 1], [[0], [1]]), "shape"),
        (ll.auc, ([0.2, 0.9], [1, 1]), "both classes"),
        (ll.cost_threshold, (0, 1), "positive"),
        (ll.calibration_bins, ([-2, 3], [0, 1]), "between 0 and 1"),
    ],
)
def test_bad_arguments(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
