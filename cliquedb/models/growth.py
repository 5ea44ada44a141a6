"""The built-in growth models. Each starts from one node, unless it is given a start."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from cliquedb.errors import ParameterError
from cliquedb.events import Edges
from cliquedb.models.base import MAX_EDGES, BuiltIn, Start
from cliquedb.models.pairs import simple_edges
from cliquedb.models.parameters import EDGE_LIMIT, NODES, P, Parameter

_SPREADS = ("equal", "proportional")
_TERMS_SUMMED = 100_000


@dataclass(frozen=True)
class GrowthModel(BuiltIn):
    """A model that the core grows a step at a time, from one node or from a given graph."""

    grows = True

    def extend(self, start: Any, nodes: int, seed: int, *, max_edges: int = MAX_EDGES) -> Edges:
        """Grow a given graph until it has `nodes`.

        Parameters
        ----------
        start : array_like
            Pairs of node numbers, numbered by arrival. The graph has every node up to the highest.
        nodes, seed, max_edges
            As for `edges`.

        Returns
        -------
        numpy.ndarray
            The edges of `start`, without loops or repeats, and then the new ones.
        """
        nodes, max_edges = NODES.check(nodes), EDGE_LIMIT.check(max_edges)
        edges = simple_edges(start, nodes, max_edges, "the starting edges")
        graph = Start(int(edges.max(initial=0)) + 1, edges)
        return self.edges(nodes, seed, max_edges=max_edges, start=graph)


@dataclass(frozen=True)
class Copying(GrowthModel):
    """A new node links to a uniform target, and to each of the target's neighbours by chance.

    Parameters
    ----------
    p : float
        The probability of each link to a neighbour. Above 1/2 the network densifies.

    References
    ----------
    .. [1] Lambiotte, Krapivsky, Bhat and Redner, Phys. Rev. Lett. 117, 218301 (2016).
    """

    p: float

    name = "copying"
    parameters = (P,)

    def expected_edges(self, nodes: int) -> float:
        # The paper's equation 2 solves to N (prod(1 + e/j) - 1) / e, for e = 2p - 1 and j = 2..N.
        excess = 2 * self.p - 1
        summed = min(nodes, _TERMS_SUMMED)
        inverses = 1 / np.arange(2, summed + 1)
        # The remaining terms are an integral, to about ten digits.
        low, high = summed + 0.5, nodes + 0.5
        tail = math.log(high / low) - excess / 2 * (1 / low - 1 / high)
        if excess == 0:
            return nodes * (float(inverses.sum()) + tail)
        return nodes * math.expm1(np.log1p(excess * inverses).sum() + excess * tail) / excess


@dataclass(frozen=True)
class LPAM(GrowthModel):
    """The Local Preferential Attachment Model: copying that favours neighbours of high degree.

    A neighbour's probability starts at p times its degree over the neighbours' mean degree, and is
    capped at p + (1 - p) r. The excess goes to the others, so the mean stays p.

    Parameters
    ----------
    p : float
        The mean probability of a link to one of the target's neighbours.
    r : float
        The strength of the preference, from 0 (the copying model) to 1.
    spread : {"equal", "proportional"}
        How the excess is shared: equally, as the paper says, or in proportion to degree, as its
        authors' code does.

    References
    ----------
    .. [1] Pi, Burghardt, Percus and Lerman, "Clique Densification in Networks", arXiv 2304.03479.
    """

    p: float
    r: float
    spread: Literal["equal", "proportional"] = "equal"

    name = "lpam"
    parameters = (P, Parameter("r"))

    def __post_init__(self) -> None:
        super().__post_init__()
        _spread_code(self.spread)

    def recipe(self, nodes: int) -> tuple[str, list[float]]:
        return self.name, [self.p, self.r, _spread_code(self.spread)]

    def expected_edges(self, nodes: int) -> float:
        return Copying(self.p).expected_edges(nodes)


@dataclass(frozen=True)
class LPAMLinks(GrowthModel):
    """LPAM with links between old nodes.

    After each arrival come some introductions. In one, each end of a uniform edge picks a uniform
    neighbour, and those two are linked unless they are the same or are linked already.

    Parameters
    ----------
    p, r, spread
        As for `LPAM`.
    q : float
        The mean number of introductions per arrival, as a share of the mean degree. 0 is LPAM.
    """

    p: float
    r: float
    q: float
    spread: Literal["equal", "proportional"] = "equal"

    name = "lpam-links"
    parameters = (*LPAM.parameters, Parameter("q"))

    def __post_init__(self) -> None:
        super().__post_init__()
        _spread_code(self.spread)

    def recipe(self, nodes: int) -> tuple[str, list[float]]:
        return self.name, [self.p, self.r, self.q, _spread_code(self.spread)]


@dataclass(frozen=True)
class ForestFire(GrowthModel):
    """A fire spreads from a uniform node, and the new node links to all that burned.

    Parameters
    ----------
    forward : float
        A burning node lights j of its older neighbours with probability (1 - forward) forward**j.
    backward : float
        The same for its newer neighbours. This is a probability, as in SNAP: igraph's
        ``bw_factor`` is ``backward / forward``.

    References
    ----------
    .. [1] Leskovec, Kleinberg and Faloutsos, ACM TKDD 1(1), 2007.
    """

    forward: float
    backward: float

    name = "forest-fire"
    parameters = (Parameter("forward"), Parameter("backward"))


@dataclass(frozen=True)
class BarabasiAlbert(GrowthModel):
    """A new node links to m distinct nodes, drawn in proportion to degree + 1, as in igraph.

    Parameters
    ----------
    m : int
        The edges that each node brings. The first m + 1 nodes form a clique.

    References
    ----------
    .. [1] Barabási and Albert, Science 286, 509 (1999).
    """

    m: int

    name = "barabasi-albert"
    parameters = (Parameter("m", 1, NODES.high, whole=True, search_high=50),)

    def expected_edges(self, nodes: int) -> float:
        m = min(self.m, nodes - 1)
        return m * nodes - m * (m + 1) / 2


def _spread_code(spread: str) -> int:
    if spread not in _SPREADS:
        raise ParameterError(f"spread must be 'equal' or 'proportional', got {spread!r}")
    return _SPREADS.index(spread)
