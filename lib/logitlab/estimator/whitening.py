"""New coordinates for a loss whose Hessian is too ill-conditioned to trust."""

from collections.abc import Iterator

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.coordinates import Coordinates
from logitlab.estimator.derivatives import curvatures
from logitlab.estimator.geometry import stacked_qr
from logitlab.estimator.objective import Objective


def whiten(objective: Objective, W: Array, basis: Array) -> tuple[Objective, Array, float]:
    """The same objective and weights, in coordinates in which the Hessian at W is the identity.

    The weights are confined to the span of `basis`. The last result estimates the relative error
    that the rounding of X leaves in them, which no change of coordinates can remove.
    """
    data, old = objective.data, objective.coordinates

    def weighted_features() -> Iterator[tuple[Array, Array]]:
        for block in data.blocks(objective.columns):
            curvature = curvatures(W @ old.design(block.features), block) / objective.total
            yield block.features, curvature + 1e-300

    sums = [np.append(s.sum(), features @ s) for features, s in weighted_features()]
    total = np.sum(sums, axis=0)
    centred = Coordinates(total[1:] / total[0], old.scale)

    penalty = np.diag(np.append(0, np.sqrt(objective.l2) / old.scale)) @ basis.T
    parts = ((basis @ centred.design(x) * np.sqrt(s)).T for x, s in weighted_features())
    R = stacked_qr(parts, penalty)
    lengths = np.linalg.norm(R, axis=0)
    R = R / lengths
    np.fill_diagonal(R, np.where(np.abs(R.diagonal()) < 1e-15, 1e-15, R.diagonal()))
    inverse = np.linalg.inv(R)

    scaled = old.convert(W, centred) @ basis.T * lengths
    noise = np.finfo(float).eps * np.abs(inverse).max() ** 2 / (1 + np.abs(scaled).max())
    whitened = Coordinates(centred.centre, old.scale, inverse.T / lengths @ basis)
    return Objective(data, objective.l2, whitened), scaled @ R.T, float(noise)
