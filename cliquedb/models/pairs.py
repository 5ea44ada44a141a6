"""Checks on edges that come from a user's code."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from cliquedb.errors import InputError
from cliquedb.events import Edges
from cliquedb.models.base import too_large

# A handful of edges between old nodes may be sorted by chance.
_CHANCE_SETBACKS = 2


def simple_edges(given: Any, nodes: int, max_edges: int, what: str) -> Edges:
    """Return pairs of node numbers in the order given, without loops or repeats.

    `what` names the pairs in messages.
    """
    expected = f"{what} must be pairs of whole numbers from 0 to {nodes - 1}"
    if not isinstance(given, Iterable):
        raise InputError(f"{expected}, not {type(given).__name__}")
    rows = given if hasattr(given, "__array__") else list(islice(given, max_edges + 1))
    try:
        pairs = np.asarray(rows)
    except ValueError:
        raise InputError(f"{expected}, but their lengths differ") from None
    if pairs.shape[:1] == (0,):
        return np.empty((0, 2), np.uint32)
    if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
        raise InputError(f"{expected}, not {pairs.dtype.name} values of shape {pairs.shape}")
    if len(pairs) > max_edges:
        raise too_large(f"{what} pass the limit of {max_edges:,}")

    sources, targets = pairs.T
    low, high = np.minimum(sources, targets), np.maximum(sources, targets)
    if (outside := (low < 0) | (high >= nodes)).any():
        raise InputError(f"{expected}, but one is {pairs[outside.argmax()].tolist()}")
    _, first = np.unique(low.astype(np.uint64) << 32 | high.astype(np.uint64), return_index=True)
    first.sort()
    is_edge = low != high
    kept = first.compress(is_edge.take(first))
    return np.ascontiguousarray(pairs.take(kept, axis=0), np.uint32)


def require_arrival_order(edges: Edges, what: str) -> None:
    """Refuse edges that are listed node by node, as a graph library keeps them."""
    older, newer = edges.min(axis=1), edges.max(axis=1)
    if (older[1:] >= older[:-1]).all() and (newer[1:] < newer[:-1]).sum() > _CHANCE_SETBACKS:
        raise InputError(
            f"{what} are sorted by their older end, as NetworkX's .edges() gives them, and not in "
            "order of arrival. If each node brings its own edges, return sorted(edges, key=max)."
        )
