from cliquedb.events import Edges
from cliquedb.progress import Report

def rewire(
    nodes: int, edges: Edges, ends: list[int], rounds: int, seed: int, progress: Report | None
) -> Edges: ...
