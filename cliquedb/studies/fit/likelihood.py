"""Tests a model, weighs it and estimates its parameters, by a synthetic likelihood.

Near the parameters that suit the data, the summaries of a history are taken to be normal, with a
mean that is quadratic in the parameters. A regression on simulations then gives the likelihood of
the data's summaries, and with a uniform prior the posterior and the marginal likelihood. Each round
simulates around the posterior of the last.

References: Wood, Nature 466, 1102 (2010); Leuenberger and Wegmann, Genetics 184, 243 (2010).
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb.studies.fit import summaries
from cliquedb.studies.fit.normal import Floats, Normal
from cliquedb.studies.fit.realizations import COVERAGE, Found, Realizations, Steps
from cliquedb.studies.fit.space import Point
from cliquedb.studies.fit.work import Limits

ADEQUATE_FROM = 0.01
"""A model could have made the data if this share of its own realizations are as unusual."""

# The simulations of each round, for each parameter and one more.
_ROUNDS = (30, 40, 110)

# More rounds cannot help if the data lies this many times as far out as nearly all simulations.
_HOPELESS = 2.5

# Simulations are spread this many times as widely as the posterior, and the nearest are used.
_WIDEN = 2
_NEAREST = 0.8

_POSTERIOR_DRAWS = 1000

# A simulation is left out if it takes this many times the steps that suffice for the data.
_MARGIN = 4


class Regression:
    """The distribution of the summaries at any point, as the simulations predict it.

    It is Student's t, which allows for the error of the regression itself.
    """

    def __init__(self, around: Normal, points: Floats, differences: Floats) -> None:
        """Take each simulation's coordinates, and its summaries less the data's."""
        self._around = around
        design = self._design(points)
        self._inverse = np.linalg.pinv(design.T @ design, rtol=1e-10, hermitian=True)
        slopes = self._inverse @ design.T @ differences
        residuals = differences - design @ slopes
        self._size = differences.shape[1]
        self._freedom = len(points) - design.shape[1] - self._size + 1
        scale = residuals.T @ residuals / self._freedom + summaries.NOISE**2 * np.eye(self._size)
        noise = Normal(np.zeros(self._size), scale)
        self._slopes = noise.standardised(slopes)
        self._log_scale = np.linalg.slogdet(scale).logabsdet / 2
        leverages = self._leverage(design)
        self._most_leverage = leverages.max() * (1 + 1e-6)
        kept = (1 - leverages).clip(1e-9)
        own = (noise.standardised(residuals) ** 2).sum(axis=1) / kept
        self.own = own / (1 - own / self._freedom).clip(1e-9)
        """The `distance` of each simulation, had it been left out of the regression."""

    def covers(self, points: Floats) -> NDArray[np.bool_]:
        """Say which points lie among the simulations. Beyond them, anything would seem possible."""
        return np.asarray(self._leverage(self._design(points)) <= self._most_leverage)

    def distance(self, points: Floats) -> Floats:
        """Return the data's squared Mahalanobis distance from what each point predicts."""
        design = self._design(points)
        return np.asarray(((design @ self._slopes) ** 2).sum(axis=1) / (1 + self._leverage(design)))

    def log_likelihood(self, points: Floats) -> Floats:
        freedom, size = self._freedom, self._size
        spread = math.pi * freedom * (1 + self._leverage(self._design(points)))
        constant = math.lgamma((freedom + size) / 2) - math.lgamma(freedom / 2) - self._log_scale
        tail = (freedom + size) * np.log1p(self.distance(points) / freedom)
        return np.asarray(constant - (size * np.log(spread) + tail) / 2)

    def _design(self, points: Floats) -> Floats:
        linear = np.column_stack([np.ones(len(points)), self._around.standardised(points)])
        first, second = np.triu_indices(linear.shape[1])
        left, right = linear[:, first], linear[:, second]
        return np.asarray(left * right)

    def _leverage(self, design: Floats) -> Floats:
        return np.asarray((design @ self._inverse * design).sum(axis=1))


class Posterior(NamedTuple):
    """A weighted sample of coordinates, how well the best explains the data, and where to go on."""

    points: Floats
    weights: Floats
    log_evidence: float
    p_value: float
    is_hopeless: bool
    around: Normal


def draws(runs: Realizations) -> list[int]:
    """Return how many simulations each round has. However low the effort, the test needs some."""
    times = max((runs.space.dimensions + 1) * runs.settings.effort, 1.5)
    return [_terms(runs) + math.ceil(times * share) for share in _ROUNDS]


def infer(runs: Realizations, around: Normal) -> Steps[Found | float | None]:
    """Fit the model, starting from a region where its counts come near the data's.

    Returns just the p-value if the model is rejected, and None if too few simulations stay within
    the work limit to tell.
    """
    rounds = draws(runs)
    for snapshots in runs.problem.stages:
        if not (sample := (yield from _test(runs, around, snapshots, rounds))):
            return None
        if sample.p_value < ADEQUATE_FROM:
            return sample.p_value
        # A larger stage starts from the posterior, and so has no use for the first round.
        tested, around, rounds = sample, sample.around, draws(runs)[1:]
    shares = [(1 - COVERAGE) / 2, 0.5, (1 + COVERAGE) / 2]
    columns = [
        np.quantile(values, shares, weights=tested.weights, method="inverted_cdf")
        for values in tested.points.T
    ]
    low, best, high = runs.space.points(np.reshape(columns, (-1, len(shares))).T)
    return Found(best, list(zip(low, high, strict=True)), tested.p_value, tested.log_evidence)


def _test(
    runs: Realizations, around: Normal, snapshots: int, rounds: list[int]
) -> Steps[Posterior | None]:
    """Return the posterior for so many snapshots, or None if the simulations cannot give it."""
    problem, space, posterior = runs.problem, runs.space, None
    steps = min(_MARGIN * problem.ample_steps(snapshots), runs.settings.max_steps)
    limits = Limits(steps, snapshots=snapshots, max_k=summaries.MAX_K, with_summaries=True)
    points: list[Point] = []
    values = [problem.observed(snapshots)]
    for wanted in rounds:
        drawn = space.points(around.draw(runs.rng, wanted))
        outcomes = yield from runs.run("history", drawn, limits)
        points += [point for point, end in zip(drawn, outcomes, strict=True) if end.summaries]
        values += [end.summaries for end in outcomes if end.summaries]
        table = problem.summaries(snapshots).normal(values)
        if len(points) < (least := _terms(runs) + table.shape[1] + 2):
            return None
        units = space.units(points)
        order = np.argsort(-around.log_density(units), kind="stable")
        near = order[: max(wanted, round(_NEAREST * len(points)), least)]
        regression = Regression(around, units[near], table[1:][near] - table[0])
        posterior = _posterior(runs, regression, around)
        if not posterior or posterior.is_hopeless:
            break
        around = posterior.around
    return posterior


def _terms(runs: Realizations) -> int:
    return math.comb(runs.space.dimensions + 2, 2)


def _posterior(runs: Realizations, regression: Regression, around: Normal) -> Posterior | None:
    """Sample the posterior by adaptive importance sampling."""
    space, drawn = runs.space, _POSTERIOR_DRAWS * (runs.space.dimensions + 1)
    for _ in range(2 + space.dimensions // 2):
        points = around.draw(runs.rng, drawn)
        rounded = space.rounded(points)
        allowed = ((points >= 0) & (points <= 1)).all(axis=1) & regression.covers(rounded)
        if not allowed.any():
            return None
        points, rounded = points[allowed], rounded[allowed]
        logarithms = regression.log_likelihood(rounded) - around.log_density(points)
        weights = np.exp(logarithms - logarithms.max())
        # Levelling the greatest weights keeps the next proposal from shrinking onto one point.
        level = np.sort(logarithms)[-20 * (space.dimensions + 1) :][0]
        below = (logarithms - level).clip(max=0)
        levelled = np.exp(below)
        around = Normal.fitted(points, levelled, space.resolution, _WIDEN)
    evidence = logarithms.max() + math.log(weights.sum() / drawn)
    # A model without noise predicts the data exactly, but for rounding.
    distance = regression.distance(rounded).min() - 1e-6
    is_hopeless = bool(distance > _HOPELESS * np.quantile(regression.own, 0.95))
    p_value = 0.0 if is_hopeless else float((regression.own >= distance).mean())
    return Posterior(rounded, weights, float(evidence), p_value, is_hopeless, around)
