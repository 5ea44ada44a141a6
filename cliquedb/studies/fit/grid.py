"""The paper's protocol: a few realizations at every point of a grid, ranked one by one."""

import numpy as np

from cliquedb.studies.fit.race import FINALISTS, Found, Race, Steps, plausible_ranges

_FIRST_WAVE = 256
_LARGEST_WAVE = 8192
_LARGEST_PROMOTION = 1024


def search(race: Race) -> Steps[Found]:
    """Find the best single realizations, and choose among their points on fresh seeds."""
    settings = race.settings
    points = race.space.grid(settings.step, settings.replicates) * settings.replicates
    race.planned = len(points) + race.rescored
    # In random order, each wave is a fair sample and leaves the next a nearly final bound.
    order = race.rng.permutation(len(points)).tolist()
    size = _FIRST_WAVE
    while wave := order[len(race.jobs) :][:size]:
        yield from race.scout(points[position] for position in wave)
        yield from race.promote_promising()
        size = min(2 * size, _LARGEST_WAVE)
    size = settings.keep
    while race.deferred:
        yield from race.promote(race.queue()[:size])
        size = min(2 * size, _LARGEST_PROMOTION)

    closest = [race.jobs[number].point for number in race.closest()]
    finalists = list(dict.fromkeys(closest))[:FINALISTS]
    best = finalists[int(np.argmin((yield from race.rescore(finalists))))]
    return Found(best, plausible_ranges(closest, np.ones(len(closest)), best))
