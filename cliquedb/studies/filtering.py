"""Makes a new network from those events of a stored one that meet a condition."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.checks import whole_number
from cliquedb.editing import from_nth_event, only_names, only_rows
from cliquedb.errors import ParameterError
from cliquedb.events import Events, Origin
from cliquedb.readers.cells import typed
from cliquedb.readers.conditions import is_used, matching
from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.loading import Loaded
from cliquedb.studies import load
from cliquedb.timeline import arrange
from cliquedb.times import Clock, Ticks

Columns = dict[str, Callable[[], NDArray[Any]]]


def filter_network(
    store: Store, old: str, name: str, where: str | None, min_events: int | None, overwrite: bool
) -> Loaded:
    """Store the filtered network, as `Network.filter` does."""
    networks.check_name(name)
    if not isinstance(where, str | None) or (where is None and min_events is None):
        raise ParameterError("give a condition with --where, or --min-events, or both")
    least = 1 if min_events is None else whole_number("--min-events", min_events, 1)
    with store.reading() as connection:
        record = networks.get(connection, old)
        events = networks.read_events(connection, record)
    how = {"where": where, "min_events": min_events, "filtered_hash": record.content_hash}
    events = replace(events, origin=Origin(f"a part of {old}", how))
    if where is not None:
        events = only_rows(events, _meeting(events, where), "filtered")
    if least > 1:
        events = from_nth_event(events, least)
    if not len(events.pairs):
        raise ParameterError(f"no event of {old} passes the filter, so nothing was stored.")
    events = only_names(events, np.bincount(events.pairs.ravel(), minlength=len(events.names)) > 0)
    return load.save(store, name, arrange(events, store.threads), overwrite, run_kind="filter")


def _meeting(events: Events, where: str) -> NDArray[np.bool_]:
    """Mark the events that meet the condition. A node's attribute must meet it at both ends."""
    columns = _columns(events)
    bare = [name for name in events.node_attributes if name not in columns]
    sides = ("source", "target") if any(is_used(name, where) for name in bare) else ("source",)
    kept = np.ones(len(events.pairs), bool)
    for side in sides:
        known = columns | {name: columns[f"{side}_{name}"] for name in bare}
        try:
            kept &= matching(where, known, len(kept))
        except ParameterError:
            if "timestamp" not in known:
                raise
            # A time is a number, unless the condition treats it as a date.
            dates = {name: known[f"{name}stamp"] for name in ("time", "end_time") if name in known}
            kept &= matching(where, known | dates, len(kept))
    return kept


def _columns(events: Events) -> Columns:
    def of_ends(values: NDArray[Any], side: int) -> NDArray[Any]:
        return typed(values, dates=True)[events.pairs[:, side]]

    columns: Columns = {}
    for side, end in enumerate(("source", "target")):
        columns[end] = partial(of_ends, events.names, side)
        for name, values in events.node_attributes.items():
            columns[f"{end}_{name}"] = partial(of_ends, values, side)
    for name, ticks in (("time", events.ticks), ("end_time", events.ends)):
        if events.clock and ticks is not None:
            columns[name] = partial(_numbers, ticks, events.clock)
            if events.clock.dated:
                columns[f"{name}stamp"] = partial(_dates, ticks, events.clock)
    return columns | {name: partial(typed, v, True) for name, v in events.attributes.items()}


def _numbers(ticks: Ticks, clock: Clock) -> NDArray[Any]:
    exact = ticks.dtype != object and not clock.decimals
    return ticks if exact else (ticks / 10**clock.decimals).astype(float)


def _dates(ticks: Ticks, clock: Clock) -> NDArray[Any]:
    nanoseconds = np.ma.filled(ticks, 0).astype(object) * clock.unit_nanoseconds
    micro = np.clip(nanoseconds // 10 ** (clock.decimals + 3), -(2**62), 2**62).astype(np.int64)
    return np.ma.masked_array(micro.view("M8[us]"), np.ma.getmaskarray(ticks))
