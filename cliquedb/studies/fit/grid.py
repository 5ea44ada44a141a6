"""The paper's protocol: a few realizations at every point of a grid, ranked one by one."""

import numpy as np

from cliquedb.studies.fit.race import TOP_RUNG, Found, Race, Steps, plausible_ranges

_FINALISTS = 4
_FIRST_WAVE = 256
_LARGEST_WAVE = 8192
_LARGEST_PROMOTION = 1024


def search(race: Race) -> Steps[Found]:
    """Find the best single realizations, and choose among their points on fresh seeds."""
    settings = race.settings
    points = race.space.grid(settings.step, settings.replicates) * settings.replicates
    race.plan(len(points), _FINALISTS)
    # In random order, each wave is a fair sample and leaves the next a nearly final bound.
    order = race.rng.permutation(len(points)).tolist()
    size = _FIRST_WAVE
    while wave := order[len(race.jobs) :][:size]:
        yield from race.sample(points[position] for position in wave)
        yield from race.climb(TOP_RUNG)
        race.unsettled = len(race.stopped)
        size = min(2 * size, _LARGEST_WAVE)
    for rung in range(TOP_RUNG):
        size = settings.keep
        while deferred := race.deferred(rung):
            race.unsettled = sum(at < TOP_RUNG for at in race.stopped.values())
            yield from race.promote(deferred[:size], rung + 1)
            size = min(2 * size, _LARGEST_PROMOTION)
    race.unsettled = 0

    closest = race.points([number for _, number in race.kept] or race.leaders())
    finalists = list(dict.fromkeys(closest))[:_FINALISTS]
    best = finalists[int((yield from race.rescore(finalists)).mean(axis=1).argmin())]
    return Found(best, plausible_ranges(closest, np.ones(len(closest)), best))
