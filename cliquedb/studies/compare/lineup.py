"""Chooses the models of a comparison, and matches each to the network."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cliquedb import models
from cliquedb.analysis import properties
from cliquedb.analysis.schedules import Schedule
from cliquedb.errors import ParameterError
from cliquedb.models import Family, Model, Start
from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import fetch_rows
from cliquedb.store.timeline import Timeline
from cliquedb.studies import kronecker, nulls
from cliquedb.studies.nulls import Null

NULLS = ("gnm", "gnp", "watts-strogatz", "rewired", "kronecker", "barabasi-albert", "shuffled")

KRONECKER_SEED = 0
"""The fit is kept for later comparisons, so it must not depend on this one's seed."""

Fit = tuple[dict[str, Any], int | None]
"""A fitted model's values, and the nodes of the snapshot that it started from."""


@dataclass(frozen=True)
class Lineup:
    """Builds the models for one network."""

    store: Store
    record: Record
    timeline: Timeline
    max_edges: int

    def choose(self, against: Sequence[str | Model] | None) -> dict[str, Callable[[], Null]]:
        """Check the models' names, and return the way to build each, which may take some time."""
        size = self.record.nodes, self.record.edges, self.max_edges
        known: dict[str, Callable[[], Null]] = {
            "gnm": lambda: nulls.gnm(*size),
            "gnp": lambda: nulls.gnp(*size),
            "watts-strogatz": lambda: nulls.watts_strogatz(
                *size, self._clustering(self.timeline), self._clustering
            ),
            "rewired": lambda: nulls.rewired(self.timeline),
            "kronecker": self._kronecker,
            "barabasi-albert": lambda: nulls.barabasi_albert(*size),
        }
        if self.record.clock is not None:
            known["shuffled"] = self._shuffled
        fits = self._fits()
        # A user's function is run only when it is named.
        for name in sorted(fits.keys() & models.MODELS.keys()):
            known[_fitted_name(name)] = partial(self._fitted, models.MODELS[name], fits[name])
        if against is None:
            return known
        chosen: dict[str, Callable[[], Null]] = {}
        for item in against:
            if isinstance(item, Model):
                # Its values are in its name, so that it displaces no other model in the views.
                chosen[str(item)] = partial(self._given, item)
            elif item in known:
                chosen[item] = known[item]
            elif ":" in item and (family := models.family(item)).name in fits:
                chosen[_fitted_name(family.name)] = partial(self._fitted, family, fits[family.name])
            else:
                raise ParameterError(self._why_not(item, list(known)))
        return chosen

    def _clustering(self, graph: Timeline) -> float:
        settings = properties.Settings(threads=self.store.threads)
        found = properties.clustering(len(graph.node_ticks), graph.pairs, settings)
        return float(found.values["mean_clustering"])

    def _kronecker(self) -> Null:
        fit = kronecker.stored_fit(self.store, self.record.name) or kronecker.fit_kronecker(
            self.store, self.record.name, seed=KRONECKER_SEED
        )
        initiator = f"[{fit.a:.3f} {fit.b:.3f}; {fit.c:.3f} {fit.d:.3f}]"
        return nulls.kronecker(initiator, fit.model, fit.size, self.timeline, self.max_edges)

    def _shuffled(self) -> Null:
        with self.store.reading() as connection:
            networks.require_unchanged(connection, self.record)
            return nulls.shuffled(networks.read_events(connection, self.record))

    def _given(self, model: Model) -> Null:
        if isinstance(model, models.Kronecker):
            size = model.size_for(self.record.nodes)
            return nulls.kronecker(f"{size:,} nodes", model, size, self.timeline, self.max_edges)
        return nulls.generated(model, self.record.nodes, self.max_edges)

    def _fits(self) -> dict[str, Fit]:
        query = "select model, parameters, start_nodes from model_ranking where network = ?"
        with self.store.reading() as connection:
            rows = fetch_rows(connection, query, [self.record.name]).rows
        return {name: (json.loads(values), start) for name, values, start in sorted(rows)}

    def _fitted(self, family: Family, fit: Fit) -> Null:
        values, start_nodes = fit
        start = self._start(start_nodes) if start_nodes else None
        model = models.create(family, **values)
        return nulls.generated(model, self.record.nodes, self.max_edges, start=start)

    def _start(self, nodes: int) -> Start:
        [edges] = Schedule("at_nodes", [nodes]).cut(self.timeline).edges
        return Start(nodes, self.timeline.pairs[:edges])

    def _why_not(self, name: str, known: list[str]) -> str:
        if name == "shuffled":
            return f"{self.record.name} has no times to shuffle"
        if name in models.MODELS or ":" in name:
            return (
                f"{name} has not been fitted to {self.record.name}. "
                f"Run `cliquedb fit` with --models {name} first."
            )
        choices = ", ".join(known)
        return f"no model is named {name!r}. Choose from {choices}, or a fitted FILE.py:FUNCTION."


def _fitted_name(name: str) -> str:
    return f"fitted-{name}" if name in NULLS else name
