"""The summary of a Kronecker fit."""

from cliquedb.present.document import Document, Heading, Note
from cliquedb.studies.kronecker import Initiator


def summary(fit: Initiator) -> Document:
    """Return the initiator, and what it makes."""
    kind, links = ("directed", "arcs") if fit.directed else ("undirected", "edges")
    return [
        Heading(f"{fit.network}: {kind} Kronecker initiator {fit.matrix_text}"),
        f"At {fit.levels} levels it makes {fit.size:,} nodes and about {fit.expected_edges:,.0f} "
        f"{links}; the network has {fit.nodes:,} and {fit.edges:,}.",
        Note(
            f"Log-likelihood {fit.log_likelihood:,.0f} (seed {fit.seed}). "
            "It cannot be compared with clique scores."
        ),
    ]
