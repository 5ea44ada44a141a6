"""The rows that each figure draws. A figure can be drawn once its first query has rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from cliquedb.store.connection import Connection
from cliquedb.store.queries import fetch_frame

if TYPE_CHECKING:
    import pandas as pd

_BY_START = "select *, start_time as time, start_timestamp as timestamp from"
_WITH_EDGES = "from network_summary where kind != 'counts' and edges > 0"
_COMPARED = "from model_comparison where mean is not null"
_FITTED_EXPONENTS = """
    select * exclude (max_nodes) from model_measures
    inner join (
        select network, model, k, is_tentative(log10_median, nodes) as tentative
        from model_growth where latest and log10_median is not null group by network, model, k
    ) using (network, model, k)
    left join (
        select network, model, k, is_tentative(log10_observed, nodes) as observed_tentative
        from model_growth where latest and log10_observed is not null group by network, model, k
    ) using (network, model, k)
    where latest and measure = 'exponent'
"""


def _described(view: str, scalars: str) -> str:
    """A distribution's rows, each with some scalars of its snapshot."""
    return f"""
        select bins.*, {scalars}
        from {view} as bins
        inner join network_properties as whole using (network, directed, nodes, edges)
        where bins.time_exact is not distinct from whole.time_exact
    """


def _ranked(query: str) -> str:
    """Rows on fitted models, each with the terms of its fit."""
    return f"""
        select found.*, ranks.rank, ranks.is_bound, ranks.fresh, ranks.max_nodes
        from ({query}) as found
        inner join model_ranking as ranks using (network, model)
        where ranks.latest
    """


QUERIES = {
    "clique-growth": {
        "counts": """
            select network, snapshot, time, timestamp, nodes, edges, k, log10_count, exact,
                count_low, count_high
            from clique_growth
        """,
        "snapshots": """
            select network, snapshot, time, timestamp, nodes, edges, log10_envelope, fitted,
                complete, max_k
            from clique_summary
        """,
        "envelope": "from envelope_exponents left join network_population using (network)",
    },
    "exponents": {
        "slopes": """
            from scaling_exponents left join network_population using (network)
            where exponent is not null
        """,
        "fitted": f"""
            {_ranked(_FITTED_EXPONENTS)}
            union all by name
            select network, model, try_cast(measure[10:] as integer) as k, mean, low, high,
                coverage, measured as realizations, replicates as fresh, false as is_bound,
                false as tentative, false as observed_tentative
            from model_comparison anti join model_ranking using (network, model)
            where starts_with(measure, 'exponent_') and mean is not null
        """,
    },
    "clique-sizes": {
        "counts": """
            from clique_growth qualify snapshot = max(snapshot) over (partition by network)
        """,
        "fitted": _ranked("""
            select network, model, k, log10_observed as observed, log10_median as median,
                log10_low as low, log10_high as high, coverage, false as observed_tentative
            from model_growth where latest
            qualify snapshot = max(snapshot) over (partition by network, model)
        """),
    },
    "mean-clique-size": {
        "snapshots": "from clique_summary where mean_clique_size is not null",
        "fitted": _ranked("from model_snapshots where latest and measure = 'mean_clique_size'"),
    },
    "members": {"summary": _WITH_EDGES},
    "window-cliques": {
        "counts": f"{_BY_START} window_cliques",
        "shuffled": f"{_BY_START} window_excess",
    },
    "sizes-in-time": {
        "counts": f"""
            select true as windowed, * from ({_BY_START} window_cliques)
            union all by name
            select false as windowed, 'cumulative' as width, false as partial, *
            from clique_growth where time is not null
        """
    },
    "attachment": {
        "totals": "from growth_mechanisms where attachment_ratio is not null",
        "compared": f"{_COMPARED} and measure = 'attachment_ratio'",
    },
    "attachment-growth": {
        "intervals": "from snapshot_mechanisms where attachment_ratio is not null"
    },
    "link-distance": {
        "intervals": "from snapshot_mechanisms where link_distance is not null",
        "compared": f"{_COMPARED} and measure = 'link_distance'",
    },
    "link-histogram": {"bins": "from link_distances"},
    "degrees": {"bins": "from _internal.degree_curves"},
    "clustering": {"bins": _described("clustering_by_degree", "clustering_exponent")},
    "components": {"bins": "from component_sizes"},
    "distances": {"bins": _described("distance_histogram", "mean_distance, effective_diameter")},
    "adjacency": {
        "summary": _WITH_EDGES,
        "blocks": "from _internal.adjacency_blocks",
    },
    "kl": {"ranks": "from model_ranking where latest"},
    "realizations": {
        "ranks": "from model_ranking where latest",
        "counts": "from _internal.run_fit_counts where shown and latest and is_last",
    },
    "parameters": {
        "ranges": "from model_ranges where latest",
        "ranks": "from model_ranking where latest",
        "points": "from model_landscape where latest",
    },
    "comparison": {"cells": "from _internal.comparison_ratios"},
    "distributions": {
        "bins": """
            select
                bins.*,
                coalesce(not means.exact, false) as estimated,
                coalesce(means.observed_status = 'estimated', false) as observed_estimated
            from comparison_distributions as bins
            left join _internal.run_comparison as means
                on bins.run_id = means.run_id and bins.model = means.model
                and means.measure in (distribution, 'mean_' || distribution)
            where value > 0
        """,
    },
    "excess": {"ratios": "from clique_excess where isfinite(ratio) and ratio > 0"},
    "sweep": {"points": "from sweep_results"},
}


_REJECTED = "select network, model from _internal.run_fits where shown and latest and not adequate"
_NO_TRIANGLE = "select network from clique_growth group by network having max(k) < 3"
_ONE_BAR = "select network from {0} group by network having count(distinct {1}) < 2"
_DULL = {
    **dict.fromkeys(
        ["clique-sizes", "mean-clique-size", "members", "sizes-in-time", "exponents"], _NO_TRIANGLE
    ),
    "components": _ONE_BAR.format("component_sizes", "size"),
    "degrees": _ONE_BAR.format("degree_distribution", "degree"),
    "distances": _ONE_BAR.format("distance_histogram", "distance"),
}


def read(
    connection: Connection, figure: str, column: str, names: Sequence[str]
) -> dict[str, pd.DataFrame]:
    """Return each of a figure's queries for the names in a column, in no particular order."""
    tables = {
        key: fetch_frame(connection, _narrowed(query, column, names), names)
        for key, query in QUERIES[figure].items()
    }
    if of_models := [rows for rows in tables.values() if {"network", "model"} <= set(rows)]:
        rejected = set(connection.execute(_REJECTED).fetchall())
        for rows in of_models:
            pairs = zip(rows.network, rows.model, strict=True)
            rows["rejected"] = np.array([pair in rejected for pair in pairs], bool)
    return tables


def dull(connection: Connection, figure: str) -> set[str]:
    """Return the networks of which a figure could be drawn, but would show nothing."""
    query = _DULL.get(figure)
    return {name for (name,) in connection.execute(query).fetchall()} if query else set()


def drawable(
    connection: Connection, figure: str, column: str, names: Sequence[str], growing: bool
) -> set[str]:
    """Return the names that a figure has rows for. With `growing`, they must have times too."""
    needed = _narrowed(next(iter(QUERIES[figure].values())), column, names)
    query = f"select distinct {column} from ({needed})"
    if growing:
        query += " where network in (select network from network_summary where kind != 'static')"
    return {name for (name,) in connection.execute(query, list(names)).fetchall()}


def has_rows(connection: Connection, view: str, column: str, name: str) -> bool:
    """Say whether a view has anything on a name."""
    return bool(connection.execute(_narrowed(f"from {view}", column, [name]), [name]).fetchall())


def _narrowed(query: str, column: str, names: Sequence[str]) -> str:
    return f"from ({query}) where {column} in ({', '.join('?' * len(names))})"
