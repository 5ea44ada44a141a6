"""The normal distributions that the adaptive search draws its points from."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Normal:
    """A normal distribution over a model's coordinates. Points are rows."""

    mean: Floats
    covariance: Floats

    @classmethod
    def fitted(cls, points: Floats, weights: Floats, least: Floats, widen: float = 1) -> Normal:
        """Fit one to weighted points. `least` is added to each standard deviation."""
        weights = weights / weights.sum()
        mean = weights @ points
        offsets = widen * (points - mean)
        return cls(mean, (offsets.T * weights) @ offsets + np.diag(least**2))

    def draw(self, rng: np.random.Generator, points: int) -> Floats:
        standard = rng.standard_normal((points, len(self.mean)))
        return np.asarray(self.mean + standard @ np.linalg.cholesky(self.covariance).T)

    def standardised(self, points: Floats) -> Floats:
        """Return the coordinates in which this is the standard normal distribution."""
        inverse = np.linalg.inv(np.linalg.cholesky(self.covariance))
        return np.asarray((points - self.mean) @ inverse.T)

    def log_density(self, points: Floats) -> Floats:
        scale = np.linalg.slogdet(2 * math.pi * self.covariance).logabsdet
        return np.asarray(-((self.standardised(points) ** 2).sum(axis=1) + scale) / 2)
