"""Measures a network and replicates of its models in the same way, and stores the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

from cliquedb import progress
from cliquedb.analysis.properties import Settings
from cliquedb.checks import listed, whole_number
from cliquedb.errors import ParameterError
from cliquedb.models import Model
from cliquedb.models.parameters import EDGE_LIMIT
from cliquedb.store import comparisons, counts, networks
from cliquedb.store.comparisons import Column, Readings
from cliquedb.store.connection import Connection, Store
from cliquedb.store.counts import Cuts, Window
from cliquedb.store.runs import record_run
from cliquedb.studies import measures
from cliquedb.studies.compare.lineup import Lineup
from cliquedb.studies.executor import open_executor, run_all
from cliquedb.studies.generate import choose_seed, replicate_seeds
from cliquedb.studies.measures import names
from cliquedb.studies.measures.expected import expected
from cliquedb.studies.measures.replicates import measure_replicate
from cliquedb.studies.measures.specimen import Specimen, snapshots, within
from cliquedb.studies.nulls import Draw, Null

DEFAULT_REPLICATES = 39
"""The fewest whose range holds 95% of a model's graphs."""
DEFAULT_MAX_K = 5
MAX_REPLICATES = 10_000
MOST_SNAPSHOTS = 1_000
LEAST_EDGE_LIMIT, EDGE_LIMIT_FACTOR = 2_000_000, 20


@dataclass(frozen=True)
class Plan:
    """What to compare a network with, and on what."""

    against: Sequence[str | Model] | None
    measures: Sequence[str]
    replicates: int
    seed: int
    max_edges: int | None

    @classmethod
    def checked(
        cls,
        against: str | Model | Iterable[str | Model] | None,
        measures: str | Iterable[str] | None,
        max_k: int | None,
        replicates: int | None,
        seed: int | None,
        max_edges: int | None,
    ) -> Plan:
        """Make a plan from the arguments of `Network.compare`."""
        if measures is not None and max_k is not None:
            raise ParameterError(
                "--max-k sets the default measures; give it or --measure, not both"
            )
        max_k = whole_number("max_k", DEFAULT_MAX_K if max_k is None else max_k, 2, names.MOST_K)
        replicates = DEFAULT_REPLICATES if replicates is None else replicates
        return cls(
            None if against is None else _listed(against),
            names.defaults(max_k) if measures is None else names.checked(measures),
            whole_number("replicates", replicates, 1, MAX_REPLICATES),
            choose_seed(seed),
            None if max_edges is None else EDGE_LIMIT.check(max_edges),
        )


def compare(store: Store, name: str, plan: Plan) -> int:
    """Store a comparison, and return its run."""
    with store.reading() as connection:
        record = networks.get(connection, name)
        timeline = networks.read_timeline(connection, record)
        analyzed, window = _analysis(connection, name)
    if not record.edges:
        raise ParameterError(f"{name} has no edges to compare")
    wanted = [m for m in plan.measures if record.clock is not None or not names.needs_growth(m)]
    if not wanted:
        raise ParameterError(f"{name} has no times, so it has no {plan.measures[0]}")
    size = max(record.nodes, record.edges)
    max_edges = plan.max_edges or max(EDGE_LIMIT_FACTOR * size, LEAST_EDGE_LIMIT)
    builders = Lineup(store, record, timeline, max_edges).choose(plan.against)

    cuts = snapshots(timeline, None, (None, None))
    if cuts is not None and analyzed is not None:
        cuts = analyzed
    with progress.task(f"Measuring {name}") as report:
        settings = Settings(seed=plan.seed, threads=store.threads, report=report)
        observed = measures.measure(
            Specimen(timeline, cuts and within(cuts, window), settings), wanted
        )
    nulls = {model: build() for model, build in builders.items()}
    seeds = replicate_seeds(plan.seed, plan.replicates)
    sizes = None if cuts is None else cuts.nodes.tolist()
    measure = partial(measure_replicate, max_edges=max_edges, sizes=sizes, window=window)
    found = _replicates(nulls, seeds, wanted, measure, store.threads)
    columns = [
        _column(model, null, record.nodes, observed, found[model]) for model, null in nulls.items()
    ]
    parameters = {
        "models": {model: null.description for model, null in nulls.items()},
        "measures": wanted,
        "replicates": len(seeds),
        "max_edges": max_edges,
        "fit_nodes": window,
    }
    with store.writing() as connection:
        networks.require_unchanged(connection, record)
        run_id = record_run(
            connection, record.id, "compare", parameters, record.content_hash, plan.seed
        )
        comparisons.save(connection, record.id, run_id, observed, columns, seeds)
    return run_id


def _listed(against: str | Model | Iterable[str | Model]) -> list[str | Model]:
    items: list[str | Model] = []
    for item in listed(against):
        if isinstance(item, str):
            items.append(item if ":" in item else item.lower().replace("_", "-"))
        elif isinstance(item, Model):
            items.append(item)
        else:
            raise ParameterError(f"compare against names, or models with values; got {item!r}")
    if not items:
        raise ParameterError("name at least one model to compare against")
    return items


def _analysis(connection: Connection, name: str) -> tuple[Cuts | None, Window]:
    """Return the snapshots of the analysis on show, unless they are very many, and its window."""
    if (run_id := counts.shown_run(connection, name)) is None:
        return None, (None, None)
    query = "select fit_low, fit_high from analyses where run_id = ?"
    [(low, high)] = connection.execute(query, [run_id]).fetchall()
    cuts = counts.read_cuts(connection, run_id)
    return cuts if len(cuts.nodes) <= MOST_SNAPSHOTS else None, (low, high)


def _replicates(
    nulls: Mapping[str, Null],
    seeds: Sequence[int],
    wanted: Sequence[str],
    measure: Callable[[Draw, int, Sequence[str]], Readings | None],
    threads: int | None,
) -> dict[str, list[Readings]]:
    """Measure each model's replicates: all of them, or none if any is too costly.

    The others would give a biased mean, so the first costly one ends the model's work. Which one
    that is depends on the threads, but the result does not.
    """
    costly: set[str] = set()

    def run(job: tuple[str, int]) -> Readings | None:
        model, seed = job
        if model in costly:
            return None
        if (readings := measure(nulls[model].draw, seed, own[model])) is None:
            costly.add(model)
        return readings

    own = {model: [m for m in wanted if _varies(null, m)] for model, null in nulls.items()}
    with open_executor(threads=threads) as pool:
        found = iter(run_all(pool, run, list(product(nulls, seeds)), "Measuring replicates"))
    return {
        model: [
            readings if readings and model not in costly else measures.left_out(own[model])
            for readings in islice(found, len(seeds))
        ]
        for model in nulls
    }


def _varies(null: Null, measure: str) -> bool:
    """Say whether a measure has to be taken on a model's replicates."""
    return null.grows if names.needs_growth(measure) else not null.same_graph


def _column(
    model: str, null: Null, nodes: int, observed: Readings, replicates: Sequence[Readings]
) -> Column:
    wanted, matched = list(observed.values), null.matched
    if null.same_graph:
        final = {name: r for name, r in observed.values.items() if not names.needs_growth(name)}
        shared = {n: b for n, b in observed.distributions.items() if not names.needs_growth(n)}
        replicates = [Readings(final | r.values, shared | r.distributions) for r in replicates]
        matched = frozenset(final)
    theory = {} if null.model is None else expected(null.model, nodes, wanted)
    return Column(model, null.description, matched, theory, replicates)
