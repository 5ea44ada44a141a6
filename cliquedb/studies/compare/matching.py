"""Chooses the models of a comparison, and matches each to the network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import comb
from typing import Any

from cliquedb import models
from cliquedb.analysis import properties
from cliquedb.analysis.measure import Settings
from cliquedb.errors import ParameterError
from cliquedb.models import GNM, GNP, BarabasiAlbert, Family, Model, Start, WattsStrogatz, nulls
from cliquedb.schedules import Schedule
from cliquedb.store import comparisons, networks
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.studies import kronecker
from cliquedb.timeline import Cuts, Timeline

NULLS = (
    "gnm",
    "gnp",
    "watts-strogatz",
    "rewired",
    "kronecker",
    "barabasi-albert",
    "rewired-growth",
    "shuffled",
)
KRONECKER_SEED = 0
"""The fit is kept for later comparisons, so it must not depend on this one's seed."""

_SIZE = frozenset({"nodes", "edges", "mean_degree", "cliques_2"})
_DEGREES = _SIZE | {"degree_spread", "max_degree", "degree_exponent"}
_CALIBRATIONS = 6


@dataclass(frozen=True)
class Null:
    """A source of replicates to set a network beside."""

    description: str
    draw: nulls.Draw
    grows: bool = False
    matched: frozenset[str] = frozenset()
    """The measures that it was built to share with the network, exactly or nearly."""
    model: Model | None = None
    """The model whose theory applies."""
    same_graph: bool = False
    """Whether every replicate ends as the network does, so that only its growth differs."""


@dataclass(frozen=True)
class Matcher:
    """Builds the models for one network."""

    store: Store
    record: Record
    timeline: Timeline
    cuts: Cuts | None
    """Its snapshots, which end with the whole of it, if it grows."""
    max_edges: int

    def choose(self, against: Sequence[str | Model] | None) -> dict[str, Callable[[], Null]]:
        """Check the models' names, and return the way to build each, which may take some time."""
        nodes, edges = self.record.nodes, self.record.edges
        known: dict[str, Callable[[], Null]] = {
            "gnm": lambda: self._generated(GNM(edges), _SIZE),
            "gnp": lambda: self._generated(GNP(edges / comb(nodes, 2)), _SIZE),
            "watts-strogatz": self._ring,
            "rewired": self._rewired,
            "kronecker": self._kronecker,
            "barabasi-albert": lambda: self._generated(BarabasiAlbert(self._half_degree), _SIZE),
        }
        if self.cuts is not None:
            known["rewired-growth"] = partial(self._rewired_growth, self.cuts)
            known["shuffled"] = self._shuffled
        with self.store.reading() as connection:
            fits = comparisons.fitted_models(connection, self.record.name)
        # A user's function is run only when it is named.
        for name in sorted(fits.keys() & models.MODELS.keys()):
            known[_fitted_name(name)] = partial(self._fitted, models.MODELS[name], *fits[name])
        if against is None:
            return known
        chosen: dict[str, Callable[[], Null]] = {}
        for item in against:
            if isinstance(item, Model):
                # Its values are in its name, so that it displaces no other model in the views.
                chosen[str(item)] = partial(self._given, item)
            elif item in known:
                chosen[item] = known[item]
            elif ":" in item and (name := (family := models.family(item)).name) in fits:
                chosen[_fitted_name(name)] = partial(self._fitted, family, *fits[name])
            else:
                raise ParameterError(self._why_not(item, list(known)))
        return chosen

    @property
    def _half_degree(self) -> int:
        return max((2 * self.record.edges + self.record.nodes) // (2 * self.record.nodes), 1)

    def _generated(self, model: Model, matched: frozenset[str] = frozenset({"nodes"})) -> Null:
        draw = nulls.Generated(model, self.record.nodes, self.max_edges)
        return Null(str(model), draw, model.family.grows, matched, model)

    def _ring(self) -> Null:
        """Watts-Strogatz, rewired until it has the network's clustering or is as near as can be."""

        def ring(lasting: float) -> Null:
            rewired = round(1 - lasting ** (1 / 6), 5)
            return self._generated(WattsStrogatz(self._half_degree, rewired), _SIZE)

        def clustering(graph: Timeline) -> float:
            settings = Settings(threads=self.store.threads)
            found = properties.measure(graph.nodes, graph.pairs, ["mean_clustering"], settings)
            return float(found.values["mean_clustering"])

        # Clustering is nearly linear in the share of the ring's triangles that last, (1 - p)^6.
        least, target, most = map(clustering, (ring(0).draw(0), self.timeline, ring(1).draw(0)))
        if not least < target <= most:
            return ring(float(most > least and target > most))
        lasting = (target - least) / (most - least)
        for seed in range(_CALIBRATIONS):
            # Steps shrink, so that the draws' noise averages out.
            step = (target - clustering(ring(lasting).draw(seed))) / (most - least) / max(seed, 1)
            lasting = min(max(lasting + step, 0), 1)
        return replace(ring(lasting), matched=_SIZE | {"mean_clustering"})

    def _rewired(self) -> Null:
        draw = nulls.Rewired(self.timeline.nodes, self.timeline.pairs)
        return Null("the same degrees, with the edges rewired at random", draw, matched=_DEGREES)

    def _rewired_growth(self, cuts: Cuts) -> Null:
        description = f"rewired at random, with the same degrees at each of {len(cuts):,} snapshots"
        draw = nulls.RewiredGrowth(self.timeline, cuts)
        return Null(description, draw, grows=True, matched=_DEGREES | {"exponent_2"})

    def _shuffled(self) -> Null:
        with networks.reading(self.store, self.record) as connection:
            draw = nulls.Shuffled(networks.read_events(connection, self.record))
        return Null(
            "timestamp shuffling: the same events, dealt to the same times",
            draw,
            grows=True,
            same_graph=True,
        )

    def _kronecker(self) -> Null:
        fit = kronecker.stored_fit(self.store, self.record.name) or kronecker.fit_kronecker(
            self.store, self.record.name, seed=KRONECKER_SEED
        )
        return self._padded(fit.matrix_text, fit.model, fit.size)

    def _padded(self, description: str, model: Model, size: int) -> Null:
        """A Kronecker graph, with no more isolated nodes than the network, which its fit padded."""
        isolated = len(nulls.isolated_nodes(self.timeline.nodes, self.timeline.pairs))
        draw = nulls.Generated(model, size, self.max_edges, isolated=isolated)
        return Null(f"{description}, less its isolated nodes", draw)

    def _given(self, model: Model) -> Null:
        if isinstance(model, models.Kronecker):
            size = model.size_for(self.record.nodes)
            return self._padded(f"{size:,} nodes", model, size)
        return self._generated(model)

    def _fitted(self, family: Family, values: dict[str, Any], start_nodes: int | None) -> Null:
        cuts, model = Schedule().cut(self.timeline), models.create(family, **values)
        following = model.following(cuts.nodes.tolist(), cuts.edges.tolist())
        null = self._generated(following)
        if family.takes_schedule:
            description = f"{null.description}, given the network's edges at each size"
            null = replace(null, description=description, matched=_SIZE | {"exponent_2"})
        if not start_nodes:
            return null
        [cut] = Schedule("at_nodes", [start_nodes]).cut(self.timeline)
        start = Start(start_nodes, self.timeline.until(cut).pairs)
        draw = nulls.Generated(following, self.record.nodes, self.max_edges, start)
        description = f"{null.description}, from the network's first {start_nodes:,} nodes"
        return Null(description, draw, True, null.matched)

    def _why_not(self, name: str, known: list[str]) -> str:
        if name in NULLS:
            return f"{self.record.name} has no times, which {name} needs"
        if name in models.MODELS or ":" in name:
            return (
                f"{name} has not been fitted to {self.record.name}. "
                f"Run `cliquedb fit` with --models {name} first."
            )
        choices = ", ".join(known)
        return f"no model is named {name!r}. Choose from {choices}, or a fitted FILE.py:FUNCTION."


def _fitted_name(name: str) -> str:
    return f"fitted-{name}" if name in NULLS else name
