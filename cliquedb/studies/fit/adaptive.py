"""Finds the least expected score with few realizations.

It first closes in on the realizations nearest the data, by population Monte Carlo; these give the
plausible ranges. It then smooths the scores around them, and samples where the expected score
could be least.

Reference: Beaumont, Cornuet, Marin and Robert, Biometrika 96, 983 (2009).
"""

import math
from collections.abc import Callable

import numpy as np

from cliquedb.studies.fit.race import FINALISTS, TOP_RUNG, Found, Race, Steps, plausible_ranges
from cliquedb.studies.fit.space import Floats, Point
from cliquedb.studies.fit.surface import Surface

_NARROWING_ROUNDS = 5
_REFINING_ROUNDS = 4

# Realizations for each parameter, at an effort of 1.
_FIRST_DRAWS = 128
_NARROWING_DRAWS = 48
_REFINING_DRAWS = 16

_NEIGHBOURS = 10
_SMOOTHED = 300
_CANDIDATES = 400

# While refining, a realization runs on until it is this many times worse than the best mean.
_CEILING = 6

# Scores are capped at this many times the leaders' median before they are smoothed.
_HOPELESS = 50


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
        return math.ceil(draws * len(space.parameters) * race.settings.effort)

    rounds = _NARROWING_ROUNDS * _NARROWING_DRAWS + _REFINING_ROUNDS * _REFINING_DRAWS
    race.planned = budget(_FIRST_DRAWS + rounds) + race.rescored
    closest, weights = yield from _narrow(race, budget)
    for _ in range(_REFINING_ROUNDS):
        candidates, means, errors = _survey(race)
        # Each draw takes the best candidate under its own guess of the errors.
        guesses = race.rng.standard_normal((budget(_REFINING_DRAWS), len(candidates)))
        chosen = (means + errors * guesses).argmin(axis=1)
        ceiling = _CEILING * math.exp(means.min())
        yield from race.sample((candidates[at] for at in chosen), TOP_RUNG - 1, ceiling)

    candidates, means, errors = _survey(race)
    finalists = _apart(race, [candidates[at] for at in np.argsort(means + errors, kind="stable")])
    yield from race.rescore(finalists)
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
        yield from race.climb(TOP_RUNG - 1)
        if not any(outcome.snapshots for outcome in race.outcomes.values()):
            yield from race.promote(race.deferred(), TOP_RUNG)
        if len(proposals) == _NARROWING_ROUNDS:
            break
        proposal = _proposal(race)
        units, draws = proposal.draw(race.rng, budget(_NARROWING_DRAWS))
        proposals.append((proposal, draws))
    closest = race.points(race.leaders())
    units = space.units(closest)
    sampled = np.full(len(units), float(first))
    for proposal, draws in proposals:
        sampled += draws * proposal.density(units)
    return closest, 1 / sampled


def _proposal(race: Race) -> _Proposal:
    centres = race.space.units(race.points(race.leaders()))
    return _Proposal(centres, race.space.resolution())


def _surface(race: Race, around: _Proposal) -> Surface:
    """Smooth the scores at the points nearest a proposal's centres, whatever those scores are."""
    units = race.space.units([race.jobs[number].point for number in race.outcomes])
    scores = np.array([race.merit(outcome) for outcome in race.outcomes.values()])
    sites, site = np.unique(units, axis=0, return_inverse=True)
    near = np.isin(site, np.argsort(-around.density(sites), kind="stable")[:_SMOOTHED])
    # How bad a hopeless point is says nothing of its neighbours.
    worst = _HOPELESS * np.median([s for s in scores[race.leaders()] if s < math.inf])
    return Surface(units[near], scores[near].clip(max=worst), around.spread)


def _survey(race: Race) -> tuple[list[Point], Floats, Floats]:
    """Return candidates, with the logarithm of each one's expected score and its error."""
    proposal = _proposal(race)
    drawn, _ = proposal.draw(race.rng, _CANDIDATES)
    candidates = list(dict.fromkeys(race.space.points(np.vstack([proposal.centres, drawn]))))
    return candidates, *_surface(race, proposal).predict(race.space.units(candidates))


def _apart(race: Race, ranked: list[Point]) -> list[Point]:
    """Return the best points that are far enough apart to be worth comparing."""
    whiten = np.linalg.inv(np.linalg.cholesky(_proposal(race).spread)).T
    places = race.space.units(ranked) @ whiten
    chosen = [0]
    for at in range(1, len(ranked)):
        if (
            len(chosen) < FINALISTS
            and np.linalg.norm(places[chosen] - places[at], axis=1).min() > 0.25
        ):
            chosen.append(at)
    return [ranked[at] for at in chosen]
