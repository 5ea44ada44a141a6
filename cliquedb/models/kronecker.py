"""Kronecker graphs, deterministic and stochastic."""

import math
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from cliquedb.errors import ParameterError
from cliquedb.models.base import BuiltIn
from cliquedb.models.parameters import Parameter

Matrix = tuple[tuple[float, ...], ...]

_CELL = Parameter("each cell of the initiator")
_SHAPE = "the initiator must be a square matrix of side 2 or more, or a list of such matrices"


@dataclass(frozen=True, init=False)
class Kronecker(BuiltIn):
    """Each cell of a Kronecker product is an edge, independently, with the cell's probability.

    An initiator of zeros and ones gives the deterministic graph.

    Parameters
    ----------
    initiator : array_like or str
        A square matrix of probabilities, as rows or as text such as ``"0.9 0.5; 0.5 0.1"``: then
        the number of nodes must be a power of its side. Or a list of matrices, one for each level,
        outermost first: then it must be the product of their sides.
    directed : bool
        Whether every cell is an arc, the diagonal included. Otherwise the graph is the upper
        triangle, without the diagonal.

    References
    ----------
    .. [1] Leskovec, Chakrabarti, Kleinberg, Faloutsos and Ghahramani, JMLR 11, 985 (2010).

    Examples
    --------
    >>> len(Kronecker([[1, 1], [1, 0]], directed=True).edges(nodes=8, seed=0))
    27
    """

    initiator: Matrix | tuple[Matrix, ...]
    directed: bool

    name = "kronecker"
    parameters = ()

    def __init__(self, initiator: Any, directed: bool = False) -> None:
        if directed not in (False, True):
            raise ParameterError(f"directed must be true or false, got {directed!r}")
        object.__setattr__(self, "initiator", _initiator(initiator))
        object.__setattr__(self, "directed", bool(directed))

    def size_for(self, nodes: int) -> int:
        """The least number of nodes from `nodes` up that the initiator makes.

        A list of initiators makes only one size, which is returned whatever `nodes` is.
        """
        return math.prod(map(len, self._levels_reaching(nodes)))

    def recipe(self, nodes: int) -> tuple[str, list[float]]:
        levels = ([len(level), *chain(*level)] for level in self._levels(nodes))
        return self.name, [self.directed, *chain(*levels)]

    def expected_edges(self, nodes: int) -> float:
        everywhere, diagonal, upper = 1.0, 1.0, 0.0
        for level in map(np.array, self._levels(nodes)):
            upper = upper * level.sum() + diagonal * np.triu(level, 1).sum()
            everywhere *= level.sum()
            diagonal *= level.trace()
        return float(everywhere if self.directed else upper)

    def _levels(self, nodes: int) -> list[Matrix]:
        if (size := self.size_for(nodes)) == nodes:
            return self._levels_reaching(nodes)
        smaller = self.size_for(size // len(self.initiator))
        sizes = f"{smaller} or {size}" if smaller < size else str(size)
        raise ParameterError(f"this initiator cannot make {nodes} nodes; ask for {sizes}")

    def _levels_reaching(self, nodes: int) -> list[Matrix]:
        initiator: Any = self.initiator
        if isinstance(initiator[0][0], tuple):
            return list(initiator)
        levels: list[Matrix] = []
        while len(initiator) ** len(levels) < nodes:
            levels.append(initiator)
        return levels


def _initiator(given: Any) -> Matrix | tuple[Matrix, ...]:
    try:
        if isinstance(given, str):
            rows = given.strip("[] ").replace(",", " ").split(";")
            return _matrix([list(map(float, row.split())) for row in rows])
        return tuple(map(_matrix, given)) if np.ndim(given[0]) == 2 else _matrix(given)
    except ParameterError:
        raise
    except TypeError, ValueError, LookupError:
        raise ParameterError(f"{_SHAPE}, got {given!r}") from None


def _matrix(rows: Any) -> Matrix:
    matrix = np.asarray(rows, float)
    if len(matrix) < 2 or matrix.shape != (len(matrix), len(matrix)):
        raise ParameterError(f"{_SHAPE}, got shape {matrix.shape}")
    return tuple(tuple(map(_CELL.check, row)) for row in matrix.tolist())
