"""A growth model that starts from a given graph."""

from dataclasses import dataclass
from typing import Any, cast

from cliquedb.events import Edges
from cliquedb.models import Family, GrowthModel, Model


@dataclass(frozen=True)
class _Started(Model):
    model: GrowthModel
    start: tuple[int, Edges]

    @property
    def family(self) -> Family:
        return self.model.family

    @property
    def values(self) -> dict[str, Any]:
        return self.model.values | {"start_nodes": self.start[0]}

    def _sample(self, nodes: int, seed: int, max_edges: int) -> Edges:
        return self.model._sample(nodes, seed, max_edges, self.start)


def started(model: Model, start: tuple[int, Edges] | None) -> Model:
    """Return the model that grows from these nodes and edges, if any are given."""
    return model if start is None else _Started(cast(GrowthModel, model), start)
