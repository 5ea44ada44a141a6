"""The bundled sample network."""

from pathlib import Path

from cliquedb.database import Database, connect
from cliquedb.network import Analysis

NAME = "synthetic-sample"


def sample_path() -> Path:
    """Return the path of a small synthetic edge list with times, grown by the LPAM model."""
    return Path(__file__).parent / "data" / f"{NAME}.txt"


def demo(db: Database | None = None) -> Analysis:
    """Load and analyze the sample, in `db` or else in memory."""
    return (db or connect()).analyze(sample_path(), NAME)
