"""What every model offers."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Protocol

import numpy as np

from cliquedb import _core, progress
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges, Events, Origin, newest_nodes
from cliquedb.models.parameters import EDGE_LIMIT, NODES, SEED, Parameter
from cliquedb.times import Clock

MAX_EDGES = 100_000_000
"""The default limit on a generated network's edges, and on its nodes: a few gigabytes."""

_RAISE_THE_LIMIT = "If there is memory for that, raise --max-edges."


@dataclass(frozen=True, eq=False)
class Start:
    """A graph for a model to grow on.

    Attributes
    ----------
    nodes : int
        Its nodes are numbered from 0, by arrival. Some may be isolated.
    edges : numpy.ndarray
        Pairs of uint32 in order of arrival, without loops or repeats.
    source : dict
        Where it came from, for the record of the run.
    """

    nodes: int
    edges: Edges
    source: dict[str, Any] = field(default_factory=dict)


class Family(Protocol):
    """A model before its values are chosen: a model class, or a user's function."""

    @property
    def name(self) -> str:
        """The name in commands and tables."""

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """The numbers that a fit or a sweep can vary."""

    @property
    def grows(self) -> bool:
        """Whether nodes and edges arrive in order."""

    @property
    def takes_schedule(self) -> bool:
        """Whether it takes from a network how many edges there are at each number of nodes."""

    def __call__(self, *args: Any, **values: Any) -> Model:
        """Choose the values."""


class Model(ABC):
    """A model with its values chosen. It is immutable, and can be pickled."""

    @property
    @abstractmethod
    def family(self) -> Family:
        """The model's name and parameters, and the way to build it with other values."""

    @property
    @abstractmethod
    def values(self) -> dict[str, Any]:
        """Every setting by name: ``model.family(**model.values) == model``."""

    @abstractmethod
    def _sample(self, nodes: int, seed: int, max_edges: int, start: Start | None) -> Edges:
        """The edges, for arguments that have been checked."""

    def expected_edges(self, nodes: int) -> float | None:
        """The mean number of edges at this size, or None where no formula gives it."""
        return None

    def following(self, nodes: Sequence[int], edges: Sequence[int]) -> Model:
        """Return the model that passes through snapshots of these sizes, if it takes a schedule.

        Any other model is returned as it is.
        """
        return self

    def edges(
        self, nodes: int, seed: int, *, max_edges: int = MAX_EDGES, start: Start | None = None
    ) -> Edges:
        """Generate one network.

        Parameters
        ----------
        nodes : int
            The number of nodes. They are numbered from 0, by arrival if the model grows.
        seed : int
            From 0 to 2**63 - 1. A seed gives the same network on every platform.
        max_edges : int, optional
            Refuse a network with more edges, or more nodes, than this.
        start : Start, optional
            The graph that a growth model begins with, in place of one node. Its edges come first.

        Returns
        -------
        numpy.ndarray
            The edges as uint32 pairs, in order of arrival if the model grows. There are no
            repeats or loops, but a directed Kronecker graph has arcs, loops among them.

        Raises
        ------
        LimitError
            If the network is expected to pass `max_edges`, or passes it as it grows.
        """
        nodes, max_edges = NODES.check(nodes), EDGE_LIMIT.check(max_edges)
        if start is None:
            self._check_size(nodes, max_edges)
        else:
            self._check_start(start, nodes, max_edges)
        return self._sample(nodes, SEED.check(seed), max_edges, start)

    def events(
        self, nodes: int, seed: int, *, max_edges: int = MAX_EDGES, start: Start | None = None
    ) -> Events:
        """Generate one network in the form that a database stores. Arguments are as for `edges`.

        Every node is listed, isolated or not. If the model grows, a node's time is its number,
        and an edge's time is that of the newest node so far.
        """
        pairs = self.edges(nodes, seed, max_edges=max_edges, start=start)
        numbers = np.arange(int(nodes), dtype=np.uint32)
        if self.family.grows:
            ticks = newest_nodes(pairs).astype(np.int64)
            node_ticks = numbers.astype(np.int64)
        else:
            ticks, node_ticks = np.zeros(len(pairs), np.int64), np.zeros(len(numbers), np.int64)
        options = self._provenance() | {"nodes": int(nodes), "seed": int(seed)}
        if start is not None:
            options["start"] = start.source | {"nodes": start.nodes, "edges": len(start.edges)}
        return Events(
            names=np.fromiter(map(str, range(len(numbers))), object, len(numbers)),
            pairs=pairs,
            ticks=ticks,
            clock=Clock() if self.family.grows else None,
            origin=Origin(str(self), options),
            listed_nodes=numbers,
            listed_ticks=node_ticks,
        )

    def _provenance(self) -> dict[str, Any]:
        values = json.loads(json.dumps(self.values, default=repr))
        return {"model": self.family.name, "values": values}

    def _check_size(self, nodes: int, max_edges: int) -> None:
        """Raise `LimitError` if a network of this size is expected to pass the limit."""
        self._check_nodes(nodes, max_edges)
        if nodes * nodes > max_edges and (expected := self.expected_edges(nodes) or 0) > max_edges:
            raise too_large(
                f"{self} would have about {expected:,.0f} edges on {nodes:,} nodes, "
                f"and the limit is {max_edges:,}"
            )

    def _check_start(self, start: Start, nodes: int, max_edges: int) -> None:
        if not self.family.grows:
            raise ParameterError(f"{self.family.name} does not grow, so it takes no start")
        if start.nodes > nodes:
            raise ParameterError(
                f"the start has {start.nodes:,} nodes already, and nodes is the final size, "
                f"got {nodes:,}. Ask for more, or start from an earlier snapshot."
            )
        self._check_nodes(nodes, max_edges)

    @staticmethod
    def _check_nodes(nodes: int, max_edges: int) -> None:
        if nodes > max_edges:
            raise too_large(f"{nodes:,} nodes pass the limit of {max_edges:,} nodes or edges")

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.values.items())
        return f"{self.family.name}({settings})"


@dataclass(frozen=True)
class BuiltIn(Model):
    """A model that the Rust core generates. A subclass's fields are its settings."""

    name: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]]
    grows: ClassVar[bool] = False
    takes_schedule: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for parameter in self.parameters:
            object.__setattr__(self, parameter.name, parameter.check(getattr(self, parameter.name)))

    @property
    def family(self) -> Family:
        return type(self)

    @property
    def values(self) -> dict[str, Any]:
        return asdict(self)

    def recipe(self, nodes: int) -> tuple[str, list[float]]:
        """The name and the values by which the core's registry builds this model."""
        return self.name, [getattr(self, parameter.name) for parameter in self.parameters]

    def _sample(self, nodes: int, seed: int, max_edges: int, start: Start | None) -> Edges:
        graph = None if start is None else (start.nodes, start.edges)
        with progress.task(f"Generating {self.name}") as report:
            try:
                return _core.generate_edges(
                    self.recipe(nodes), nodes, seed, max_edges, graph, report
                )
            except LimitError as error:
                raise (too_large(str(error)) if self.grows else error) from None


def too_large(finding: str) -> LimitError:
    """The error for a network past the limit."""
    return LimitError(f"{finding}. {_RAISE_THE_LIMIT}")
