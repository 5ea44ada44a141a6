"""The bundled sample network, and the whole study on it."""

from collections.abc import Callable
from pathlib import Path

from cliquedb.database import Database, connect
from cliquedb.network import Network

NAME = "synthetic-sample"

TRUTH = "LPAM with p = 0.45 and r = 0.8"
"""What grew the sample."""


def sample_path() -> Path:
    """Return the path of a small synthetic edge list with times, grown by the LPAM model."""
    return Path(__file__).parent / "data" / f"{NAME}.txt"


def demo(
    db: Database | None = None, announce: Callable[[str], object] = lambda step: None
) -> Network:
    """Run the whole study on the sample.

    Parameters
    ----------
    db : Database, optional
        Where to store it. By default, in memory.
    announce : function, optional
        Is told of each step as it starts.

    Returns
    -------
    Network
        With all its results, ready for `Network.report`.
    """
    db = connect() if db is None else db
    db.load(sample_path(), NAME)
    db.study(NAME, seed=1, announce=announce)
    return db[NAME]
