"""What a search's realizations say of the expected score, and where to look next."""

import math
from itertools import islice, product
from statistics import median

import numpy as np
from numpy.typing import NDArray

from cliquedb.store.fits import DROPPED
from cliquedb.studies.fit.narrowing import Proposal, around_leaders
from cliquedb.studies.fit.race import TOP_RUNG, Race
from cliquedb.studies.fit.space import Floats, Point, Space
from cliquedb.studies.fit.surface import SMALLEST_SCORE, Surface

_SMOOTHED = 350
_CANDIDATES = 400
_MOST_CORNERS = 16

# A score is trusted as the share of the snapshots behind it, to this power.
_DISTRUST = 6

# Scores are capped at this many times the leaders' median before they are smoothed.
HOPELESS = 100


def usual(race: Race) -> float:
    """Return the leaders' median score."""
    scores = (race.merit(race.outcomes[number]) for number in race.leaders())
    return max(median(score for score in scores if score < math.inf), SMALLEST_SCORE)


def smooth(race: Race, around: Proposal) -> Surface:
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
    worst = HOPELESS * usual(race)
    # A dropped realization is known to be bad, however early that was.
    ends = race.outcomes.values()
    reached = np.array([0 if end.status == DROPPED else end.snapshots for end in ends])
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


def survey(race: Race) -> tuple[list[Point], Surface]:
    """Return candidates, and what is known of the expected score."""
    proposal = around_leaders(race)
    drawn, _ = proposal.draw(race.rng, _CANDIDATES)
    # The best mean can lie past the luckiest realizations, where a model varies less.
    middle = proposal.centres.mean(axis=0)
    beyond = middle + 2 * (drawn[::2] - middle)
    points = race.space.points(np.vstack([proposal.centres, drawn, beyond]))
    return list(dict.fromkeys(points + corners(race.space))), smooth(race, proposal)


def corners(space: Space) -> list[Point]:
    """Return the extremes, where a model turns into a simpler one. No random draw hits them."""
    corners = islice(product((0.0, 1.0), repeat=len(space.parameters)), _MOST_CORNERS)
    return space.points(np.array(list(corners)))
