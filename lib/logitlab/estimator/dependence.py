"""Finds linearly dependent columns, which leave a fit without a single best answer."""

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.coordinates import Coordinates
from logitlab.estimator.geometry import normalised_blocks, null_space, robust_scaling, stacked_qr
from logitlab.estimator.training_data import TrainingData
from logitlab.estimator.validation import name_columns

EPSILON = float(np.finfo(np.float64).eps)


def check_columns_vary(data: TrainingData, centre: Array, spread: Array) -> None:
    """Refuse a column that is constant, or differs only by rounding."""
    constant = spread <= 2 * EPSILON * np.abs(centre)
    if constant.any():
        raise ValueError(
            f"X is constant in {name_columns(np.flatnonzero(constant).tolist(), data.names)}, "
            "which makes it linearly dependent on the intercept that the model adds itself. "
            "Drop what is constant, or set l2 above 0."
        )


def dependencies(data: TrainingData, exact: bool) -> tuple[Array, Array]:
    """The linear combinations of the columns that are constant, one per row; and their units.

    Unless `exact`, a combination may vary by as much as the rounding of the stored values.
    """
    coordinates = robust_scaling(data)
    columns = data.X.shape[1] + 1
    parts = (block.features.T for block in normalised_blocks(data, coordinates))
    R = stacked_qr(parts, np.zeros((columns, columns)))
    noise = np.full(columns, 1e-13) if exact else _rounding_noise(data, coordinates)
    tolerance = float(noise.max())
    lengths = np.linalg.norm(R, axis=0)
    lengths[lengths == 0] = 1
    R = R / lengths
    combinations = null_space(R, tolerance)
    if noise.min() < tolerance:  # low precision excuses only that column's combinations
        allowed = np.linalg.norm(combinations * noise, axis=1) * np.linalg.norm(R, 2)
        combinations = combinations[np.linalg.norm(combinations @ R.T, axis=1) <= allowed]
    combinations = combinations[:, 1:]
    unused = np.linalg.norm(combinations, axis=0) < 100 * tolerance
    combinations[:, unused] = 0
    return combinations, coordinates.scale * lengths[1:]


def _rounding_noise(data: TrainingData, coordinates: Coordinates) -> Array:
    """The rounding error of the stored intercept and of each column, relative to its spread."""
    offsets = np.abs(coordinates.centre) / coordinates.scale
    types = data.types or [data.X.dtype] * len(offsets)
    sizes = [getattr(t, "itemsize", 8) if getattr(t, "kind", "") == "f" else 8 for t in types]
    noise = np.array([np.finfo(f"f{min(size, 8)}").eps for size in sizes], dtype=np.float64)
    for alike in noise == np.unique(noise)[:, None]:
        noise[alike] *= 1 + offsets[alike].max()
    return np.asarray(np.clip(np.append(noise.min(), noise), 1e-10, 1e-5))


def check_independent(data: TrainingData) -> None:
    """Refuse columns of which one is a linear combination of the others and the intercept."""
    combinations, _ = dependencies(data, exact=False)
    if len(combinations) == 0:
        return
    if len(data) <= data.X.shape[1]:
        raise ValueError(
            f"X has {len(data)} rows and {data.X.shape[1]} columns. With so few rows the "
            "columns are linearly dependent. Use fewer columns, or set l2 above 0."
        )
    columns = np.flatnonzero(combinations.any(axis=0)).tolist()
    raise ValueError(
        f"X is linearly dependent in {name_columns(columns, data.names)}: one is a mix of the "
        "others and the intercept, so no single fit is best. Drop one of them (for a category, "
        "one of its indicators), or set l2 above 0."
    )


def independent_basis(data: TrainingData, scale: Array) -> Array:
    """Orthonormal rows that span the weights which a penalised fit can have, at this scale.

    A combination that changes no score only adds to the penalty, so the optimum has none of it.
    """
    combinations, units = dependencies(data, exact=True)
    weights = 1 / units / scale  # turns a combination into the penalty's derivative along it
    # Gauss-Jordan elimination, so that each combination fixes one weight in terms of the free
    # ones. An orthogonal method would blend columns that differ in size by many powers of ten.
    pivots = []
    for row in range(len(combinations)):
        combination = _without_rounding(combinations[row])
        pivot = int(np.argmax(np.abs(combination) * weights))
        others = np.arange(len(combinations)) != row
        factors = combinations[others, pivot] / combination[pivot]
        combinations[others] -= np.outer(factors, combination)
        pivots.append(pivot)
    normals = _without_rounding(combinations) * weights
    basis = np.eye(len(scale) + 1)
    for normal, pivot in zip(normals, pivots, strict=True):
        basis[1:, pivot + 1] = -normal / normal[pivot]
    basis = np.delete(basis, np.array(pivots, dtype=int) + 1, axis=0)
    return np.asarray(np.linalg.solve(np.linalg.cholesky(basis @ basis.T), basis), dtype=float)


def _without_rounding(combinations: Array) -> Array:
    sizes = np.abs(combinations)
    return np.where(sizes < 1e-10 * sizes.max(axis=-1, keepdims=True), 0, combinations)
