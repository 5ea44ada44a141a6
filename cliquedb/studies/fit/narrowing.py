"""Closes in on the realizations nearest the data, by population Monte Carlo.

Reference: Beaumont, Cornuet, Marin and Robert, Biometrika 96, 983 (2009).
"""

import math
from collections.abc import Callable

import numpy as np

from cliquedb.studies.fit.race import Race, Steps
from cliquedb.studies.fit.space import Floats, Point

# Realizations in a round, as `budget` takes them.
_FIRST_DRAWS = 64
_NARROWING_DRAWS = 24
_NARROWING_ROUNDS = 5
ALL_DRAWS = _FIRST_DRAWS + _NARROWING_ROUNDS * _NARROWING_DRAWS

_NEIGHBOURS = 10


class Proposal:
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


def around_leaders(race: Race) -> Proposal:
    """Return the proposal around the realizations that are on course to be kept."""
    centres = race.space.units(race.points(race.leaders()))
    return Proposal(centres, race.space.resolution())


def narrow(race: Race, budget: Callable[[int], int]) -> Steps[tuple[list[Point], Floats]]:
    """Return the points of the closest realizations, with their importance weights."""
    space, first = race.space, budget(_FIRST_DRAWS)
    strata = np.array([race.rng.permutation(first) for _ in space.parameters]).T
    units = (strata + race.rng.random(strata.shape)) / first
    proposals: list[tuple[Proposal, int]] = []
    while True:
        yield from race.sample(space.points(units))
        # The leaders of the first rounds are soon overtaken, and are not worth more steps.
        yield from race.climb(1 if len(proposals) > _NARROWING_ROUNDS // 2 else 0)
        if len(proposals) == _NARROWING_ROUNDS:
            break
        proposal = around_leaders(race)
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
