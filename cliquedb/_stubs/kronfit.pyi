from cliquedb.events import Edges
from cliquedb.progress import Report

def fit_initiator(
    nodes: int, edges: Edges, directed: bool, steps: int, seed: int, progress: Report | None = None
) -> tuple[list[float], int, float]: ...
