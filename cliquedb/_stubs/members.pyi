import numpy as np
from numpy.typing import NDArray

from cliquedb.events import Edges
from cliquedb.progress import Report

def maximal_cliques(
    nodes: int,
    edges: Edges,
    moments: NDArray[np.uint32],
    wanted: tuple[int, int, int | None],  # how many, their least size, and the most steps
    progress: Report | None,
) -> list[NDArray[np.uint32]]: ...  # sizes, births, and the members end to end
def find_jumps(
    nodes: int,
    edges: Edges,
    top: int,
    max_k: int | None,
    threads: int | None,
    progress: Report | None,
) -> list[tuple[int, list[tuple[int, int]]]]: ...
