"""Dates a network by a separate file of its nodes' times."""

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError
from cliquedb.readers.names import distinct, without_zeros
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part
from cliquedb.times import Ticks, merge_clocks, rescale


def apply_node_times(
    network: Part, dates: Part, options: ReadOptions
) -> tuple[NDArray[np.uint32], Ticks]:
    """Give the network's edges times if they have none. Return the dated nodes and their times."""
    assert dates.times is not None
    ticks, clock = dates.times
    own = len(network.names)
    names, nodes = distinct(np.concatenate([network.names, dates.names]))
    rows = nodes[own:][dates.pairs[:, 0]]
    dated = np.zeros(len(names), bool)
    dated[rows] = True
    _check_matches(network.names[~dated[:own]], dates.names, own)
    if network.times is not None:
        merged = merge_clocks(network.times[1], clock)
        ticks, clock = rescale(ticks, clock, merged), merged
        network.times = rescale(*network.times, merged), merged
    earliest = np.full(len(names), ticks.max(), ticks.dtype)
    np.minimum.at(earliest, rows, ticks)

    linked = np.zeros(len(names), bool)
    linked[network.pairs[network.pairs[:, 0] != network.pairs[:, 1]]] = True
    note = f"{dates.source} dates {(dated & linked).sum():,} of the {linked.sum():,} linked nodes."
    if (linked & ~dated).any():
        note += " Each of the others exists from its first edge."
    if network.times is None:
        known = dated[network.pairs]
        later = np.where(known, earliest[network.pairs], ticks.min()).max(axis=1)
        undated = ~known.any(axis=1)
        later[undated] = later.max()
        network.times = later, clock
        note += " An edge takes the time of its later dated end"
        note += f"; {undated.sum():,} rows with none come last." if undated.any() else "."
    network.notes += [note, *dates.notes]
    if unlinked := 0 if options.keep_isolated else int((dated & ~linked).sum()):
        network.notes.append(
            f"{unlinked:,} dated nodes have no edge and are left out; --keep-isolated keeps them."
        )
    if options.keep_isolated:
        network.names = names
    listed = np.flatnonzero(dated if options.keep_isolated else dated & linked).astype(np.uint32)
    return listed, earliest[listed]


def _check_matches(undated: NDArray[np.object_], listed: NDArray[np.object_], nodes: int) -> None:
    spelling = dict(zip(without_zeros(listed), listed, strict=True))
    stripped = zip(undated, without_zeros(undated), strict=True)
    near = [(name, spelling[bare]) for name, bare in stripped if bare in spelling]
    if near:
        raise InputError(
            f"{len(near):,} nodes fail to match only by leading zeros, such as {near[0][0]!r} and "
            f"{near[0][1]!r}. Pass --strip-zeros to read them as the same nodes."
        )
    if len(undated) == nodes:
        raise InputError(
            f"none of its nodes, such as {listed[0]!r}, is in the network. "
            "It should have a node in the first column, and then its time."
        )
