"""Reads cliquedb's own exports and views back exactly, with nothing worked out from the values."""

from dataclasses import replace

import numpy as np

from cliquedb.editing import only_rows, scattered, stacked
from cliquedb.errors import InputError
from cliquedb.events import Events, Origin
from cliquedb.readers.cells import typed
from cliquedb.readers.choice import Choice
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import read_table, where
from cliquedb.readers.tables import Array, Table, missing
from cliquedb.spelling import OWN_COLUMNS
from cliquedb.times import Clock


def is_own(header: list[str] | None, options: ReadOptions) -> bool:
    """Whether a header is cliquedb's, and the user has chosen no other columns."""
    names = set(header or ())
    marked = {"source", "target"} <= names and names & {"time_unit", "time_exact"}
    return bool(marked) and not any([*options.named_columns(), options.member, options.split])


def read_own(table: Table, origin: Origin, options: ReadOptions, timed: bool) -> Events:
    """Read the rows of one network with its unit of time, spells, attributes and lone nodes."""
    at = {name: position for position, name in enumerate(table.header or ())}
    time, end = (
        [at[name] for name in (f"{stem}_exact", stem) if name in at][:1]
        for stem in ("time", "end_time")
    )
    choice = Choice((at["source"], at["target"]), time=time)
    table, filtered = where(table, choice, options)
    for counter in ("event", "edge"):
        if counter in at:
            table = table.take(np.argsort(typed(table.column(at[counter], None)), kind="stable"))
    _, unit = (_only(table, at, name) for name in ("network", "time_unit"))
    choice.time, choice.end = ([c for c in part if _filled(table, c)] for part in (time, end))
    choice.end = choice.end if choice.time else []
    if choice.end:
        table = _with_instants(table, *choice.time, *choice.end)
    choice.kept = {name: at[name] for name in at if name not in OWN_COLUMNS - {"is_node"}}

    exact = not (options.ignore_case or options.strip_zeros)
    own = replace(options, where=None, exact_names=exact, time_unit=options.time_unit or unit)
    origin = replace(
        origin, options=origin.options | {"exact_names": exact}, skipped=origin.skipped | filtered
    )
    events = read_table(table, choice, origin, own, timed)
    if events.clock and unit and options.time_unit is None:
        events = replace(events, clock=Clock(events.clock.decimals, *own.unit()))
    return _with_nodes(events)


def _only(table: Table, at: dict[str, int], name: str) -> str | None:
    column = table.column(at[name], None) if name in at else np.empty(0)
    values = sorted(set(map(str, np.asarray(column)[~missing(column)])))
    if len(values) > 1:
        raise InputError(
            f"the column {name!r} has several values. Choose one, as in "
            f"""--where "{name} = '{values[0]}'"."""
        )
    return values[0] if values else None


def _filled(table: Table, at: int) -> bool:
    return not missing(table.column(at, None)).all()


def _with_instants(table: Table, time: int, end: int) -> Table:
    """Here an event without an end is an instant, and a spell that never ends has ``inf``."""

    def column(at: int, rows: int | None) -> Array:
        values = table.column(at, rows)
        if at != end:
            return values
        return np.where(missing(values), table.column(time, rows).astype(object), values)

    return replace(table, column=column)


def _with_nodes(events: Events) -> Events:
    """Take the nodes' attributes from ``source.NAME``, and their own times from marked loops."""
    attributes, of_nodes = dict(events.attributes), {}
    for name in [name.removeprefix("source.") for name in attributes if name.startswith("source.")]:
        if f"target.{name}" in attributes:
            sides = [attributes.pop(f"{side}.{name}") for side in ("source", "target")]
            if sides[0].dtype != sides[1].dtype:
                sides = [typed(stacked([side.astype(object) for side in sides]))]
            places = events.pairs.T.ravel()
            of_nodes[name] = scattered(stacked(sides), places, len(events.names))
    marks = attributes.pop("is_node_", np.zeros(len(events.pairs)))
    listed = np.ma.filled(marks, 0) == 1
    whole = replace(events, attributes=attributes, node_attributes=of_nodes)
    nodes = replace(whole, listed_nodes=events.pairs[listed, 0], listed_ticks=events.ticks[listed])
    return only_rows(nodes, ~listed, "node", keep_listed=True)
