from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from cliquedb.events import Edges
from cliquedb.progress import Report

class CountColumns(TypedDict):
    snapshot: NDArray[np.uint32]
    k: NDArray[np.uint32]
    nearest: NDArray[np.float64]
    log10: NDArray[np.float64]
    small: NDArray[np.uint64]  # 0 where the count is the next one in `large`
    large: list[str]

class WindowColumns(CountColumns):
    nodes: NDArray[np.uint32]  # one entry for each window
    edges: NDArray[np.uint32]

def instruction_sets() -> list[str]: ...
def count_nodes(nodes: int, edges: Edges, listed: NDArray[np.uint32]) -> int: ...
def count_windows(
    nodes: int,
    pairs: Edges,
    first: NDArray[np.uint32],
    last: NDArray[np.uint32],
    windows: int,
    max_k: int | None,
    threads: int | None,
    progress: Report | None,
) -> WindowColumns: ...
def count_per(
    per_edge: bool,
    nodes: int,
    edges: Edges,
    max_k: int | None,
    threads: int | None,
    progress: Report | None,
) -> tuple[NDArray[np.int64], list[tuple[int, int, int]]]: ...
def largest_clique(
    nodes: int, edges: Edges, threads: int | None, progress: Report | None
) -> list[int]: ...

class Arranger:
    def __init__(
        self, nodes: int, listed_nodes: NDArray[np.uint32], listed_times: NDArray[np.int64]
    ) -> None: ...
    def gather(
        self, first: int, pairs: Edges, times: NDArray[np.int64], span: tuple[int, int]
    ) -> None: ...
    def first_contacts(
        self, threads: int | None
    ) -> tuple[Edges, NDArray[np.int64], NDArray[np.uint32]]: ...
    def finish(self) -> tuple[NDArray[np.uint32], NDArray[np.int64]]: ...
