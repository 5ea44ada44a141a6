"""Measures a network and replicates of its models in the same way, and stores the results."""

import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from cliquedb import defaults, progress, schedules
from cliquedb.analysis import cliques, properties
from cliquedb.analysis.measure import Graph, Measure, Settings
from cliquedb.checks import listed, whole_number
from cliquedb.errors import ParameterError
from cliquedb.executor import open_executor
from cliquedb.measured import Measured
from cliquedb.models import Model
from cliquedb.models.parameters import EDGE_LIMIT
from cliquedb.store import analyses, comparisons, networks
from cliquedb.store.comparisons import Compared
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.runs import Run, recording
from cliquedb.studies.compare import excess
from cliquedb.studies.compare.matching import Matcher, Null
from cliquedb.studies.expected import expected
from cliquedb.studies.replicates import Measuring, choose_seed, replicate, replicate_seeds
from cliquedb.timeline import Cuts, NodeRange, Timeline

MAX_REPLICATES = 10_000
MOST_SNAPSHOTS = 1_000

FAR_FACTOR, FAR_EDGES, FAR_REPLICATES = 5, 500_000, 5
"""A model with so many times the edges, and at least so many, would take most of the time only to
be rejected. Unless it is named, it gets this few replicates."""


def compare(
    store: Store,
    name: str,
    against: str | Model | Iterable[str | Model] | None,
    measures: object,
    max_k: int | None,
    replicates: int,
    seed: int | None,
    max_edges: int | None,
    executor: Any,
    scheduler: str | None,
) -> Run:
    """Store a comparison. The arguments are those of `Network.compare`."""
    names, asked, seed = _models(against), _measures(measures, max_k), choose_seed(seed)
    seeds = replicate_seeds(seed, whole_number("replicates", replicates, 1, MAX_REPLICATES))
    record, timeline, cuts, fit_nodes = _read(store, name)
    wanted = [each for each in asked if record.clock is not None or not each.needs_times]
    if not wanted:
        raise ParameterError(f"{name} has no times, so it has no {asked[0].name}")
    if max_edges is None:
        size = max(record.nodes, record.edges)
        max_edges = max(defaults.COMPARED_EDGE_FACTOR * size, defaults.COMPARED_LEAST_EDGES)
    max_edges = EDGE_LIMIT.check(max_edges)
    ended = cuts
    if cuts is not None and cuts.edges[-1] < record.edges:
        ended = Cuts.of([*cuts, timeline.end])
    builders = Matcher(store, record, timeline, ended, max_edges).choose(names)
    sizes, fitted = (None, None) if cuts is None else (cuts.nodes.tolist(), cuts.within(fit_nodes))
    if cuts is not None and ended is not cuts:
        # Replicates are cut at their end too, which the analysis has left out.
        fit_nodes = fit_nodes[0], min(fit_nodes[1] or record.nodes, int(cuts.nodes[-1]))

    with open_executor(executor, scheduler, store.threads) as pool:
        nulls = {model: build() for model, build in builders.items()}
        works = {
            model: Measuring(null.draw, _varying(null, wanted), max_edges, sizes, fit_nodes)
            for model, null in nulls.items()
        }
        with progress.task(f"Measuring {name}") as report:
            settings = Settings(seed=seed, threads=store.threads, report=report)
            graph = Graph(record.nodes, timeline.pairs, wanted, settings, None, cuts, fit_nodes)
            observed, counted = properties.take(graph), None
            if work := works.get("rewired-growth"):
                growth = cliques.growth(graph, max(each.k for each in wanted))
                whole = Graph(record.nodes, timeline.pairs, [growth], settings, cuts=ended)
                counted = excess.counts(whole, growth)
                more: dict[str, Any] = {"measures": [*work.measures, growth]}
                works["rewired-growth"] = excess.MeasuringExcess(**vars(work) | more)
        far = max(FAR_FACTOR * record.edges, FAR_EDGES) if names is None else math.inf
        found = _all_or_none(pool, works, record.nodes, seeds, far)

    parameters = {
        "models": {model: null.description for model, null in nulls.items()},
        "measures": [each.name for each in wanted],
        "replicates": len(seeds),
        "max_edges": max_edges,
        "fit_nodes": fit_nodes,
        "exponents_on": f"{len(fitted):,} snapshots of {fitted.nodes[0]:,} to "
        f"{fitted.nodes[-1]:,} nodes"
        if fitted
        else None,
    }
    compared = [_beside(graph, observed, model, nulls[model], found[model]) for model in nulls]
    with recording(store, record, "compare", parameters, seed) as (connection, run):
        comparisons.save(connection, run, observed, compared, seeds)
        rewired = [each.tables.get("excess") for each in found.get("rewired-growth", [])]
        if counted and ended and all(rewired):
            comparisons.save_excess(connection, run, ended, counted, list(filter(None, rewired)))
    return run


def _models(against: str | Model | Iterable[str | Model] | None) -> list[str | Model] | None:
    if against is None:
        return None
    items: list[str | Model] = []
    for item in listed(against):
        if isinstance(item, str):
            word = item if ":" in item else item.lower().replace("_", "-").replace(" ", "-")
            items.append("shuffled" if word == "timestamp-shuffling" else word)
        elif isinstance(item, Model):
            items.append(item)
        else:
            raise ParameterError(f"compare against names, or models with values; got {item!r}")
    if not items:
        raise ParameterError("name at least one model to compare against")
    return items


def _measures(given: object, max_k: int | None) -> list[Measure]:
    if given is None:
        most = defaults.COMPARED_MAX_K if max_k is None else max_k
        return properties.compared(whole_number("max_k", most, 2, cliques.MOST_K))
    if max_k is not None:
        raise ParameterError("--max-k sets the default measures; give it or --measure, not both")
    return properties.choose(given)


def _read(store: Store, name: str) -> tuple[Record, Timeline, Cuts | None, NodeRange]:
    """Return a network, with the snapshots of its analysis unless they are very many."""
    cuts: Cuts | None = None
    fit_nodes: NodeRange = None, None
    with store.reading() as connection:
        record = networks.get(connection, name)
        timeline = networks.read_timeline(connection, record)
        if run_id := analyses.shown_run(connection, name):
            cuts = analyses.read_cuts(connection, run_id)
            fit_nodes = analyses.read_fit_nodes(connection, run_id)
    if not record.edges:
        raise ParameterError(f"{name} has no edges to compare")
    if record.clock is None:
        return record, timeline, None, fit_nodes
    if cuts is None or len(cuts) > MOST_SNAPSHOTS:
        cuts = schedules.Schedule().cut(timeline)
    return record, timeline, cuts, fit_nodes


def _varying(null: Null, wanted: Sequence[Measure]) -> list[Measure]:
    """Return the measures that have to be taken on a model's replicates."""
    return [each for each in wanted if (null.grows if each.needs_times else not null.same_graph)]


def _all_or_none(
    pool: Executor, works: Mapping[str, Measuring], nodes: int, seeds: Sequence[int], far: float
) -> dict[str, list[Measured]]:
    """Measure each model's replicates, or none if any is too costly: the rest would be biased."""
    found: dict[str, list[Measured]] = {model: [] for model in works}
    # One replicate of each goes first, so that a model far past the limit costs little.
    for batch in (seeds[:1], seeds[1:FAR_REPLICATES], seeds[FAR_REPLICATES:]):
        left = [model for model, own in found.items() if not _is_far(own, far)]
        done = replicate(pool, [(works[m], nodes) for m in left], batch, "Measuring replicates")
        for model, own in zip(left, done, strict=True):
            found[model] += filter(None, own)
            if None in own:
                del found[model]
    return {model: found.get(model) or [works[model].left_out()] * len(seeds) for model in works}


def _is_far(replicates: Sequence[Measured], edges: float) -> bool:
    sizes = [each.values.get("edges") or 0 for each in replicates]
    return len(sizes) >= FAR_REPLICATES and min(sizes) > edges


def _beside(
    graph: Graph, observed: Measured, model: str, null: Null, replicates: Sequence[Measured]
) -> Compared:
    matched = null.matched
    if null.same_graph:
        final = [each for each in graph.measures if not each.needs_times]
        shared = properties.take(graph.asking(final))
        replicates = [Measured.merged([shared, each]) for each in replicates]
        matched = frozenset(shared.values)
    theory = {} if null.model is None else expected(null.model, graph.nodes, graph.measures)
    return Compared(model, null.description, matched, theory, replicates)
