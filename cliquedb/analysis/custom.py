"""Users' own measures: Python functions of an igraph graph."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from cliquedb.analysis.graphs import to_igraph
from cliquedb.analysis.measure import Graph, Measure
from cliquedb.errors import InputError
from cliquedb.measured import Measured
from cliquedb.models.custom import SourceFile

Function = Callable[[Any], object]


def measure_of(source: Function | SourceFile, name: str | None = None) -> Measure:
    """Return the measure that a function takes, by default under the function's own name."""
    if isinstance(source, SourceFile):
        source.load()
        name = name or source.function
    name = name or getattr(source, "__name__", None) or type(source).__name__
    return Measure(name, name, OwnFunction(name, source))


@dataclass(frozen=True, eq=False)
class OwnFunction:
    """Calls a user's function on a graph without attributes, and checks what it returns."""

    name: str
    source: Function | SourceFile

    def __call__(self, graph: Graph) -> Measured:
        function = self.source.load() if isinstance(self.source, SourceFile) else self.source
        try:
            value = function(to_igraph(graph.nodes, graph.edges))
        except Exception as error:
            raise InputError(f"the measure {self.name}: {type(error).__name__}: {error}") from error
        if value is not None and not isinstance(value, Real | np.bool_):
            found = type(value).__name__
            raise InputError(f"the measure {self.name} must return a number or None, not {found}")
        number = math.nan if value is None else float(value)
        return Measured({self.name: number if math.isfinite(number) else None})
