"""The bundled sample network, and the whole study on it."""

from __future__ import annotations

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
    """Run the whole study on the sample, with few replicates.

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
    announce("analyze: counting the cliques of every snapshot")
    net = (connect() if db is None else db).analyze(sample_path(), NAME).network
    announce("describe, mechanisms: measuring its structure and how its links form")
    net.describe()
    net.mechanisms()
    announce("fit: testing which growth models could have made it")
    net.fit(seed=1)
    announce("compare: setting it beside null models")
    net.compare(["gnm", "rewired-growth", "shuffled"], max_k=4, replicates=9, seed=1)
    return net
