"""Turns any source into events: reads its parts, joins them, and settles times and nodes."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cliquedb.editing import from_nth_event, joined, noted
from cliquedb.errors import InputError
from cliquedb.events import CountTable, Events, Origin
from cliquedb.readers.benson import benson_files, read_benson
from cliquedb.readers.files import read_any_table, read_file
from cliquedb.readers.graphs import as_graph, read_graph
from cliquedb.readers.nodes import with_node_attributes, with_node_times
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import with_settled_names
from cliquedb.readers.streams import blaming
from cliquedb.readers.tables import as_table
from cliquedb.times import Clock


def read(source: object, options: ReadOptions, *, timed: bool) -> Events | CountTable:
    """Read a network.

    Parameters
    ----------
    source : object
        A path, ``"-"`` for standard input, or a list of paths; a pandas, Polars or Arrow table,
        a DuckDB relation, an array, or pairs or triples; an igraph or NetworkX graph, or a SciPy
        sparse matrix.
    options : ReadOptions
        What the source does not settle itself.
    timed : bool
        If false, times are neither needed nor read.

    Returns
    -------
    Events or CountTable
        The rows in the order given, or the counts if the file is a table of clique counts.

    Raises
    ------
    InputError
        If the source cannot be read, or could be read in two ways.

    Examples
    --------
    >>> read([("ann", "bob", 1.5), ("bob", "cy", 2)], ReadOptions(), timed=True).ticks.tolist()
    [15, 20]
    """
    own_times = timed and not options.static and not options.row_order
    paths = [source] if isinstance(source, str | os.PathLike) else source
    files: list[list[str]] = []
    if isinstance(paths, list | tuple) and paths and all(map(_is_path, paths)):
        for path in map(os.fspath, paths):
            together = benson_files(path)
            files += [] if together in files else [together or [path]]
        parts = [_read_files(together, options, own_times) for together in files]
    else:
        parts = [_read_object(source, options, own_times)]
    used = [
        *(path for together in files for path in together),
        options.node_times,
        options.node_attributes,
    ]
    resolved = tuple(
        str(Path(os.fspath(p)).resolve())
        for p in used
        if isinstance(p, str | os.PathLike) and p != "-"
    )
    if isinstance(parts[0], CountTable) and len(parts) == 1:
        return replace(parts[0], origin=replace(parts[0].origin, files=resolved))
    networks = [part for part in parts if isinstance(part, Events)]
    if len(networks) < len(parts):
        raise InputError("a table of clique counts cannot be read together with other files.")
    events = _finished(_joined(networks, options), options, timed)
    chosen = events.origin.options | options.given()
    return replace(events, origin=replace(events.origin, options=chosen, files=resolved))


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _read_files(files: list[str], options: ReadOptions, timed: bool) -> Events | CountTable:
    found = read_benson(files, options, timed) if files[1:] else read_file(files[0], options, timed)
    if isinstance(found, Events) and not len(found.names):
        raise InputError(f"{files[0]}: found no edges.")
    return found


def _read_object(source: Any, options: ReadOptions, timed: bool) -> Events:
    name = type(source).__name__
    with blaming(name):
        if graph := as_graph(source):
            return read_graph(graph, name, options, timed)
        return read_any_table(as_table(source), name, options, timed)


def _joined(parts: list[Events], options: ReadOptions) -> Events:
    """Make one network of the parts, each with its sides apart if it is bipartite."""
    for at, part in enumerate(parts):
        if part.origin.options.get("bipartite") if options.bipartite is None else options.bipartite:
            parts[at] = _with_sides_apart(part)
    if len(parts) == 1:
        return parts[0]
    origins = [part.origin for part in parts]
    static = [part.origin.source for part in parts if part.clock is None]
    if 0 < len(static) < len(parts):
        raise InputError(
            f"{static[0]} has no times, but other files do. Pass --static to read none."
        )
    notes = [
        note if all(note in other.notes for other in origins) else f"{origin.source}: {note}"
        for origin in origins
        for note in origin.notes
    ]
    common = {
        k: v for k, v in origins[0].options.items() if all(o.options.get(k) == v for o in origins)
    }
    skipped = sum((Counter(origin.skipped) for origin in origins), Counter())
    origin = Origin(", ".join(origin.source for origin in origins), common, dict(skipped))
    with blaming(origin.source):
        whole = noted(replace(joined(parts), origin=origin), *notes)
        return whole if common.get("exact_names") else with_settled_names(whole, options)


def _with_sides_apart(events: Events) -> Events:
    (left, sources), (right, targets) = (
        np.unique(side, return_inverse=True) for side in events.pairs.T
    )
    names = [
        *(f"source:{n}" for n in events.names[left]),
        *(f"target:{n}" for n in events.names[right]),
    ]
    both = np.concatenate([left, right])
    apart = replace(
        events,
        names=np.array(names, dtype=object),
        pairs=np.column_stack([sources, targets + len(left)]).astype(np.uint32),
        listed_nodes=events.listed_nodes[:0],
        listed_ticks=events.listed_ticks[:0],
        node_attributes={name: column[both] for name, column in events.node_attributes.items()},
    )
    return noted(
        apart,
        "The network is bipartite: its nodes are called source:NAME and target:NAME. "
        "Pass --no-bipartite if equal names are one node.",
    )


def _finished(events: Events, options: ReadOptions, timed: bool) -> Events:
    """Apply the options that concern the whole network."""
    if timed and options.row_order:
        ticks, clock = np.arange(1, len(events.pairs) + 1), Clock(0, *options.unit())
        note = "Each edge's time is its place in the order of the rows, from 1."
        events = noted(replace(events, ticks=ticks, clock=clock), note)
    if options.min_events is not None:
        events = from_nth_event(events, options.min_events)
        if not len(events.pairs):
            raise InputError(f"{events.origin.source}: no pair has {options.min_events:,} events.")
    if options.node_times is not None and (timed or options.keep_isolated):
        events = with_node_times(events, os.fspath(options.node_times), options)
    if not timed and events.clock is not None:
        zeros = np.zeros(len(events.pairs), np.int64), np.zeros(len(events.listed_nodes), np.int64)
        events = replace(events, ticks=zeros[0], listed_ticks=zeros[1], clock=None)
    if options.keep_isolated or events.origin.options.get("keep_isolated"):
        events = _with_isolated(events)
    if options.node_attributes is not None:
        events = with_node_attributes(events, options.node_attributes, options)
    return events


def _with_isolated(events: Events) -> Events:
    """List the nodes that neither an edge nor a time of their own brings in."""
    pairs, ticks = events.pairs, events.ticks
    loops = pairs[:, 0] == pairs[:, 1]
    present = np.zeros(len(events.names), bool)
    present[pairs[~loops] if loops.any() else pairs] = True
    present[events.listed_nodes] = True
    since = np.full(len(events.names), ticks.max() if len(ticks) else 0, ticks.dtype)
    np.minimum.at(since, pairs[loops, 0], ticks[loops])
    isolated = np.flatnonzero(~present).astype(np.uint32)
    if len(isolated) and events.clock is not None:
        when = "each exists from its first loop, or else from the last time"
        events = noted(events, f"{len(isolated):,} nodes have no edge: {when}.")
    return replace(
        events,
        listed_nodes=np.concatenate([events.listed_nodes, isolated]),
        listed_ticks=np.concatenate([events.listed_ticks, since[isolated]]),
    )
