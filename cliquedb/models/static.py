"""The classic static reference models."""

import math
from dataclasses import dataclass

from cliquedb.models.base import BuiltIn
from cliquedb.models.parameters import EDGE_LIMIT, NODES, P, Parameter


@dataclass(frozen=True)
class GNP(BuiltIn):
    """The Erdős-Rényi graph G(n,p): each pair is an edge independently.

    Parameters
    ----------
    p : float
        The probability of each edge. The mean degree is p (nodes - 1).
    """

    p: float

    name = "gnp"
    parameters = (P,)

    def expected_edges(self, nodes: int) -> float:
        return self.p * math.comb(nodes, 2)


@dataclass(frozen=True)
class GNM(BuiltIn):
    """The Erdős-Rényi graph G(n,m): uniform among the graphs with m edges.

    Parameters
    ----------
    m : int
        The number of edges, at most nodes (nodes - 1) / 2.
    """

    m: int

    name = "gnm"
    parameters = (Parameter("m", 0, EDGE_LIMIT.high, whole=True),)

    def expected_edges(self, nodes: int) -> float:
        return min(self.m, math.comb(nodes, 2))


@dataclass(frozen=True)
class WattsStrogatz(BuiltIn):
    """A ring lattice with some ends of edges moved at random, as in igraph.

    Parameters
    ----------
    neighbours : int
        A node's neighbours on each side (igraph's ``nei``): half the mean degree.
    p : float
        The probability that each end of each edge moves. An edge is left whole with probability
        (1 - p)**2; NetworkX and the original model move one end only.

    References
    ----------
    .. [1] Watts and Strogatz, Nature 393, 440 (1998).
    """

    neighbours: int
    p: float

    name = "watts-strogatz"
    parameters = (Parameter("neighbours", 1, NODES.high, whole=True, search_high=50), P)

    def expected_edges(self, nodes: int) -> float:
        return min(self.neighbours * nodes, math.comb(nodes, 2))
