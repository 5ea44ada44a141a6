"""Counts the cliques of every snapshot of a network, and stores them for the views to fit."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

import numpy as np

from cliquedb import _core, progress, schedules
from cliquedb.analysis import jobs
from cliquedb.analysis.counting import size_limit
from cliquedb.analysis.estimates import Sampling, estimate_each
from cliquedb.analysis.graphs import exact_counting
from cliquedb.analysis.jobs import Saving, Where
from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.measured import Table
from cliquedb.schedules import Schedule, ScheduleOptions
from cliquedb.store import analyses, counts, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.networks import Record
from cliquedb.store.runs import Run, recording
from cliquedb.timeline import Cuts, NodeRange, Timeline

if TYPE_CHECKING:
    from cliquedb._core import CountColumns


@dataclass(frozen=True)
class Plan:
    """What an analysis is to count, and to fit."""

    schedule: Schedule | None = None
    max_k: int | None = None
    fit_nodes: NodeRange = (None, None)
    sampling: Sampling | None = None
    widths: Sequence[object] = ()
    """Of sliding windows, which are then counted in place of the snapshots."""

    @classmethod
    def checked(
        cls,
        max_k: int | None,
        fit_nodes: Sequence[int | None] | None,
        schedule: ScheduleOptions,
        sampling: Sampling | None = None,
        window: object = None,
    ) -> Plan:
        """Make a plan from a user's arguments."""
        chosen = Schedule.from_options(schedule)
        widths = (
            list(window) if isinstance(window, list | tuple) else [window] * (window is not None)
        )
        if widths:
            window_step(chosen, fit_nodes=fit_nodes)
        return cls(chosen, size_limit(max_k, 2), _node_range(fit_nodes), sampling, widths)

    def cut(self, timeline: Timeline) -> Cuts:
        """Return the snapshots. A static network has one, and takes no schedule."""
        if timeline.clock is None and self.schedule is None:
            return schedules.whole(timeline)
        return self.check((self.schedule or Schedule()).cut(timeline))

    def check(self, cuts: Cuts) -> Cuts:
        """Refuse to fit on none of these snapshots."""
        if not cuts.within(self.fit_nodes):
            raise ParameterError(
                "no snapshot is within --fit-nodes: they have "
                f"{cuts.nodes[0]:,} to {cuts.nodes[-1]:,} nodes"
            )
        return cuts

    def check_counts_only(self) -> None:
        """Refuse what cannot be done with a table of counts."""
        if self.schedule or self.max_k or self.sampling or self.widths:
            raise ParameterError(
                "this network has only clique counts, so its snapshots and sizes are fixed. "
                "Only --fit-nodes applies to it."
            )

    def counting(self) -> dict[str, object]:
        """Return all that the counts depend on, as JSON values."""
        sampling = self.sampling.describe() if self.sampling else {}
        return {**(self.schedule or Schedule()).describe(), "max_k": self.max_k, **sampling}


def analyze(store: Store, name: str, plan: Plan, where: Where | None = None) -> Run:
    """Store an analysis. Counts that are already stored, or partly made, are used again."""
    key = json.dumps([plan.counting(), _core.__version__])
    with store.reading() as connection:
        record = networks.get(connection, name)
        if record.kind == "counts":
            plan.check_counts_only()
        if counted_in := analyses.find_counts(connection, record, plan.counting()):
            plan.check(analyses.read_cuts(connection, counted_in))
        timeline = None if counted_in else networks.read_timeline(connection, record)
        saved = counts.read_unfinished(connection, record.id, key)

    def keep(state: bytes) -> None:
        with networks.writing(store, record) as connection:
            counts.save_unfinished(connection, record.id, key, state)

    where = replace(where or Where(store.threads), saving=Saving(saved, keep))
    save = timeline and _count(timeline, plan, where)
    parameters = {"counting": plan.counting(), "fit_nodes": plan.fit_nodes}
    seed = plan.sampling.seed if plan.sampling else None
    with (
        recording(store, record, "analyze", parameters, seed) as (connection, run),
        progress.task("Storing counts"),
    ):
        if save:
            save(connection, record.id, run.id)
            counts.save_unfinished(connection, record.id, key, None)
        counts.save_analysis(
            connection, record.id, run.id, counted_in or run.id, plan.max_k, plan.fit_nodes
        )
    return run


def ensure_analyzed(store: Store, name: str) -> Run:
    """Return the analysis that the views show, making the default one if there is none."""
    with store.reading() as connection:
        record, run_id = networks.get(connection, name), analyses.shown_run(connection, name)
    return Run(store, record, run_id) if run_id else analyze(store, name, Plan())


def choose_cuts(store: Store, record: Record, schedule: Schedule | None) -> Cuts:
    """Return the snapshots of a schedule, or else of the stored analysis, or else the default."""
    with networks.reading(store, record) as connection:
        if schedule is None and (run_id := analyses.shown_run(connection, record.name)):
            return analyses.read_cuts(connection, run_id)
        timeline = networks.read_timeline(connection, record)
    return Plan(schedule).cut(timeline)


def window_step(schedule: Schedule | None, **others: object) -> object:
    """Return the step of sliding windows, and refuse the options that mean nothing for them."""
    given = [name for name, value in others.items() if value]
    given += [schedule.rule] if schedule and schedule.rule != "every" else []
    if given:
        raise ParameterError(f"--{given[0].replace('_', '-')} does not go with --window")
    return schedule and schedule.value


def _count(timeline: Timeline, plan: Plan, where: Where) -> Callable[[Connection, int, int], None]:
    """Count or estimate, and return what stores the result under a network and a run.

    A verdict must not hang on the schedule, so the default snapshots are counted in the same pass.
    Estimates would each take a pass of their own, so with them it rests on the edges alone.
    """
    cuts = plan.cut(timeline)
    usual = cuts.where(np.arange(0))
    if plan.schedule not in (None, Schedule()) and timeline.clock is not None:
        usual = Schedule().cut(timeline.until(cuts.last))
    if plan.sampling:
        each = (timeline.until(cut).pairs for cut in cuts)
        how = plan.max_k, plan.sampling, where
        estimates = estimate_each(timeline.nodes, each, len(cuts), *how)
        linked = np.flatnonzero(usual.edges)
        by_default: Table = {
            "snapshot": linked,
            "k": np.full(len(linked), 2),
            "log10_count": np.log10(usual.edges[linked]),
        }
    else:
        edges = np.concatenate([cuts.edges, usual.edges])
        order = np.argsort(edges, kind="stable")
        with exact_counting() as report:
            graph = timeline.nodes, timeline.pairs, edges[order].tolist()
            found = jobs.count(*graph, plan.max_k, where, report)
        found, by_default = _split(found, order, len(cuts))

    def save(connection: Connection, network_id: int, run_id: int) -> None:
        if plan.sampling:
            counts.save_estimates(connection, network_id, run_id, cuts, estimates)
        else:
            counts.save_counts(connection, network_id, run_id, cuts, found)
        sizes = {"nodes": usual.nodes[by_default["snapshot"]]}
        counts.save_default_counts(connection, network_id, run_id, by_default | sizes)

    return save


def _split(found: CountColumns, order: np.ndarray, chosen: int) -> tuple[CountColumns, Table]:
    """Part the counts of the first `chosen` snapshots, which were sorted in among the others."""
    snapshot = order.astype(np.uint32)[found["snapshot"]]
    own = snapshot < chosen
    others: Table = {
        "snapshot": snapshot[~own] - chosen,
        "k": found["k"][~own],
        "log10_count": found["log10"][~own],
    }
    if not own.all():
        large = np.array(found["large"], dtype=object)[own[found["small"] == 0]].tolist()
        kept = {key: column[own] for key, column in found.items() if isinstance(column, np.ndarray)}
        found = cast("CountColumns", kept | {"snapshot": snapshot[own], "large": large})
    return found, others


def _node_range(fit_nodes: Sequence[int | None] | None) -> NodeRange:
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
