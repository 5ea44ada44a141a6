"""Where a network is cut into snapshots."""

import calendar
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import count, islice
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from cliquedb import defaults, times
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import newest_nodes
from cliquedb.timeline import Cuts, Timeline
from cliquedb.times import Clock, Ticks

FIRST_TARGET = 10
MAX_SNAPSHOTS = 2_000_000


class ScheduleOptions(TypedDict, total=False):
    """The keyword arguments that choose a `Schedule`."""

    growth: float | None
    every: str | float | timedelta | None
    every_edge: bool
    at_nodes: Iterable[int] | None
    at_edges: Iterable[int] | None
    at_times: Iterable[object] | None


@dataclass(frozen=True)
class Schedule:
    """A rule for cutting a network: one of the keys of `ScheduleOptions`, and its value."""

    rule: str = "growth"
    value: Any = defaults.GROWTH

    @classmethod
    def from_options(cls, options: ScheduleOptions) -> Schedule | None:
        """Return the schedule that the options choose, or None if they choose none."""
        if unknown := options.keys() - ScheduleOptions.__annotations__.keys():
            raise ParameterError(f"there is no option {min(unknown)!r}")
        given: dict[str, Any] = {
            k: v for k, v in options.items() if v is not None and v is not False
        }
        if len(given) > 1:
            flags = " and ".join(f"--{rule.replace('_', '-')}" for rule in given)
            raise ParameterError(f"give one snapshot schedule, not {flags}")
        for rule, value in given.items():
            if rule.startswith("at_"):
                many = isinstance(value, Iterable) and not isinstance(value, str)
                if not (value := list(value) if many else [value]):
                    raise ParameterError(f"{rule} is empty")
            return cls(rule, value)
        return None

    def describe(self) -> dict[str, object]:
        """Return the schedule as JSON values."""
        if isinstance(self.value, list):
            return {self.rule: [times.time_text(value) for value in self.value]}
        return {self.rule: self.value if self.value is True else str(self.value)}

    def cut(self, timeline: Timeline) -> Cuts:
        """Return the snapshots, in order and without repeats."""
        if self.rule == "every_edge":
            _check_size(len(timeline.pairs))
            edges = np.arange(1, len(timeline.pairs) + 1)
            return _by_edges(timeline, edges) if len(edges) else whole(timeline)
        if self.rule == "at_edges":
            return _by_edges(timeline, _sizes("edges", self.value, len(timeline.pairs)))
        clock = require_times(timeline.clock)
        if self.rule == "at_nodes":
            nodes = _sizes("nodes", self.value, timeline.nodes)
            return _by_time(timeline, timeline.node_ticks[nodes - 1].tolist())
        if self.rule == "at_times":
            first = min(timeline.node_ticks[:1].tolist(), default=None)
            moments = (clock.moment_ticks(at, first) for at in self.value)
            return _by_time(timeline, map(math.floor, moments))
        if self.rule == "every":
            return _by_time_to_end(timeline, _period_ends(timeline, clock, self.value))
        targets = _targets(self.value, timeline.nodes)
        return _by_time_to_end(timeline, (int(timeline.node_ticks[n - 1]) for n in targets))


def require_times(clock: Clock | None) -> Clock:
    """Refuse a static network."""
    if clock is None:
        raise ParameterError(
            "this network has no times, so it has no snapshots. Name a time column with --columns "
            "SOURCE,TARGET,TIME, or give --row-order or --node-times. To count its cliques as "
            "they stand, use `cliquedb count`."
        )
    return clock


def whole(timeline: Timeline) -> Cuts:
    """Return the one snapshot that is the whole network."""
    return _by_time_to_end(timeline, [])


def at_sizes(timeline: Timeline, sizes: Sequence[int] | None) -> Cuts:
    """Cut at those of these numbers of nodes that it reaches and at its end, or else as usual."""
    if sizes is None:
        return Schedule().cut(timeline)
    reached = (int(timeline.node_ticks[n - 1]) for n in sizes if 0 < n < timeline.nodes)
    return _by_time_to_end(timeline, reached)


def _targets(growth: object, nodes: int) -> Iterator[int]:
    # A fraction, so that 1.1 times 10 is 11 and not a little more.
    valid = isinstance(growth, int | float) and 1 < growth < math.inf
    if not valid:
        raise ParameterError(f"--growth must be a number above 1, got {growth!r}")
    factor, target = Fraction(str(growth)), FIRST_TARGET
    while target <= nodes:
        yield target
        target = math.ceil(target * factor)


def _period_ends(timeline: Timeline, clock: Clock, span: object) -> Iterator[int]:
    """Yield the end of each period, counted from the first arrival, in which anything arrives."""
    step = clock.span_ticks(span)
    moments = np.unique(np.concatenate([timeline.node_ticks, timeline.edge_ticks]))
    if not len(moments):
        return
    start, last = int(moments[0]), int(moments[-1])
    if clock.dated and (months := times.calendar_months(span)):
        yield from _month_ends(clock, start, last, months)
        return
    upcoming = start
    while (end := start + math.floor(max(math.ceil((upcoming - start) / step), 1) * step)) < last:
        yield end
        upcoming = int(moments[np.searchsorted(moments, end, side="right")])


def _month_ends(clock: Clock, start: int, last: int, months: int) -> Iterator[int]:
    try:
        first = datetime.fromisoformat(clock.format(start))
    except ValueError:
        raise ParameterError("these times are outside the calendar. Check --time-unit.") from None
    for passed in count(months, months):
        year, month = divmod(first.year * 12 + first.month - 1 + passed, 12)
        if year > datetime.max.year:
            return
        day = min(first.day, calendar.monthrange(year, month + 1)[1])
        end = math.floor(clock.to_ticks(first.replace(year, month + 1, day)))
        if end >= last:
            return
        yield end


def _sizes(what: str, given: Sequence[object], total: int) -> NDArray[np.int64]:
    sizes = sorted({whole_number(f"a number of {what}", size, 1, 2**63) for size in given})
    if sizes[-1] > total:
        raise ParameterError(f"the network has {total:,} {what}, and never reaches {sizes[-1]:,}")
    return np.array(sizes)


def _check_size(snapshots: int) -> None:
    if snapshots > MAX_SNAPSHOTS:
        raise LimitError(
            f"that schedule has more than {MAX_SNAPSHOTS:,} snapshots, the most that one analysis "
            "holds. Choose a coarser one, such as --growth 1.001."
        )


def _by_time(timeline: Timeline, moments: Iterable[int]) -> Cuts:
    ordered = sorted(set(moments))
    widest = max(-ordered[0], ordered[-1])
    if widest >= 10**38:
        raise ParameterError("a time may have at most 38 digits")
    ticks = np.array(ordered, dtype=np.int64 if widest < 2**63 else object)
    return Cuts(_until(timeline.node_ticks, ticks), _until(timeline.edge_ticks, ticks), ticks)


def _by_time_to_end(timeline: Timeline, moments: Iterable[int]) -> Cuts:
    """Cut at these times and at the end, leaving out the snapshots that add nothing."""
    chosen = {*islice(moments, MAX_SNAPSHOTS + 1), timeline.end.ticks or 0}
    _check_size(len(chosen))
    cuts = _by_time(timeline, chosen)
    return cuts.where(np.diff(cuts.nodes + cuts.edges, prepend=-1) > 0)


def _by_edges(timeline: Timeline, edges: NDArray[np.int64]) -> Cuts:
    ticks = timeline.edge_ticks[edges - 1]
    pairs = timeline.pairs[: edges[-1]]
    linked = newest_nodes(pairs)[edges - 1] + 1
    # Nodes that arrive without an edge come at the end of their timestamp.
    unlinked = np.where(
        _until(timeline.edge_ticks, ticks) == edges,
        _until(timeline.node_ticks, ticks),
        np.searchsorted(timeline.node_ticks, ticks, side="left"),
    )
    return Cuts(np.maximum(linked, unlinked), edges, ticks)


def _until(arrivals: Ticks, moments: Ticks) -> NDArray[np.int64]:
    return np.searchsorted(arrivals, moments, side="right").astype(np.int64)
