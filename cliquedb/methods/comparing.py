"""Compares a network with null and fitted models."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cliquedb.errors import StoreError
from cliquedb.methods.base import StoredNetwork
from cliquedb.present.notebook import Displayed
from cliquedb.store.connection import Store
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType

    from cliquedb.models import Model

_ROWS = """
    select * exclude (run_id, model_order, measure_order) from run_comparison
    where run_id = ? order by model_order, measure_order
"""


@dataclass(frozen=True, repr=False)
class Comparison(Displayed):
    """A network beside models. It prints as the table of ``cliquedb compare``."""

    store: Store
    run_id: int

    def table(self) -> pd.DataFrame:
        """Return a row for each model and measure, as in `model_comparison`."""
        self.rows()
        with self.store.reading() as connection:
            return fetch_frame(connection, _ROWS, [self.run_id])

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        with self.store.reading() as connection:
            found = fetch_rows(connection, _ROWS, [self.run_id])
        if not found.rows:
            raise StoreError("the network has changed since it was compared. Compare it again.")
        return found

    def _summary(self) -> RenderableType:
        from cliquedb.present import comparing

        return comparing.summary(self.rows().records())


class NetworkComparisons(StoredNetwork):
    """The methods that set a network beside models."""

    def compare(
        self,
        against: str | Model | Iterable[str | Model] | None = None,
        *,
        measures: str | Iterable[str] | None = None,
        max_k: int | None = None,
        replicates: int | None = None,
        seed: int | None = None,
        max_edges: int | None = None,
    ) -> Comparison:
        """Measure the network and replicates of some models, and store the results.

        Parameters
        ----------
        against : list of str or Model, optional
            From ``gnm``, ``gnp``, ``watts-strogatz``, ``rewired``, ``kronecker``,
            ``barabasi-albert``, ``shuffled`` and the models that have been fitted, by default all;
            or models with their values, such as ``LPAM(p=0.4, r=0.9)``.
        measures : list of str, optional
            Such as ``mean_distance``, ``cliques_3`` or ``exponent_4``. By default, all but
            ``largest_clique``.
        max_k : int, optional
            The largest clique size among the default measures: 5.
        replicates : int, optional
            Of each model. The default, 39, is the fewest whose range holds 95% of a model.
        seed : int, optional
            By default one is drawn, and recorded.
        max_edges : int, optional
            A model with a larger replicate gets no values. By default, 20 times the network's
            edges, and at least 2 million.

        Examples
        --------
        >>> import cliquedb
        >>> net = cliquedb.connect().generate("watts-strogatz", 200, neighbours=3, p=0.01, seed=1)
        >>> net.compare("rewired", measures="transitivity", seed=1).table()["outside"].tolist()
        [True]
        """
        from cliquedb.studies import compare

        plan = compare.Plan.checked(against, measures, max_k, replicates, seed, max_edges)
        return Comparison(self.store, compare.compare(self.store, self.name, plan))
