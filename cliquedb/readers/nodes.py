"""Adds what a separate table says about a network's nodes: their times, or their attributes."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cliquedb.editing import noted, on_clock, scattered
from cliquedb.errors import InputError
from cliquedb.events import Events
from cliquedb.readers.cells import typed
from cliquedb.readers.choice import Choice
from cliquedb.readers.files import open_table
from cliquedb.readers.names import distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import read_table
from cliquedb.readers.streams import blaming
from cliquedb.readers.tables import Table, as_table
from cliquedb.readers.timing import find_time, time_kind
from cliquedb.spelling import attribute_name, plain_integer, respelled
from cliquedb.times import merge_clocks

Names = NDArray[np.object_]


def with_node_times(events: Events, path: str, options: ReadOptions) -> Events:
    """List each dated node from its earliest time, and give the edges times if they have none."""
    with blaming(path):
        dates = _read_dates(path, options)
        names, nodes = _matched(events.names, dates.names, options)
        clock = merge_clocks(events.clock or dates.clock, dates.clock)  # type: ignore[arg-type]
    dates, rows = on_clock(dates, clock), nodes[dates.pairs[:, 0]]
    dated, linked = np.zeros((2, len(names)), bool)
    dated[rows] = True
    linked[events.pairs[events.pairs[:, 0] != events.pairs[:, 1]]] = True
    earliest = np.full(len(names), dates.ticks.max(), dates.ticks.dtype)
    np.minimum.at(earliest, rows, dates.ticks)

    note = (
        f"{Path(path).name} dates {(dated & linked).sum():,} of the {linked.sum():,} linked nodes."
    )
    if (linked & ~dated).any():
        note += " Each of the others exists from its first edge."
    if events.clock is None:
        known = dated[events.pairs]
        later = np.where(known, earliest[events.pairs], dates.ticks.min()).max(axis=1)
        undated = ~known.any(axis=1)
        later[undated] = later.max()
        events = replace(events, ticks=later, clock=clock)
        note += " An edge takes the time of its later dated end"
        note += f"; {undated.sum():,} rows with none come last." if undated.any() else "."
    events = noted(on_clock(events, clock), note, *dates.origin.notes)
    if options.keep_isolated:
        own = np.arange(len(events.names))
        wider = {key: scattered(v, own, len(names)) for key, v in events.node_attributes.items()}
        events = replace(events, names=names, node_attributes=wider)
    elif unlinked := int((dated & ~linked).sum()):
        advice = "--keep-isolated keeps them"
        events = noted(events, f"{unlinked:,} dated nodes have no edge and are left out; {advice}.")
    listed = np.flatnonzero(dated if options.keep_isolated else dated & linked).astype(np.uint32)
    return replace(events, listed_nodes=listed, listed_ticks=earliest[listed])


def _read_dates(path: str, options: ReadOptions) -> Events:
    """Read a file of nodes and their times, as loops."""
    options = ReadOptions(
        time_format=options.time_format,
        time_unit=options.time_unit,
        encoding=options.encoding,
        skip_bad_rows=options.skip_bad_rows,
        exact_names=True,
    )
    table, origin = open_table(path, options)
    columns, choice = table.values(options.time_format), Choice((0, 0))
    find_time(table, columns, choice, options, False)
    if not choice.time and table.width != 2:
        raise InputError("expected a node in the first column, and its time in one other.")
    choice.time, choice.end = choice.time or [1], []
    choice.time_kind = time_kind(table, choice.time, columns, options)
    return read_table(table, choice, origin, options, True)


def with_node_attributes(events: Events, source: object, options: ReadOptions) -> Events:
    """Store each column of a table whose first column names the nodes."""
    is_path = isinstance(source, str | os.PathLike)
    label = str(source) if is_path else type(source).__name__
    with blaming(label):
        table = _attribute_table(label, events, options) if is_path else as_table(source)
        if table.width < 2:
            raise InputError("expected a node in the first column, and its attributes in others.")
        key = _key_column(table, events)
        _, nodes = _matched(events.names, np.asarray(table.column(key, None)), options)
        known = nodes < len(events.names)
        attributes = dict(events.node_attributes)
        for at in sorted(set(range(table.width)) - {key}):
            values = typed(table.column(at, None))[known]
            column = scattered(values, nodes[known], len(events.names))
            if (differs := np.ma.filled(column[nodes[known]] != values, False)).any():
                name = events.names[nodes[known][differs.argmax()]]
                raise InputError(f"the node {name!r} has two values of {table.name(at)!r}.")
            attributes[attribute_name(table.name(at), of_nodes=True)] = column
    described = f"{len(np.unique(nodes[known])):,} of the {len(events.names):,} nodes"
    note = f"{Path(label).name} gives {', '.join(attributes)} for {described}."
    return noted(replace(events, node_attributes=attributes), note)


def _attribute_table(path: str, events: Events, options: ReadOptions) -> Table:
    """Open the file. Its first row is a header unless it starts with one of the nodes."""
    plain = ReadOptions(encoding=options.encoding, header=False)
    table, _ = open_table(path, plain)
    headless = table.separator is not None and table.texts(0, 1)[0] in events.names
    return table if headless else open_table(path, replace(plain, header=True))[0]


def _key_column(table: Table, events: Events) -> int:
    """Return the first column, unless it is a row number, or a DataFrame's index has the nodes."""
    nodes = set(events.names.tolist())
    start = int(table.header is not None and table.header[0] == "" and table.width > 2)
    holding = (
        at for at in (start, *range(table.width)) if not nodes.isdisjoint(table.texts(at, None))
    )
    return next(holding, 0) if start or table.separator is None else 0


def _matched(own: Names, listed: Names, options: ReadOptions) -> tuple[Names, NDArray[np.uint32]]:
    """Return the network's names followed by any others, and the place of each listed one."""
    texts, places = distinct(listed)
    spelled = texts.tolist()
    if not options.exact_names:
        both = respelled([*own.tolist(), *spelled], options.strip_zeros, options.ignore_case)
        spelled = both[len(own) :]
    names, nodes = distinct([*own.tolist(), *spelled])
    unmatched = np.setdiff1d(np.arange(len(own)), nodes[len(own) :])
    spelling = {plain_integer(name): name for name in names[len(own) :]}
    near = [
        (name, spelling[bare])
        for name in own[unmatched]
        if (bare := plain_integer(name)) in spelling
    ]
    if near:
        raise InputError(
            f"{len(near):,} nodes fail to match only by leading zeros, such as {near[0][0]!r} and "
            f"{near[0][1]!r}. Pass --strip-zeros to read them as the same nodes."
        )
    if len(unmatched) == len(own):
        raise InputError(
            f"none of its nodes, such as {spelled[:1]}, is in the network. "
            "It should have a node in the first column."
        )
    return names, nodes[len(own) :][places]
