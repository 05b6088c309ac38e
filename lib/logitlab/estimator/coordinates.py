"""The centred and scaled coordinates in which the solver works, whatever the columns' units."""

from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array


@dataclass(frozen=True)
class Coordinates:
    """An example x becomes the column `mixing` @ (1, (x - centre) / scale) of the design."""

    centre: Array
    scale: Array
    mixing: Array | None = None  # whitens the columns, if they are nearly collinear

    def design(self, features: Array) -> Array:
        A = np.empty((len(features) + 1, features.shape[1]))
        A[0] = 1
        A[1:] = features
        A[1:] -= self.centre[:, None]
        A[1:] /= self.scale[:, None]
        return A if self.mixing is None else self.mixing @ A

    def unmixed(self, W: Array) -> Array:
        """The weights of the centred and scaled columns, one row per class."""
        return W if self.mixing is None else W @ self.mixing

    def to_raw_units(self, W: Array) -> Array:
        """The weights of the caller's columns, with the intercept first."""
        raw = self.unmixed(W).copy()
        raw[:, 1:] /= self.scale
        raw[:, 0] -= raw[:, 1:] @ self.centre
        return raw

    def convert(self, W: Array, other: "Coordinates") -> Array:
        """The unmixed weights that give the same scores in other coordinates."""
        moved = self.unmixed(W).copy()
        moved[:, 0] += moved[:, 1:] @ ((other.centre - self.centre) / self.scale)
        moved[:, 1:] *= other.scale / self.scale
        return moved
