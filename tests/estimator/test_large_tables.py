"""The shortcut starts from a sample, so these tables are built to make a sample misleading."""

import tracemalloc

import numpy as np
import pytest

from logitlab import LogisticRegression, SeparationError
from logitlab.estimator.objective import Objective
from tests.estimator.optimum import assert_at_optimum, labels_for, random_table

pytestmark = pytest.mark.filterwarnings("error")


def plain(X, y, rng):
    return X, y, None


def sorted_by_label(X, y, rng):
    order = np.lexsort((X[:, 0], y))
    return X[order], y[order], None


def correlated(X, y, rng):
    return (np.cumsum(X, axis=1) + 4) * 10 ** rng.uniform(-2, 2, X.shape[1]), y, None


def near_twins(X, y, rng):
    X[:, 1] = X[:, 0] + 0.02 * X[:, 1]
    return X, y, None


def heavy_tails(X, y, rng):
    X = rng.standard_cauchy(X.shape)
    return X, labels_for(X, rng, y.max() + 1), None


def rare_class(X, y, rng):
    return X, np.where((y == 0) & (rng.random(len(y)) > 0.05), 1, y), None


def cycling_column(X, y, rng):
    X[:, 0] = np.arange(len(X)) % 20 == 7
    return X, y, None


def a_few_rows_hold_the_weight(X, y, rng):
    return X, y, np.where(rng.random(len(y)) < 0.01, 1e3, 1)


def single_precision_by_columns(X, y, rng):
    return np.asfortranarray(X, np.float32), y, None


@pytest.mark.parametrize(
    "change",
    [
        plain,
        sorted_by_label,
        correlated,
        near_twins,
        heavy_tails,
        rare_class,
        cycling_column,
        a_few_rows_hold_the_weight,
        single_precision_by_columns,
    ],
)
@pytest.mark.parametrize("shape", [(30_000, 5, 2), (4_000, 60, 2), (20_000, 4, 3), (6_000, 30, 3)])
@pytest.mark.parametrize("l2", [0, 1e-3])
def test_reaches_the_optimum(change, shape, l2):
    X, y, weights = change(*random_table(*shape), np.random.default_rng(1))
    model = LogisticRegression(l2).fit(X, y, weights)
    assert_at_optimum(model, X.astype(float), y, weights)


@pytest.mark.parametrize("change", [plain, sorted_by_label, correlated, cycling_column])
@pytest.mark.parametrize("shape", [(60_000, 5, 2), (8_000, 80, 2), (40_000, 4, 3)])
def test_an_ordinary_table_never_needs_its_whole_hessian(change, shape, monkeypatch):
    X, y, _ = change(*random_table(*shape), np.random.default_rng(1))
    rows_seen, quadratic = [], Objective.quadratic
    monkeypatch.setattr(
        Objective,
        "quadratic",
        lambda self, W: rows_seen.append(len(self.data)) or quadratic(self, W),
    )
    LogisticRegression().fit(X, y)
    assert max(rows_seen) <= len(X) / 4


def test_a_column_that_leaks_the_label_is_found_in_few_passes(monkeypatch):
    X, y = random_table(30_000, 5)
    passes, gradient = [], Objective.gradient
    monkeypatch.setattr(Objective, "gradient", lambda *args: passes.append(1) or gradient(*args))
    with pytest.raises(SeparationError, match="column 5, on its own"):
        LogisticRegression().fit(np.column_stack([X, y]), y)
    assert len(passes) < 60


@pytest.mark.parametrize(
    ("shape", "dtype"),
    [
        ((500_000, 2, 2), float),
        ((100_000, 20, 2), np.float32),
        ((100_000, 20, 2), int),
        ((10_000, 150, 2), float),
        ((100_000, 10, 4), float),
    ],
)
def test_needs_less_memory_than_a_copy_of_X(shape, dtype):
    X, y = random_table(*shape)
    X = (10 * X).astype(dtype)
    tracemalloc.start()
    LogisticRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes
