"""A smooth estimate of the expected score, from single noisy realizations.

Scores are positive and skewed, with a spread in proportion to their mean. So the logarithm of the
mean is a Gaussian process, and each score is a gamma draw around it. Regressing the scores'
logarithms would instead find the best median, and overlook the rare bad realizations.
"""

import numpy as np

from cliquedb.studies.fit.space import Floats

_LENGTHS = (1.0, 2.5, 6.0)
_NOISES = (0.02, 0.15, 0.5, 1.2)
SMALLEST_SCORE = 1e-6
_ITERATIONS = 12

# This share of the variance has so much shorter a length, so that a point that has many
# realizations of its own is not outvoted by its neighbours.
_LOCAL_SHARE = 0.1
_LOCAL_SCALE = 10


class Surface:
    """The logarithm of the expected score. Distances are measured in units of `spread`.

    A score with a `trust` below 1 counts as that share of a realization.
    """

    def __init__(self, units: Floats, scores: Floats, trust: Floats, spread: Floats) -> None:
        self._whiten = np.linalg.inv(np.linalg.cholesky(spread)).T
        self._sites, site = np.unique(units, axis=0, return_inverse=True)
        counts = np.bincount(site, trust)
        scores = scores.clip(SMALLEST_SCORE)
        means = np.bincount(site, trust * scores) / counts
        logs = np.bincount(site, trust * np.log(scores)) / counts
        # Far from all that was tried, a point is presumed poor.
        self._prior = float(np.quantile(logs, 0.75))
        self._variance = float(np.mean((logs - self._prior) ** 2)) + 0.05
        choices = [(length, noise) for length in _LENGTHS for noise in _NOISES]
        fits = [self._misfit(logs, length, noise / counts) for length, noise in choices]
        self._length, noise = choices[int(np.argmin(fits))]

        kernel = self._kernel(self._sites, self._sites, self._length)
        # That noise is the variance of the logarithms, and this is the relative variance of scores.
        self._inverse = np.linalg.inv(kernel + np.diag(np.expm1(noise) / counts))
        self._weights = self._inverse @ (logs - self._prior)
        for _ in range(_ITERATIONS):
            fitted = kernel @ self._weights
            working = fitted + np.minimum(means * np.exp(-fitted - self._prior) - 1, 8)
            self._weights = (self._weights + self._inverse @ working) / 2

    def predict(self, units: Floats) -> tuple[Floats, Floats]:
        """Return the estimate at each point, and its standard error."""
        kernel = self._kernel(units, self._sites, self._length)
        variance = self._variance - ((kernel @ self._inverse) * kernel).sum(axis=1)
        return self._prior + kernel @ self._weights, np.sqrt(variance.clip(0))

    def draw(self, units: Floats, rng: np.random.Generator, count: int) -> Floats:
        """Return so many guesses at the whole surface, a row each."""
        kernel = self._kernel(units, self._sites, self._length)
        covariance = self._kernel(units, units, self._length) - kernel @ self._inverse @ kernel.T
        factor = np.linalg.cholesky(covariance + 1e-6 * self._variance * np.eye(len(units)))
        return self.predict(units)[0] + rng.standard_normal((count, len(units))) @ factor.T

    def _kernel(self, units: Floats, others: Floats, length: float) -> Floats:
        """Return the covariance of two lists of points: a sum of two Matérn 3/2 kernels."""
        these, those = units @ self._whiten, others @ self._whiten
        squares = (these**2).sum(1)[:, None] + (those**2).sum(1) - 2 * these @ those.T
        scaled = np.sqrt(3 * squares.clip(0)) / length
        broad, local = ((1 + each) * np.exp(-each) for each in (scaled, _LOCAL_SCALE * scaled))
        return np.asarray(self._variance * (broad + _LOCAL_SHARE * (local - broad)))

    def _misfit(self, logs: Floats, length: float, noise: Floats) -> float:
        """Return minus twice the marginal log-likelihood, but for a constant."""
        centred = logs - self._prior
        covariance = self._kernel(self._sites, self._sites, length) + np.diag(noise)
        return float(
            centred @ np.linalg.solve(covariance, centred) + np.linalg.slogdet(covariance)[1]
        )
