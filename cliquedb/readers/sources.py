"""Turns any source into events: reads its parts, joins them, and settles times and nodes."""

import os
from collections import Counter
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError
from cliquedb.events import CountTable, Events, Origin
from cliquedb.readers.files import read_file, read_node_times
from cliquedb.readers.graphs import read_graph
from cliquedb.readers.names import distinct, without_zeros
from cliquedb.readers.node_times import apply_node_times
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part, blaming
from cliquedb.readers.tables import as_table, read_table
from cliquedb.readers.units import with_unit
from cliquedb.times import Clock, Ticks, merge_clocks, rescale

_DEFAULTS = ReadOptions()


def read(
    source: object, options: ReadOptions = _DEFAULTS, *, timed: bool = True
) -> Events | CountTable:
    """Read a network.

    Parameters
    ----------
    source : object
        A path, ``"-"`` for standard input, or a list of paths; a pandas, Polars or Arrow table,
        a DuckDB relation, an array, or pairs or triples; an igraph or NetworkX graph, or a SciPy
        sparse matrix.
    options : ReadOptions, optional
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
    >>> read([("ann", "bob", 1.5), ("bob", "cy", 2)]).ticks.tolist()
    [15, 20]
    """
    own_times = timed and not options.static and not options.row_order
    parts = []
    for part in _read_parts(source, options, own_times):
        if isinstance(part, CountTable):
            return replace(part, origin=replace(part.origin, files=_files(source, options)))
        parts.append(_prepared(part, options))
    whole = _joined(parts)
    if timed and options.row_order:
        whole.times = np.arange(1, len(whole.pairs) + 1), Clock(0, *options.unit())
        whole.notes.append("Each edge's time is its place in the order of the rows, from 1.")

    listed, listed_ticks = np.empty(0, np.uint32), np.empty(0, np.int64)
    if options.node_times is not None and (timed or options.keep_isolated):
        dates = _prepared(read_node_times(os.fspath(options.node_times), options), options)
        with blaming(dates.source):
            listed, listed_ticks = apply_node_times(whole, dates, options)
    if whole.times is None or not timed:
        ticks, clock = np.zeros(len(whole.pairs), np.int64), None
        listed_ticks = np.zeros(len(listed), np.int64)
    else:
        ticks, clock = whole.times
    if options.keep_isolated or whole.keeps_isolated:
        isolated, since = _isolated(whole, ticks, listed)
        listed = np.concatenate([listed, isolated])
        listed_ticks = np.concatenate([listed_ticks, since])
        if len(isolated) and clock is not None:
            whole.notes.append(
                f"{len(isolated):,} nodes have no edge: each exists from its first loop, or else "
                "from the last time."
            )

    given = options.given()
    chosen = {} if {"source", "time"} & set(given) else whole.chosen
    if options.static or options.row_order:
        chosen = {key: value for key, value in chosen.items() if key not in ("columns", "time")}
    notes = tuple(dict.fromkeys(filter(None, whole.notes)))
    origin = Origin(
        whole.source, chosen | given, dict(+whole.skipped), notes, _files(source, options)
    )
    return Events(whole.names, whole.pairs, ticks, clock, origin, listed, listed_ticks)


def _read_parts(source: Any, options: ReadOptions, timed: bool) -> list[Part | CountTable]:
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if isinstance(paths, list | tuple) and paths and all(_is_path(path) for path in paths):
        parts = [read_file(os.fspath(path), options, timed) for path in paths]
        if len(parts) > 1 and any(isinstance(part, CountTable) for part in parts):
            raise InputError("a table of clique counts cannot be read together with other files.")
        return parts
    name = type(source).__name__
    with blaming(name):
        graph = read_graph(source, name, options, timed)
        return [graph or read_table(as_table(source), name, options, timed)]


def _files(source: Any, options: ReadOptions) -> tuple[str, ...]:
    several = isinstance(source, list | tuple) and source and _is_path(source[0])
    given = [*(source if several else [source]), options.node_times]
    return tuple(str(Path(path).resolve()) for path in given if _is_path(path) and path != "-")


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _prepared(part: Part, options: ReadOptions) -> Part:
    """Apply the options that concern each source alone."""
    if options.strip_zeros:
        part.names, merged = distinct(without_zeros(part.names))
        part.pairs = merged[part.pairs]
    if part.bipartite if options.bipartite is None else options.bipartite:
        _separate_sides(part)
    if part.times is not None:
        clock, note = with_unit(*part.times, options)
        part.times = part.times[0], clock
        part.notes.append(note)
    return part


def _separate_sides(part: Part) -> None:
    names: list[str] = []
    for side, prefix in enumerate(("source:", "target:")):
        used, part.pairs[:, side] = np.unique(part.pairs[:, side], return_inverse=True)
        part.pairs[:, side] += len(names)
        names += [prefix + name for name in part.names[used]]
    part.names = np.array(names, dtype=object)
    part.notes.append(
        "The network is bipartite: its nodes are called source:NAME and target:NAME. "
        "Pass --no-bipartite if equal names are one node."
    )


def _joined(parts: list[Part]) -> Part:
    if len(parts) == 1:
        return parts[0]
    names, nodes = distinct(np.concatenate([part.names for part in parts]))
    starts = np.cumsum([0] + [len(part.names) for part in parts])
    pairs = [nodes[start:][part.pairs] for start, part in zip(starts, parts, strict=False)]
    whole = Part(", ".join(part.source for part in parts), names, np.concatenate(pairs))
    whole.skipped = sum((part.skipped for part in parts), Counter())
    for part in parts:
        shared = [all(note in other.notes for other in parts) for note in part.notes]
        whole.notes += [
            note if common else f"{part.source}: {note}"
            for note, common in zip(part.notes, shared, strict=True)
            if note
        ]
    if all(part.chosen == parts[0].chosen for part in parts):
        whole.chosen = parts[0].chosen

    times = [part.times for part in parts if part.times is not None]
    if 0 < len(times) < len(parts):
        static = next(part.source for part in parts if part.times is None)
        raise InputError(f"{static} has no times, but other files do. Pass --static to read none.")
    if times:
        with blaming(whole.source):
            clock = reduce(merge_clocks, [own for _, own in times])
            whole.times = np.concatenate([rescale(*own, clock) for own in times]), clock
    return whole


def _isolated(
    part: Part, ticks: Ticks, listed: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], Ticks]:
    """Return the nodes that neither an edge nor a listing brings in, and the time of each."""
    loops = part.pairs[:, 0] == part.pairs[:, 1]
    present = np.zeros(len(part.names), bool)
    present[part.pairs[~loops] if loops.any() else part.pairs] = True
    present[listed] = True
    since = np.full(len(part.names), ticks.max() if len(ticks) else 0, ticks.dtype)
    np.minimum.at(since, part.pairs[loops, 0], ticks[loops])
    isolated = np.flatnonzero(~present).astype(np.uint32)
    return isolated, since[isolated]
