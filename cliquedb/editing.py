"""Makes events from other events: fewer rows, fewer names, another clock, or several joined."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.errors import worded
from cliquedb.events import Attributes, Edges, Events
from cliquedb.times import Clock, Ticks, merge_clocks, rescale


def noted(events: Events, *notes: str, **skipped: int) -> Events:
    """Add sentences for the user, and counts of rows that were left out."""
    origin = events.origin
    sentences = tuple(dict.fromkeys(worded(note) for note in (*origin.notes, *notes) if note))
    counts = dict(Counter(origin.skipped) + Counter(skipped))
    return replace(events, origin=replace(origin, notes=sentences, skipped=counts))


def only_rows(
    events: Events, kept: NDArray[np.bool_], reason: str, keep_listed: bool = False
) -> Events:
    """Leave rows out for a `reason`, and with them the names that were on no other row."""
    if kept.all():
        return events
    fewer = replace(
        events,
        pairs=events.pairs[kept],
        ticks=events.ticks[kept],
        ends=None if events.ends is None else events.ends[kept],
        attributes={name: column[kept] for name, column in events.attributes.items()},
    )
    stays = np.ones(len(events.names), bool)
    stays[events.pairs] = False
    stays[fewer.pairs] = True
    stays[events.listed_nodes] |= keep_listed
    return noted(only_names(fewer, stays), **{reason: len(kept) - len(fewer.pairs)})


def only_names(events: Events, kept: NDArray[np.bool_]) -> Events:
    """Leave out names that are on no row."""
    numbers, listed = (np.cumsum(kept) - 1).astype(np.uint32), kept[events.listed_nodes]
    return replace(
        events,
        names=events.names[kept],
        pairs=numbers[events.pairs],
        listed_nodes=numbers[events.listed_nodes[listed]],
        listed_ticks=events.listed_ticks[listed],
        node_attributes={name: column[kept] for name, column in events.node_attributes.items()},
    )


def renamed(events: Events, names: Sequence[str]) -> Events:
    """Give each node a new name. Those that get the same are one, with the last value of each."""
    distinct = _core.Names()
    numbers = distinct.number_texts(names)
    merged = distinct.texts()
    return replace(
        events,
        names=merged,
        pairs=numbers[events.pairs],
        listed_nodes=numbers[events.listed_nodes],
        node_attributes={
            name: scattered(column, numbers, len(merged))
            for name, column in events.node_attributes.items()
        },
    )


def scattered(values: NDArray[Any], places: NDArray[Any], length: int) -> NDArray[Any]:
    """Return a column that has these values at these places, and is missing elsewhere."""
    column = np.ma.masked_array(np.zeros(length, values.dtype), mask=True)
    known = ~np.ma.getmaskarray(values) if np.ma.is_masked(values) else slice(None)
    column[places[known]] = values[known]
    return column


def stacked(columns: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Put columns one after another, with their gaps."""
    gaps = np.concatenate([np.ma.getmaskarray(column) for column in columns])
    return np.ma.masked_array(np.concatenate([np.asarray(column) for column in columns]), gaps)


def on_clock(events: Events, clock: Clock) -> Events:
    """Express the times on a clock that `merge_clocks` made from theirs."""
    old = events.clock or clock
    ends = events.ends
    if ends is not None:
        rescaled = rescale(np.ma.filled(ends, 0), old, clock)
        ends = np.ma.masked_array(rescaled, np.ma.getmaskarray(ends))
    return replace(
        events,
        clock=clock,
        ticks=rescale(events.ticks, old, clock),
        listed_ticks=rescale(events.listed_ticks, old, clock),
        ends=ends,
    )


def joined(parts: Sequence[Events]) -> Events:
    """Put the rows of several, which all have times or all have none, one after another."""
    if clocks := [part.clock for part in parts if part.clock]:
        clock = reduce(merge_clocks, clocks)
        parts = [on_clock(part, clock) for part in parts]
    names, rows = [len(part.names) for part in parts], [len(part.pairs) for part in parts]
    shifted = list(zip(parts, np.cumsum([0, *names[:-1]], dtype=np.uint32), strict=True))
    ends = [part.ticks if part.ends is None else part.ends for part in parts]
    whole = replace(
        parts[0],
        names=np.concatenate([part.names for part in parts]),
        pairs=np.concatenate([part.pairs + start for part, start in shifted]),
        ticks=np.concatenate([part.ticks for part in parts]),
        listed_nodes=np.concatenate([part.listed_nodes + start for part, start in shifted]),
        listed_ticks=np.concatenate([part.listed_ticks for part in parts]),
        ends=stacked(ends) if any(part.ends is not None for part in parts) else None,
        attributes=_stacked_by_name([part.attributes for part in parts], rows),
        node_attributes=_stacked_by_name([part.node_attributes for part in parts], names),
    )
    return renamed(whole, whole.names.tolist())


def _stacked_by_name(parts: list[Attributes], lengths: list[int]) -> Attributes:
    whole = {}
    for name in dict.fromkeys(name for part in parts for name in part):
        columns = [
            part[name] if name in part else np.ma.masked_array(np.zeros(length, int), mask=True)
            for part, length in zip(parts, lengths, strict=True)
        ]
        if any(column.dtype == object for column in columns):
            columns = [c if c.dtype == object else c.astype(str).astype(object) for c in columns]
        whole[name] = stacked(columns)
    return whole


def from_nth_event(events: Events, least: int) -> Events:
    """Keep each pair from its event number `least`, in either direction."""
    order, starts = by_pair(np.sort(events.pairs, axis=1), events.ticks)
    kept = np.empty(len(order), bool)
    kept[order] = np.arange(len(order)) - starts >= least - 1
    return only_rows(events, kept, "filtered")


def by_pair(pairs: Edges, ticks: Ticks) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Order rows by pair, time and place, and say where in that order each one's pair starts."""
    keys = np.ascontiguousarray(pairs).view(np.uint64).ravel()
    order = np.argsort(ticks, kind="stable")
    order = order[np.argsort(keys[order], kind="stable")]
    return order, np.searchsorted(keys[order], keys[order])
