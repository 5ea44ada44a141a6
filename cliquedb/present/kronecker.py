"""The summary of a Kronecker fit."""

from collections.abc import Mapping
from typing import Any

from rich.console import Group, RenderableType

from cliquedb.present.terminal import line


def summary(fit: Mapping[str, Any]) -> RenderableType:
    """Return the initiator and what it makes, from a row of `kronecker_fits`."""
    kind, links = ("directed", "arcs") if fit["directed"] else ("undirected", "edges")
    initiator = "[{a:.3f} {b:.3f}; {c:.3f} {d:.3f}]".format_map(fit)
    return Group(
        line(f"{fit['network']}: {kind} Kronecker initiator {initiator}", "bold"),
        line(
            f"At {fit['levels']} levels it makes {fit['size']:,} nodes and about "
            f"{fit['expected_edges']:,.0f} {links}; the network has {fit['nodes']:,} and "
            f"{fit['edges']:,}."
        ),
        line(
            f"Log-likelihood {fit['log_likelihood']:,.0f} (seed {fit['seed']}). "
            "It cannot be compared with clique scores.",
            "dim",
        ),
    )
