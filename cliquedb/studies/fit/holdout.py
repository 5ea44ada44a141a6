"""Scores fitted models on the last snapshots, which the fit did not see."""

from bisect import bisect
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from cliquedb.errors import ParameterError
from cliquedb.executor import run_all
from cliquedb.models import Parameter
from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.fits import COMPLETE, Outcome
from cliquedb.store.networks import Record
from cliquedb.store.queries import insert
from cliquedb.studies.fit import defaults
from cliquedb.studies.fit.problem import Problem, read_problem
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Point, Space
from cliquedb.studies.fit.work import Job, Limits, Work, needed_steps
from cliquedb.studies.replicates import replicate_seeds

_SHARE = Parameter("holdout")

# A model that suits a young network may explode in an older one. A trial shows that cheaply.
_TRIAL_SHARE = 16


def split(
    store: Store, name: str, share: float, score: str, sizes: Mapping[str, int]
) -> tuple[Record, Problem, Problem]:
    """Return a network, the snapshots to fit, and those that hold the last `share` of its edges.

    `sizes` are arguments of `read_problem`. If they ask for a real start, the held-out snapshots
    are grown from the last fitted one, as a forecast would be.
    """
    share, most = _SHARE.check(share), sizes.get("max_nodes")
    record, whole = read_problem(store, name, "counts", max_nodes=most)
    seen = whole.nodes[: bisect(whole.edges, (1 - share) * whole.edges[-1])]
    lowest = max(sizes.get("min_nodes", 0), sizes.get("start_nodes", 0) + 1)
    if not (seen and lowest <= seen[-1] < whole.nodes[-1]):
        raise ParameterError(
            f"holdout must leave a snapshot to fit and a larger one to score. {share:g} of "
            f"the edges holds out {len(whole.nodes) - len(seen)} of {name}'s {len(whole.nodes)}"
            + (f", those past {seen[-1]:,} nodes" if seen else "")
        )
    _, fitted = read_problem(store, name, score, **{**sizes, "max_nodes": seen[-1]})
    start = fitted.start and seen[-1]
    _, later = read_problem(store, name, fitted.distance, seen[-1] + 1, most, start)
    return record, fitted, replace(later, largest=fitted.largest)


def score(
    store: Store,
    record: Record,
    study: int,
    later: Problem,
    fitted: Mapping[int, tuple[Space, Point]],
    settings: Settings,
    executor: Executor,
) -> None:
    """Score the model of each of a study's runs on fresh seeds, and store the scores."""
    seeds = replicate_seeds(settings.seed, settings.fresh or defaults.FRESH)
    jobs = [
        (space.following(*later.schedule), Job(0, point, seed))
        for space, point in fitted.values()
        for seed in seeds
    ]
    realize = partial(_realize, later, settings.suited_to(later).max_steps)
    outcomes = run_all(executor, realize, jobs, "Scoring the held-out snapshots")
    with networks.writing(store, record) as connection:
        insert(
            connection,
            "_internal.holdout_scores",
            study=study,
            run_id=np.repeat(list(fitted), len(seeds)),
            network_id=record.id,
            snapshots=len(later.nodes),
            min_nodes=later.nodes[0],
            max_nodes=later.nodes[-1],
            start_nodes=later.start and later.start[0],
            seed=np.array([job.seed for _, job in jobs]),
            complete=np.array([outcome.status == COMPLETE for outcome in outcomes]),
            kl=np.array([outcome.kl for outcome in outcomes]),
            count_error=np.array([outcome.count_error for outcome in outcomes]),
            count_error_3=np.array([outcome.count_error_3 for outcome in outcomes]),
            projected=np.array([outcome.projected for outcome in outcomes]),
        )


def _realize(problem: Problem, max_steps: int, task: tuple[Space, Job]) -> Outcome:
    space, job = task
    work, jobs = Work(problem, space, max_steps), [job]
    [outcome] = work(jobs, Limits(max_steps // _TRIAL_SHARE))
    if outcome.status != COMPLETE and needed_steps(outcome) <= max_steps:
        [outcome] = work(jobs, Limits(max_steps))
    return outcome
