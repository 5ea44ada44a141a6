"""The model for real networks, in which most links join old nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from math import comb, exp, log
from statistics import linear_regression
from typing import Any

from cliquedb import _core
from cliquedb.errors import ParameterError
from cliquedb.models.growth import GrowthModel
from cliquedb.models.parameters import NODES, Parameter

_DENSITY = Parameter("density", 0, 10**9, searched=False)
_EXPONENT = Parameter("exponent", 0, 10, searched=False)


@dataclass(frozen=True)
class ActiveCore(GrowthModel):
    """Links form mostly within an active core, whose members change.

    The nodes stand in order of activity, and each end of a link is drawn by its rank r, from 0,
    with a weight of about (r + core)**-skew. A newcomer links to one such node, and then links form
    among all the nodes until it is time for the next.

    Parameters
    ----------
    core : float
        How many nodes are nearly as active as the first, when the network has 1,000.
    growth : float
        The core grows as this power of the nodes. At 1 it keeps its share of them.
    skew : float
        How steeply activity falls beyond the core. At 0 all nodes are alike.
    turnover : float
        The probability that a newcomer takes the place of a node drawn by activity, which goes
        last. Otherwise the newcomer goes last.
    burst : float
        The probability that the node that made the last link makes the next one too.
    density, exponent : float
        The edges per node at 1,000 nodes, and the power of the nodes that edges grow as. They
        stand in for a network's own numbers, which `following` takes.
    """

    core: float = 20
    growth: float = 0.5
    skew: float = 1.5
    turnover: float = 0.1
    burst: float = 0.3
    density: float = 5
    exponent: float = 1.3
    _sizes: tuple[tuple[int, int], ...] = field(default=(), init=False, repr=False)

    name = "active-core"
    takes_schedule = True
    parameters = (
        Parameter("core", 0.01, 10**9, search_low=1, search_high=300, logarithmic=True),
        Parameter("growth", 0, 3, search_high=1.5),
        Parameter("skew", 0, 10, search_high=3),
        Parameter("turnover", search_low=0.001, logarithmic=True),
        Parameter("burst"),
        _DENSITY,
        _EXPONENT,
    )

    @property
    def values(self) -> dict[str, Any]:
        return {parameter.name: getattr(self, parameter.name) for parameter in self.parameters}

    def following(self, nodes: Sequence[int], edges: Sequence[int]) -> ActiveCore:
        """Return the model that passes through snapshots of these sizes.

        Edges come evenly between two snapshots. Its `exponent` becomes that of the snapshots, and
        its `density` that of a power law through the last, which it follows from there on.

        Examples
        --------
        >>> len(ActiveCore().following([10, 100], [12, 700]).edges(nodes=100, seed=1))
        700
        """
        sizes = _checked(nodes, edges)
        points = [(log(n / _core.REFERENCE_NODES), log(m)) for n, m in sizes if m]
        law = {}
        if points:
            x, y = zip(*points, strict=True)
            slope = linear_regression(x, y).slope if x[0] < x[-1] else self.exponent
            exponent = _readable(slope, _EXPONENT)
            density = exp(y[-1] - exponent * x[-1]) / _core.REFERENCE_NODES
            law = {"density": _readable(density, _DENSITY), "exponent": exponent}
        model = ActiveCore(**self.values | law)
        object.__setattr__(model, "_sizes", sizes)
        return model

    def recipe(self, nodes: int) -> tuple[str, list[float]]:
        return self.name, [*self.values.values(), *chain.from_iterable(self._sizes)]

    def expected_edges(self, nodes: int) -> float | None:
        return _core.scheduled_edges(self.recipe(nodes), nodes)

    def _provenance(self) -> dict[str, Any]:
        return super()._provenance() | ({"schedule": self._sizes} if self._sizes else {})


def _checked(nodes: Sequence[int], edges: Sequence[int]) -> tuple[tuple[int, int], ...]:
    if len(nodes) != len(edges):
        raise ParameterError(f"{len(nodes)} numbers of nodes do not match {len(edges)} of edges")
    sizes = tuple(
        (n, Parameter(f"the edges of {n:,} nodes", 0, comb(n, 2), whole=True).check(m))
        for n, m in zip(map(NODES.check, nodes), edges, strict=True)
    )
    for before, after in pairwise(sizes):
        if after[0] < before[0] or after[1] < before[1]:
            raise ParameterError(
                f"a network cannot shrink, but (nodes, edges) go from {before} to {after}"
            )
    return sizes


def _readable(value: float, parameter: Parameter) -> float:
    return min(max(float(f"{value:.4g}"), parameter.low), parameter.high)
