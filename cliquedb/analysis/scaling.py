"""Counts the cliques of every snapshot of a network, and stores them for the views to fit."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from cliquedb import _core, progress
from cliquedb.analysis import schedules
from cliquedb.analysis.cliques import size_limit
from cliquedb.analysis.estimates import Sampling, estimate_snapshots
from cliquedb.analysis.graphs import exact_counting
from cliquedb.analysis.schedules import Schedule, ScheduleOptions
from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.store import counts, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.counts import Cuts, Window
from cliquedb.store.networks import Record
from cliquedb.store.runs import record_run
from cliquedb.store.timeline import Timeline


@dataclass(frozen=True)
class Plan:
    """What an analysis is to count, and to fit."""

    schedule: Schedule | None = None
    max_k: int | None = None
    window: Window = (None, None)
    sampling: Sampling | None = None

    @classmethod
    def checked(
        cls,
        max_k: int | None,
        fit_nodes: Sequence[int | None] | None,
        schedule: ScheduleOptions,
        sampling: Sampling | None = None,
    ) -> Plan:
        """Make a plan from a user's arguments."""
        chosen = Schedule.from_options(schedule)
        return cls(chosen, size_limit(max_k, 2), _window(fit_nodes), sampling)

    def cut(self, timeline: Timeline) -> Cuts:
        """Return the snapshots. A static network has one, and takes no schedule."""
        if timeline.clock is None and self.schedule is None:
            return schedules.whole(timeline)
        cuts = (self.schedule or Schedule()).cut(timeline)
        self.check_window(cuts.nodes.tolist())
        return cuts

    def check_window(self, sizes: Sequence[int]) -> None:
        """Refuse a window that holds none of the snapshots with these numbers of nodes."""
        low, high = self.window
        if not any((low or 0) <= size <= (high or size) for size in sizes):
            raise ParameterError(
                f"no snapshot is within --fit-nodes: they have {sizes[0]:,} to {sizes[-1]:,} nodes"
            )

    def check_counts_only(self, sizes: Sequence[int]) -> None:
        """Refuse what cannot be done with a table of counts at these numbers of nodes."""
        if self.schedule or self.max_k or self.sampling:
            raise ParameterError(
                "this network has only clique counts, so its snapshots and sizes are fixed. "
                "Only --fit-nodes applies to it."
            )
        self.check_window(sizes)

    def counting(self) -> dict[str, object]:
        """Return all that the counts depend on, as JSON values."""
        sampling = asdict(self.sampling) if self.sampling else {}
        return {**(self.schedule or Schedule()).describe(), "max_k": self.max_k, **sampling}


def analyze(store: Store, name: str, plan: Plan, threads: int | None = None) -> int:
    """Store an analysis and return its run. Counts that are already stored are used again."""
    with store.reading() as connection:
        record = networks.get(connection, name)
        counted_in = _earlier_counts(connection, record, plan)
        timeline = None if counted_in else networks.read_timeline(connection, record)
    save = timeline and _count(timeline, plan, threads or store.threads)
    with store.writing() as connection, progress.task("Storing counts"):
        networks.require_unchanged(connection, record)
        parameters = {"counting": plan.counting(), "fit_nodes": plan.window}
        seed = plan.sampling.seed if plan.sampling else None
        run_id = record_run(connection, record.id, "analyze", parameters, record.content_hash, seed)
        if save:
            save(connection, record.id, run_id)
        counts.save_analysis(
            connection, record.id, run_id, counted_in or run_id, plan.max_k, plan.window
        )
    return run_id


def _count(
    timeline: Timeline, plan: Plan, threads: int | None
) -> Callable[[Connection, int, int], None]:
    """Count or estimate, and return what stores the result under a network and a run."""
    cuts = plan.cut(timeline)
    job = len(timeline.node_ticks), timeline.pairs, cuts.edges.tolist(), plan.max_k
    if plan.sampling:
        estimates = estimate_snapshots(*job, plan.sampling, threads)
        return partial(counts.save_estimates, cuts=cuts, found=estimates)
    with exact_counting() as report:
        found = _core.count_snapshots(*job, threads, report)
    return partial(counts.save_counts, cuts=cuts, found=found)


def ensure_analyzed(store: Store, name: str) -> int:
    """Return the analysis that the views show, making the default one if there is none."""
    with store.reading() as connection:
        run_id = counts.shown_run(connection, name)
    return run_id or analyze(store, name, Plan())


def _earlier_counts(connection: Connection, record: Record, plan: Plan) -> int | None:
    query = """
        select run_id, runs.parameters
        from analyses inner join runs using (run_id)
        where analyses.network_id = ? and counted_in = run_id
    """
    for run_id, parameters in connection.execute(query, [record.id]).fetchall():
        if record.kind == "counts":
            plan.check_counts_only(counts.read_cuts(connection, run_id).nodes.tolist())
            return int(run_id)
        if json.loads(parameters)["counting"] == plan.counting():
            plan.check_window(counts.read_cuts(connection, run_id).nodes.tolist())
            return int(run_id)
    return None


def _window(fit_nodes: Sequence[int | None] | None) -> Window:
    if fit_nodes is None:
        return None, None
    if not isinstance(fit_nodes, tuple | list) or len(fit_nodes) != 2:
        raise ParameterError(f"fit_nodes must be a pair, LO,HI; got {fit_nodes!r}")
    low, high = fit_nodes
    low = None if low is None else whole_number("the low end of fit_nodes", low, 0, 2**62)
    high = (
        None if high is None else whole_number("the high end of fit_nodes", high, low or 1, 2**62)
    )
    return low, high
