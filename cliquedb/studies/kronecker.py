"""Fits a Kronecker initiator to a stored network by maximum likelihood (KronFit)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from cliquedb import _core, progress
from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.events import Edges
from cliquedb.models import Kronecker, ModelLike, family
from cliquedb.present.notebook import Displayed
from cliquedb.store import networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.queries import fetch_rows, insert
from cliquedb.store.runs import record_run
from cliquedb.studies.generate import choose_seed

if TYPE_CHECKING:
    from rich.console import RenderableType

# Small graphs get more steps, up to this many visits to nodes and edges.
_VISITS = 30_000_000
_FEWEST_STEPS, _MOST_STEPS = 100, 1000


@dataclass(frozen=True, repr=False)
class KroneckerFit(Displayed):
    """A row of the view `kronecker_fits`: the initiator is ``[[a, b], [c, d]]``."""

    network: str
    directed: bool
    a: float
    b: float
    c: float
    d: float
    levels: int
    size: int
    nodes: int
    edges: int
    expected_edges: float
    log_likelihood: float
    seed: int
    run_id: int

    @property
    def model(self) -> Kronecker:
        """The fitted model. Generate it with `size` nodes."""
        return Kronecker([[self.a, self.b], [self.c, self.d]], self.directed)

    def _summary(self) -> RenderableType:
        from cliquedb.present import kronecker

        return kronecker.summary(vars(self))


def fit_kronecker(
    store: Store,
    name: str,
    *,
    directed: bool = False,
    seed: int | None = None,
    steps: int | None = None,
) -> KroneckerFit:
    """Fit a 2 x 2 initiator to the whole of a network, and store it.

    Parameters
    ----------
    store, name
        Where the network is, and its name.
    directed : bool
        Whether to fit the arcs as the rows gave them. Otherwise the initiator is symmetric.
    seed : int, optional
        The result depends on nothing else. By default one is drawn, and recorded.
    steps : int, optional
        How often the labelling is sampled and the initiator improved. By default from 100 to
        1,000, and more for smaller networks.

    References
    ----------
    .. [1] Leskovec, Chakrabarti, Kleinberg, Faloutsos and Ghahramani, JMLR 11, 985 (2010).
    """
    if directed not in (False, True):
        raise ParameterError(f"directed must be true or false, got {directed!r}")
    directed, seed = bool(directed), choose_seed(seed)
    with store.reading() as connection:
        record = networks.get(connection, name)
        pairs = (_read_arcs if directed else networks.read_pairs)(connection, record)
    if not len(pairs):
        raise ParameterError(f"{name} has no edges to fit a Kronecker graph to")
    if steps is None:
        steps = min(max(_VISITS // (record.nodes + len(pairs)), _FEWEST_STEPS), _MOST_STEPS)
    steps = whole_number("steps", steps, 1)
    with progress.task("Fitting a Kronecker graph") as report:
        (a, b, c, d), levels, log_likelihood = _core.fit_initiator(
            record.nodes, pairs, directed, steps, seed, report
        )
    arcs = (a + b + c + d) ** levels - (a + d) ** levels
    with store.writing() as connection:
        networks.require_unchanged(connection, record)
        parameters = {"directed": directed, "steps": steps}
        run_id = record_run(
            connection, record.id, "kronecker", parameters, record.content_hash, seed
        )
        insert(
            connection,
            "kronecker_estimates",
            run_id=run_id,
            network_id=record.id,
            directed=directed,
            a=a,
            b=b,
            c=c,
            d=d,
            levels=levels,
            edges=len(pairs),
            expected_edges=arcs if directed else arcs / 2,
            log_likelihood=log_likelihood,
        )
        [found] = _read_fits(connection, name, directed)
    return found


def stored_fit(store: Store, name: str, *, directed: bool = False) -> KroneckerFit | None:
    """Return a network's latest fit, with its `model` and `size`, if it has one."""
    with store.reading() as connection:
        networks.get(connection, name)
        return next(iter(_read_fits(connection, name, directed)), None)


def set_apart(models: Iterable[ModelLike]) -> tuple[list[ModelLike], bool]:
    """Return the models that are not Kronecker's, and whether that was among them."""
    listed = list(models)
    if any(isinstance(model, Kronecker) for model in listed):
        raise ParameterError("a fit finds the initiator itself. Give the model as 'kronecker'.")
    others = [model for model in listed if family(model) is not Kronecker]
    return others, len(others) < len(listed)


def _read_fits(connection: Connection, name: str, directed: bool) -> list[KroneckerFit]:
    query = "from kronecker_fits where network = ? and directed = ?"
    return [
        KroneckerFit(**row) for row in fetch_rows(connection, query, [name, directed]).records()
    ]


def _read_arcs(connection: Connection, record: networks.Record) -> Edges:
    networks.require_edges(record)
    query = """
        select distinct source, target from events
        where network_id = ? and source != target order by all
    """
    return np.column_stack(list(connection.execute(query, [record.id]).fetchnumpy().values()))
