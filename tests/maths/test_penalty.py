import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures

import logitlab as ll
from tests.maths.tables import BASE_X, BASE_Y, random_problem, seeds
from tests.peers import penalised


def scikit_learn_fit(X, y, l2):
    model = penalised(len(y) * l2, solver="newton-cholesky", tol=1e-10)
    model.fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


@given(seeds, st.floats(1e-6, 10))
def test_fit_matches_scikit_learn(seed, l2):
    _, X, y = random_problem(seed)
    assert_allclose(ll.penalised_fit(X, y, l2), scikit_learn_fit(X, y, l2), atol=1e-7)


@given(seeds)
def test_gradient_is_the_slope_of_the_loss(seed):
    w, X, y = random_problem(seed)
    measured = ll.numerical_gradient(lambda v: ll.penalised_loss(v, X, y, 0.3), w)
    assert_allclose(ll.penalised_gradient(w, X, y, 0.3), measured, atol=1e-8)


@pytest.mark.parametrize("l2", [1e-10, 1e-3])
def test_the_penalty_gives_separable_data_an_optimum(l2):
    y = BASE_X[:, 1] > 3
    theirs = ll.LogisticRegression(l2).fit(BASE_X[:, 1:], y)
    assert_allclose(ll.penalised_fit(BASE_X, y, l2), [*theirs.intercept_, *theirs.coef_[0]], 1e-6)


def test_the_intercept_is_not_penalised():
    w = ll.penalised_fit(ll.add_intercept(np.arange(10)), np.arange(10) > 0, l2=1e12)
    assert_allclose(w, [np.log(9), 0], atol=1e-9)


@pytest.mark.parametrize(
    ("y", "l2", "cause"), [(BASE_Y, 0, "l2"), (BASE_Y, -1, "l2"), (np.ones(8), 1, "both classes")]
)
def test_a_fit_that_may_not_exist_is_refused(y, l2, cause):
    with pytest.raises(ValueError, match=cause):
        ll.penalised_fit(BASE_X, y, l2)


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_polynomial_features_match_scikit_learn(degree):
    features = np.random.default_rng(0).normal(size=(5, 3))
    theirs = PolynomialFeatures(degree, include_bias=False).fit_transform(features)
    assert_allclose(ll.polynomial_features(features, degree), theirs)


def test_polynomial_features_of_one_feature():
    assert_array_equal(ll.polynomial_features([2, 3], 3), [[2, 4, 8], [3, 9, 27]])


def test_one_fold_per_case_leaves_each_out_in_turn():
    fits = [scikit_learn_fit(np.delete(BASE_X, i, 0), np.delete(BASE_Y, i), 0.1) for i in range(8)]
    expected = ll.point_losses(np.sum(fits * BASE_X, axis=1), BASE_Y).mean()
    assert ll.cross_validated_loss(BASE_X, BASE_Y, 0.1, folds=8) == pytest.approx(expected)
    with pytest.raises(ValueError, match="folds"):
        ll.cross_validated_loss(BASE_X, BASE_Y, 0.1, folds=9)


@pytest.mark.parametrize("offset", [0, 1e7, 1e10, -1e13])
def test_an_offset_changes_only_the_intercept(offset):
    x, y = np.arange(8), [0, 0, 1, 0, 1, 0, 1, 1]
    w = ll.penalised_fit(ll.add_intercept(offset + x), y, 0.01)
    assert w[1] == pytest.approx(0.58541, abs=1e-5)
    assert ll.scores(w, ll.add_intercept(offset + x)).mean() == pytest.approx(0, abs=0.01)


def test_columns_that_differ_by_less_than_rounding_can_show_are_refused():
    large = 1e10 * np.array([3, 1, 4, 1, 5, 9, 2, 6])
    X = ll.add_intercept(np.column_stack([large, large + np.arange(8)]))
    with pytest.raises(ValueError, match="would not settle"):
        ll.penalised_fit(X, BASE_Y, 0.01)
