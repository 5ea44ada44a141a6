from cliquedb.events import Edges
from cliquedb.progress import Report
from cliquedb.studies.fit.problem import Problem

# The fields of `cliquedb.store.fits.Outcome`.
_Row = tuple[int, int, int, float, float, float, float, float, list[list[float]] | None]
# A bound, a limit on steps, and whether to return the counts.
_Limits = tuple[float, int, bool]

def score_models(
    problem: Problem,
    jobs: list[tuple[tuple[str, list[float]], int]],
    limits: _Limits,
    progress: Report | None,
) -> list[_Row]: ...
def score_edges(
    problem: Problem, edges: Edges, limits: _Limits, progress: Report | None
) -> list[_Row]: ...
def scores_among(profiles: list[list[list[float]]], score: str) -> list[list[float]]: ...
