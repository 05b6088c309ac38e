import numpy as np
import pytest

from logitlab import add_intercept, newtons_method
from logitlab.datasets import load_challenger
from logitlab.lessons.newton.explorers import resampled_fits


@pytest.mark.parametrize("size", [23, 46])
def test_resamples_fitted_together_match_fits_made_one_at_a_time(size):
    flights = load_challenger()
    X, y = add_intercept((flights["temperature_f"] - 60) / 10), flights["any_distress"]
    for counts, weights in zip(*resampled_fits(size), strict=True):
        rows = np.repeat(np.arange(len(y)), counts.astype(int))
        fit = newtons_method(X[rows], y[rows])
        assert fit.converged == np.isfinite(weights).all()
        if fit.converged:
            np.testing.assert_allclose(weights, fit.weights, atol=1e-4)
