from typing import Any

from cliquedb.events import Edges
from cliquedb.progress import Report
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.work import Limits

LINK_SUMMARIES: list[str]

# Each result has the fields of `cliquedb.store.fits.Outcome`, with `links` for its summaries.
def score_models(
    problem: Problem,
    jobs: list[tuple[tuple[str, list[float]], int]],
    limits: Limits,
    progress: Report | None,
) -> list[dict[str, Any]]: ...
def score_edges(
    problem: Problem, edges: Edges, limits: Limits, progress: Report | None
) -> list[dict[str, Any]]: ...
def summarise_links(edges: Edges, batches: Edges) -> list[float]: ...
def scores_among(profiles: list[list[list[float]]], score: str) -> list[list[float]]: ...
