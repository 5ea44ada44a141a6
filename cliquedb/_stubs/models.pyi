from cliquedb.events import Edges
from cliquedb.progress import Report

REFERENCE_NODES: float

def scheduled_edges(recipe: tuple[str, list[float]], nodes: int) -> int | None: ...
def generate_edges(
    recipe: tuple[str, list[float]],
    nodes: int,
    seed: int,
    max_edges: int,
    start: tuple[int, Edges] | None = None,
    progress: Report | None = None,
) -> Edges: ...
