"""Finds the least expected score with few realizations.

It first closes in on the realizations nearest the data, which give the plausible ranges. It then
samples where the expected score could be least, chooses among a few finalists, and looks close
around the winner.
"""

import math
from collections.abc import Iterable
from statistics import fmean

import numpy as np

from cliquedb.store.fits import OVER_LIMIT
from cliquedb.studies.fit.landscape import HOPELESS, corners, smooth, survey, usual
from cliquedb.studies.fit.narrowing import ALL_DRAWS, around_leaders, narrow
from cliquedb.studies.fit.race import TOP_RUNG, Found, Race, Steps, plausible_ranges
from cliquedb.studies.fit.space import Floats, Point
from cliquedb.studies.fit.surface import SMALLEST_SCORE, Surface

_REFINING_RUNGS = (TOP_RUNG - 1, TOP_RUNG - 1, TOP_RUNG, TOP_RUNG)
_POLISHING_ROUNDS = 2

# Realizations in a round at an effort of 1, times the square of the number of parameters.
_REFINING_DRAWS = 8
_POLISHING_DRAWS = 16

_DRAWS_PER_CORNER = 4

# A mean rests on rare bad realizations, so there are more of those that take fewer steps than this.
_USUAL_STEPS = 3_000_000
_FEWEST_REPEATS = 0.6
_MOST_REPEATS = 8

# Where the quartiles of a round's scores are within this ratio, an early score foretells the final
# one, and the search may go on to denser networks than it can finish itself.
_STEADY = 1.2
_LEEWAY = 4

# Finalists differ by at least this share of the leaders' spread.
_APART = 0.25

# A mean within this ratio of the least may yet turn out to be the least.
_RIVAL = 1.5

# About how far the logarithm of a smoothed score lies from the truth.
_SMOOTHING_ERROR = 0.15

# While refining, a realization runs on until it is this many times worse than the best mean.
_CEILING = 20

# Polishing looks within about this share of each parameter's range.
_CLOSE = 0.01


def search(race: Race) -> Steps[Found]:
    """Find the point with the least expected score."""
    space = race.space

    def budget(draws: float) -> int:
        return math.ceil(draws * len(space.parameters) ** 2 * race.settings.effort)

    def plan(times: float) -> None:
        refining = times * len(_REFINING_RUNGS) * _REFINING_DRAWS
        polishing = _POLISHING_ROUNDS * _POLISHING_DRAWS
        race.plan(budget(ALL_DRAWS + refining + polishing), times * (len(space.parameters) + 2))

    plan(1)
    closest, weights = yield from narrow(race, budget)
    times = _repeats(race, race.leaders())
    yield from race.sample(corners(space) * _DRAWS_PER_CORNER, TOP_RUNG - 1, _CEILING * usual(race))
    for rung in _REFINING_RUNGS:
        plan(times)
        draws = budget(_REFINING_DRAWS * min(times, 1))
        times = _repeats(race, (yield from _refine(race, rung, draws, max(int(times), 1))))
    best = yield from _choose(race, times)
    best = yield from _polish(race, best, budget(_POLISHING_DRAWS))
    return Found(best, plausible_ranges(closest, weights, best))


def _refine(race: Race, rung: int, draws: int, repeats: int) -> Steps[range]:
    """Sample where the expected score could be least, and return the realizations' numbers."""
    candidates, surface = survey(race)
    units, first = race.space.units(candidates), len(race.jobs)
    # Each draw takes the best candidate under its own guess at the surface.
    chosen = surface.draw(units, race.rng, draws).argmin(axis=1)
    ceiling = _CEILING * math.exp(surface.predict(units)[0].min())
    yield from race.sample([candidates[at] for at in chosen] * repeats, rung, ceiling)
    yield from race.climb(0)
    numbers = range(first, len(race.jobs))
    scores, quarter = sorted(race.outcomes[n].projected for n in numbers), len(numbers) // 4
    if quarter and scores[-quarter - 1] < _STEADY * scores[quarter]:
        race.leeway = _LEEWAY
    return numbers


def _choose(race: Race, times: float) -> Steps[Point]:
    """Rescore a few finalists, and return the best."""
    space = race.space
    finalists: dict[Point, Floats] = {}
    corner = min(corners(space), key=lambda point: _mean_at(race, point))
    least = _mean_at(race, corner)
    # One at a time, since a finalist runs further than the rest and can show its region to be poor.
    while len(finalists) <= len(space.parameters) and (point := _challenger(race, [*finalists])):
        [finalists[point]] = yield from race.rescore([point], times, _RIVAL * least)
        least = min(least, finalists[point].mean())
    if corner not in finalists and _mean_at(race, corner) < _RIVAL * least:
        [finalists[corner]] = yield from race.rescore([corner], times)
    # A finalist whose scores vary little speaks for itself, and a noisy one needs its neighbours.
    smoothed, _ = smooth(race, around_leaders(race)).predict(space.units([*finalists]))
    scores = np.array([*finalists.values()]).clip(SMALLEST_SCORE, HOPELESS * usual(race))
    means = scores.mean(axis=1)
    doubts = scores.var(axis=1, ddof=1) / means**2 / scores.shape[1]
    trust = _SMOOTHING_ERROR**2 / (_SMOOTHING_ERROR**2 + doubts)
    return [*finalists][int((trust * np.log(means) + (1 - trust) * smoothed).argmin())]


def _challenger(race: Race, finalists: list[Point]) -> Point | None:
    """Return the surest good point that is far enough from the finalists to be worth comparing."""
    candidates, surface = survey(race)
    means, errors = surface.predict(race.space.units(candidates))
    whiten = np.linalg.inv(np.linalg.cholesky(around_leaders(race).spread)).T
    places, taken = np.split(race.space.units(candidates + finalists) @ whiten, [len(candidates)])
    for at in np.argsort(means + errors, kind="stable").tolist():
        if (np.linalg.norm(taken - places[at], axis=1) > _APART).all():
            return candidates[int(at)]
    return None


def _polish(race: Race, start: Point, draws: int) -> Steps[Point]:
    """Search close around a point whose realizations are cheap, on a surface of its own."""
    space, best = race.space, start
    numbers, to_beat = _numbers_at(race, start), _mean_at(race, start)
    steps = fmean(race.outcomes[number].projected_steps for number in numbers)
    if steps > race.limits(TOP_RUNG - 1).max_steps / 2:
        return start
    times = _repeats(race, numbers)
    around = np.diag(np.maximum(space.resolution(), _CLOSE))
    for _ in range(_POLISHING_ROUNDS):
        offsets = race.rng.standard_normal((draws, len(best))) @ around.T
        first, points = len(race.jobs), space.points(space.units([best]) + offsets)
        yield from race.sample(points, TOP_RUNG - 1, _CEILING * usual(race))
        numbers += range(first, len(race.jobs))
        tried = [race.jobs[number].point for number in numbers]
        # So near a cheap point, a realization that runs out of steps has begun to explode.
        ends = [race.outcomes[number] for number in numbers]
        scores = np.array([math.inf if e.status == OVER_LIMIT else e.projected for e in ends])
        scores = scores.clip(max=_CEILING * usual(race))
        surface = Surface(space.units(tried), scores, np.ones(len(tried)), around @ around.T)
        best = tried[int(np.add(*surface.predict(space.units(tried))).argmin())]
    if best != start and (yield from race.rescore([best], times, to_beat)).mean() < to_beat:
        return best
    return start


def _numbers_at(race: Race, point: Point) -> list[int]:
    return [job.realization for job in race.jobs if job.point == point]


def _mean_at(race: Race, point: Point) -> float:
    return fmean(race.merit(race.outcomes[number]) for number in _numbers_at(race, point))


def _repeats(race: Race, numbers: Iterable[int]) -> float:
    """Return how many times the usual number of realizations like these to run."""
    steps = np.mean([min(race.outcomes[n].projected_steps, 4 * _USUAL_STEPS) for n in numbers])
    return float(np.clip(_USUAL_STEPS / steps, _FEWEST_REPEATS, _MOST_REPEATS))
