"""Exact clique counts at every snapshot of a growing network, and how they scale."""

from importlib import import_module
from typing import TYPE_CHECKING

from cliquedb.errors import CliqueDBError

if TYPE_CHECKING:
    from cliquedb._core import __version__
    from cliquedb.analysis.counting import count_cliques, largest_clique
    from cliquedb.analysis.estimates import estimate_cliques
    from cliquedb.database import Database, connect
    from cliquedb.network import Network
    from cliquedb.results.analysis import Analysis
    from cliquedb.results.fit import Fit
    from cliquedb.results.study import Study
    from cliquedb.sample import demo, sample_path
    from cliquedb.snapshot import Snapshot

__all__ = [
    "Analysis",
    "CliqueDBError",
    "Database",
    "Fit",
    "Network",
    "Snapshot",
    "Study",
    "__version__",
    "connect",
    "count_cliques",
    "demo",
    "estimate_cliques",
    "largest_clique",
    "sample_path",
]

# Imported on first use, so that `cliquedb --help` does not wait for NumPy and DuckDB.
_HOMES = {
    "Analysis": "results.analysis",
    "Database": "database",
    "Fit": "results.fit",
    "Network": "network",
    "Snapshot": "snapshot",
    "Study": "results.study",
    "__version__": "_core",
    "connect": "database",
    "count_cliques": "analysis.counting",
    "demo": "sample",
    "estimate_cliques": "analysis.estimates",
    "largest_clique": "analysis.counting",
    "sample_path": "sample",
}


def __getattr__(name: str) -> object:
    if name in ("catalogue", "models", "theory"):
        return import_module(f"cliquedb.{name}")
    if name in _HOMES:
        return getattr(import_module(f"cliquedb.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'cliquedb' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
