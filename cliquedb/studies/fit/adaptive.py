"""Finds the least expected score with few realizations.

It first closes in on the realizations nearest the data, by population Monte Carlo; these give the
plausible ranges. It then smooths the scores around them, and samples where the expected score
could be least.

Reference: Beaumont, Cornuet, Marin and Robert, Biometrika 96, 983 (2009).
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cliquedb.studies.fit.race import TOP_RUNG, Found, Race, Steps, plausible_ranges
from cliquedb.studies.fit.space import Floats, Point
from cliquedb.studies.fit.surface import SMALLEST_SCORE, Surface

_NARROWING_ROUNDS = 5
_REFINING_RUNGS = (TOP_RUNG - 1, TOP_RUNG - 1, TOP_RUNG, TOP_RUNG)

# Realizations in a round at an effort of 1, times the square of the number of parameters.
_FIRST_DRAWS = 64
_NARROWING_DRAWS = 24
_REFINING_DRAWS = 8

_CHEAP_STEPS = 2_000_000
_MOST_REPEATS = 8

_NEIGHBOURS = 10
_SMOOTHED = 350
_CANDIDATES = 400

# A score is trusted as the share of the snapshots behind it, to this power.
_DISTRUST = 6

# Finalists differ by at least this share of the leaders' spread.
_APART = 0.25

# While refining, a realization runs on until it is this many times worse than the best mean.
_CEILING = 20

# Scores are capped at this many times the leaders' median before they are smoothed.
_HOPELESS = 100


class _Proposal:
    """Gaussians around some points, each shaped by its neighbours so as to follow a valley."""

    def __init__(self, centres: Floats, resolution: Floats) -> None:
        self.centres = centres
        floor = np.diag(resolution**2) / 2
        self.spread = np.atleast_2d(np.cov(centres.T, bias=True)) + floor
        offsets = centres[None] - centres[:, None]
        distances = np.einsum("ijk,kl,ijl->ij", offsets, np.linalg.inv(self.spread), offsets)
        nearest = np.argsort(distances.round(9), axis=1, kind="stable")[:, : _NEIGHBOURS + 1]
        near = np.take_along_axis(offsets, nearest[..., None], axis=1)
        shapes = np.einsum("ijk,ijl->ikl", near, near) / near.shape[1]
        self._factors = np.linalg.cholesky(shapes + floor)

    def draw(self, rng: np.random.Generator, count: int) -> tuple[Floats, int]:
        """Return so many points within the unit cube, and the draws that it took."""
        inside: list[Floats] = []
        draws = 0
        while len(inside) < count:
            at, draws = rng.integers(len(self.centres)), draws + 1
            unit = self.centres[at] + self._factors[at] @ rng.standard_normal(self.centres.shape[1])
            if unit.min() >= 0 and unit.max() <= 1:
                inside.append(unit)
        return np.array(inside), draws

    def density(self, units: Floats) -> Floats:
        offsets = units[:, None] - self.centres
        normal = np.einsum("jkl,ijl->ijk", np.linalg.inv(self._factors), offsets)
        volumes = np.linalg.det(self._factors) * math.tau ** (units.shape[1] / 2)
        return np.asarray((np.exp(-(normal**2).sum(axis=2) / 2) / volumes).mean(axis=1))


def search(race: Race) -> Steps[Found]:
    """Find the point with the least expected score."""
    space = race.space

    def budget(draws: int) -> int:
        return math.ceil(draws * len(space.parameters) ** 2 * race.settings.effort)

    def plan(times: int) -> None:
        refining = times * len(_REFINING_RUNGS) * _REFINING_DRAWS
        draws = _FIRST_DRAWS + _NARROWING_ROUNDS * _NARROWING_DRAWS + refining
        race.plan(budget(draws), times * (len(space.parameters) + 1))

    plan(1)
    closest, weights = yield from _narrow(race, budget)
    # A mean rests on rare bad realizations, so cheap ones are repeated.
    steps = np.mean([min(race.outcomes[n].projected_steps, _CHEAP_STEPS) for n in race.leaders()])
    times = min(int(_CHEAP_STEPS / steps), _MOST_REPEATS)
    plan(times)
    for rung in _REFINING_RUNGS:
        candidates, means, errors = _survey(race)
        # Each draw takes the best candidate under its own guess of the errors.
        guesses = race.rng.standard_normal((budget(_REFINING_DRAWS), len(candidates)))
        chosen = (means + errors * guesses).argmin(axis=1)
        ceiling = _CEILING * math.exp(means.min())
        yield from race.sample([candidates[at] for at in chosen] * times, rung, ceiling)
        yield from race.climb(0)

    # One at a time, since a finalist runs further than the rest and can show its region to be poor.
    finalists: list[Point] = []
    while len(finalists) <= len(space.parameters) and (finalist := _challenger(race, finalists)):
        finalists.append(finalist)
        yield from race.rescore([finalist], times)
    means, _ = _surface(race, _proposal(race)).predict(space.units(finalists))
    best = finalists[int(means.argmin())]
    return Found(best, plausible_ranges(closest, weights, best))


def _narrow(race: Race, budget: Callable[[int], int]) -> Steps[tuple[list[Point], Floats]]:
    """Return the points of the closest realizations, with their importance weights."""
    space, first = race.space, budget(_FIRST_DRAWS)
    strata = np.array([race.rng.permutation(first) for _ in space.parameters]).T
    units = (strata + race.rng.random(strata.shape)) / first
    proposals: list[tuple[_Proposal, int]] = []
    while True:
        yield from race.sample(space.points(units))
        # The leaders of the first rounds are soon overtaken, and are not worth more steps.
        yield from race.climb(TOP_RUNG - 1 if len(proposals) > _NARROWING_ROUNDS // 2 else 0)
        if len(proposals) == _NARROWING_ROUNDS:
            break
        proposal = _proposal(race)
        units, draws = proposal.draw(race.rng, budget(_NARROWING_DRAWS))
        proposals.append((proposal, draws))
    # Uneven weights leave fewer effective draws, so up to twice as many are taken as are kept.
    ranked = sorted(race.outcomes, key=lambda number: race.merit(race.outcomes[number]))
    closest = race.points(ranked[: min(2 * race.settings.keep, len(ranked) // 6)])
    units = space.units(closest)
    sampled = np.full(len(units), float(first))
    for proposal, draws in proposals:
        sampled += draws * proposal.density(units)
    return closest, 1 / sampled


def _proposal(race: Race) -> _Proposal:
    centres = race.space.units(race.points(race.leaders()))
    return _Proposal(centres, race.space.resolution())


def _surface(race: Race, around: _Proposal) -> Surface:
    """Smooth the scores of the refining and the finalists, and earlier ones near `around`."""
    units = race.space.units([race.jobs[number].point for number in race.outcomes])
    scores = np.array([race.merit(outcome) for outcome in race.outcomes.values()])
    sites, site = np.unique(units, axis=0, return_inverse=True)
    rungs = np.array([race.entered.get(number, TOP_RUNG) for number in race.outcomes])
    share = min(max(race.settings.effort * units.shape[1] ** 2 / 4, 1), 8)
    nearness = around.density(sites)
    nearness[site[rungs > 0]] += nearness.max()
    near = np.isin(site, np.argsort(-nearness, kind="stable")[: math.ceil(_SMOOTHED * share)])
    # How bad a hopeless point is says nothing of its neighbours.
    usual = float(np.median([score for score in scores[race.leaders()] if score < math.inf]))
    worst = _HOPELESS * max(usual, SMALLEST_SCORE)
    reached = np.array([outcome.snapshots for outcome in race.outcomes.values()])
    trust = _trust(reached[near], rungs[near])
    return Surface(units[near], scores[near].clip(max=worst), trust, around.spread)


def _trust(reached: NDArray[np.int64], rungs: NDArray[np.int64]) -> Floats:
    """Discount the scores that were projected from early snapshots.

    Realizations that began on one rung share a weight, or the lucky ones that climbed would
    count for more.
    """
    shares = np.where(reached > 0, reached / max(reached.max(), 1), 1)
    means = np.bincount(rungs, shares) / np.bincount(rungs).clip(1)
    return np.asarray(means[rungs] ** _DISTRUST)


def _survey(race: Race) -> tuple[list[Point], Floats, Floats]:
    """Return candidates, with the logarithm of each one's expected score and its error."""
    proposal = _proposal(race)
    drawn, _ = proposal.draw(race.rng, _CANDIDATES)
    # The best mean can lie past the luckiest realizations, where a model varies less.
    middle = proposal.centres.mean(axis=0)
    beyond = middle + 2 * (drawn[::2] - middle)
    points = race.space.points(np.vstack([proposal.centres, drawn, beyond]))
    candidates = list(dict.fromkeys(points))
    return candidates, *_surface(race, proposal).predict(race.space.units(candidates))


def _challenger(race: Race, finalists: list[Point]) -> Point | None:
    """Return the surest good point that is far enough from the finalists to be worth comparing."""
    candidates, means, errors = _survey(race)
    whiten = np.linalg.inv(np.linalg.cholesky(_proposal(race).spread)).T
    places, taken = np.split(race.space.units(candidates + finalists) @ whiten, [len(candidates)])
    for at in np.argsort(means + errors, kind="stable").tolist():
        if (np.linalg.norm(taken - places[at], axis=1) > _APART).all():
            return candidates[int(at)]
    return None
