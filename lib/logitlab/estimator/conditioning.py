"""Inverts a Hessian, and measures how ill-conditioned it is."""

import numpy as np

from logitlab.checks import Array

WELL_CONDITIONED = 1e8  # the most by which a Hessian that we trust may magnify rounding errors


def invert(H: Array) -> tuple[Array, float]:
    """H⁻¹, and the largest variance inflation factor, by which rounding errors in it grow."""
    unit = 1 / np.sqrt(H.diagonal() + 1e-300)
    units = unit[:, None] * unit
    correlations = H * units
    correlations.flat[:: len(H) + 1] = 1 + 1e-14  # invertible even where the loss is flat
    inverse = np.linalg.inv(correlations)
    inflation = float(np.abs(inverse.diagonal()).max()) if unit.max() < 1e140 else np.inf
    return inverse * units, inflation


def trusted_step(H: Array, gradient: Array) -> Array | None:
    """H⁻¹g if H is well conditioned. For a large H this is much quicker than `invert`."""
    unit = 1 / np.sqrt(H.diagonal())
    correlations = unit[:, None] * H * unit
    try:  # succeeds only if every eigenvalue exceeds the shift
        np.linalg.cholesky(correlations - np.eye(len(H)) / WELL_CONDITIONED)
    except np.linalg.LinAlgError:
        return None
    step = unit * np.linalg.solve(correlations, unit * gradient)
    return step if np.isfinite(step).all() else None
