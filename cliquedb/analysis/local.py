"""The cliques that hold each node or each edge."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.analysis.graphs import EdgeList
from cliquedb.errors import ParameterError
from cliquedb.events import Edges

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class LocalCounts:
    """A row for each node or edge, and a column for each size, zeros included."""

    labels: dict[str, list[str]]
    """The rows' names: under ``node``, or under ``source`` and ``target``."""
    sizes: range
    cells: NDArray[Any]
    """As int64 if even their sum fits, and otherwise as Python's integers."""

    def to_frame(self) -> pd.DataFrame:
        """Return the table, indexed by the names."""
        import pandas as pd

        index = pd.DataFrame(self.labels).set_index(list(self.labels)).index
        return pd.DataFrame(self.cells, index, pd.Index(self.sizes, name="k"), copy=False)


def count_per(graph: EdgeList, per: object, max_k: int | None, threads: int | None) -> LocalCounts:
    """Count the cliques of each size that hold each node, or each edge."""
    if per not in ("node", "edge"):
        raise ParameterError(f"per must be 'node' or 'edge', got {per!r}")
    per_edge = per == "edge"
    if per_edge and max_k == 1:
        raise ParameterError("max_k must be at least 2 to count per edge")
    table = count_cells(per_edge, graph.numbers, graph.pairs, max_k, threads)
    if per_edge:
        rows = np.flatnonzero((table[:, 1:2] > 0).any(axis=1))  # a loop or a repeat has none
        ends = graph.pairs[rows]
        labels = {"source": graph.named(ends[:, 0]), "target": graph.named(ends[:, 1])}
    else:
        rows = graph.present()
        labels = {"node": graph.named(rows)}
        table[:, 0] = 1
    smallest = 1 + per_edge
    kept = table if len(rows) == len(table) else table[rows]
    return LocalCounts(labels, range(smallest, table.shape[1] + 1), kept[:, smallest - 1 :])


def count_cells(
    per_edge: bool, nodes: int, pairs: Edges, max_k: int | None, threads: int | None
) -> NDArray[Any]:
    """Return those counts by number, as `LocalCounts.cells`. Column k - 1 is for each k >= 2."""
    with progress.task(f"Counting cliques per {'edge' if per_edge else 'node'}") as report:
        cells, overflows = _core.count_per(per_edge, nodes, pairs, max_k, threads, report)
    wide = overflows or cells.sum(dtype=float) >= 2**62
    table = cells.astype(object) if wide else cells
    for row, column, count in overflows:
        table[row, column] = count
    return table
