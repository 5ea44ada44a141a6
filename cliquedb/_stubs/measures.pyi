import numpy as np
from numpy.typing import NDArray

from cliquedb.events import Edges
from cliquedb.progress import Report

_Run = tuple[int | None, Report | None]  # threads, progress

def component_sizes(nodes: int, edges: Edges, strong: bool) -> NDArray[np.uint32]: ...
def node_triangles(nodes: int, edges: Edges, run: _Run, /) -> NDArray[np.uint64]: ...
def distance_histograms(
    nodes: int,
    edges: Edges,
    directed: bool,
    wanted: tuple[bool | None, bool],
    seed: int,
    run: _Run,
    /,
) -> tuple[list[int], list[list[int]], float, list[int]]: ...
def shortest_path(
    nodes: int, edges: Edges, directed: bool, ends: tuple[int, int]
) -> list[int] | None: ...
def expansion_bounds(
    nodes: int, edges: Edges, run: _Run, /
) -> tuple[int, float | None, float] | None: ...
def fit_power_law(bins: list[tuple[int, int]]) -> tuple[float, int, int, float] | None: ...
def attachment_ratios(
    nodes: int, edges: Edges, run: _Run, /
) -> tuple[NDArray[np.uint32], NDArray[np.float64]]: ...
def closing_edges(nodes: int, edges: Edges) -> NDArray[np.uint32]: ...
def mean_reach(nodes: int, edges: Edges, closing: NDArray[np.uint32], run: _Run, /) -> float: ...
def link_distances(
    nodes: int,
    edges: Edges,
    closing: NDArray[np.uint32],
    sizes: list[list[int]],  # for each stratum: closing edges, links to measure, random pairs
    seed: int,
    run: _Run,
    /,
) -> list[NDArray[np.uint32]]: ...
def student_t(degrees: int) -> float: ...
