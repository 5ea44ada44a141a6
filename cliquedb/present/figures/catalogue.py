"""Every figure, with the rows that it reads from the views."""

from cliquedb.present.figures.figure import Figure, Step

ANALYZE = Step("cliquedb analyze NAME", "clique_summary")
_MEASURE_LINKS = Step("cliquedb mechanisms NAME", "growth_mechanisms")
_DESCRIBE = Step("cliquedb describe NAME", "network_properties")
_FIT = Step("cliquedb fit NAME", "model_ranking")
_COMPARE = Step("cliquedb compare NAME", "model_comparison")

_COMPARED = "from model_comparison where mean is not null"
_FITTED_EXPONENTS = """
    from model_measures
    inner join (
        select network, model, k,
            count(log10_median) < 16 as tentative, count(log10_observed) < 16 as observed_tentative
        from model_growth group by all
    ) using (network, model, k)
    where measure = 'exponent'
"""
_NO_RATIO = "no newcomer linked to a neighbour of its first contact"
_NO_CLOSING = "no edge linked two nodes that were already connected"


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
        select found.*, ranks.rank, ranks.is_bound, ranks.fresh, ranks.max_nodes,
            0.9::double as coverage
        from ({query}) as found
        inner join model_ranking as ranks using (network, model)
    """


_CLIQUES = [
    Figure(
        name="clique-growth",
        title="Cliques against nodes",
        caption="The number of cliques of each size k as the network grows, with the envelope "
        "that the commonest size traces.",
        step=ANALYZE,
        painter="cliques:growth",
        queries={
            "counts": """
                select network, snapshot, nodes, k, log10_count, exact, count_low, count_high
                from clique_growth
            """,
            "snapshots": """
                select network, snapshot, nodes, log10_envelope, fitted, complete, max_k
                from clique_summary
            """,
            "envelope": "from envelope_exponents",
        },
        growing=True,
    ),
    Figure(
        name="exponents",
        title="Exponents against clique size",
        caption="The slope of ln(k-cliques) on ln(nodes) for each size k, with bars for its range "
        "over fit windows, beside any fitted or compared models.",
        step=ANALYZE,
        painter="cliques:exponents",
        queries={
            "slopes": "from scaling_exponents where exponent is not null",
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
        several=True,
        growing=True,
        unless="an exponent needs snapshots of two sizes",
    ),
    Figure(
        name="clique-sizes",
        title="Clique-size distribution",
        caption="The number of cliques of each size in the last snapshot, beside the median "
        "of any fitted models.",
        step=ANALYZE,
        painter="cliques:sizes",
        queries={
            "counts": """
                from clique_growth qualify snapshot = max(snapshot) over (partition by network)
            """,
            "fitted": _ranked("""
                select network, model, k, log10_observed as observed, log10_median as median,
                    log10_low as low, log10_high as high, false as observed_tentative
                from model_growth
                qualify snapshot = max(snapshot) over (partition by network, model)
            """),
        },
        several=True,
    ),
    Figure(
        name="mean-clique-size",
        title="Mean clique size",
        caption="The mean size of all cliques with two or more nodes as the network grows, beside "
        "any fitted models.",
        step=ANALYZE,
        painter="cliques:mean_size",
        queries={
            "snapshots": "from clique_summary where mean_clique_size is not null",
            "fitted": _ranked("from model_snapshots where measure = 'mean_clique_size'"),
        },
        several=True,
        growing=True,
        unless="the mean needs edges, and counting that did not stop at a max_k",
    ),
]

_MECHANISMS = [
    Figure(
        name="attachment",
        title="Attachment ratio",
        caption="The mean degree of the neighbours of a newcomer's first contact that it links "
        "to, over that of all those neighbours, beside any compared models.",
        step=_MEASURE_LINKS,
        painter="mechanisms:attachment",
        queries={
            "totals": "from growth_mechanisms where attachment_ratio is not null",
            "compared": f"{_COMPARED} and measure = 'attachment_ratio'",
        },
        several=True,
        growing=True,
        unless=_NO_RATIO,
    ),
    Figure(
        name="attachment-growth",
        title="Attachment ratio against nodes",
        caption="The attachment ratio of the nodes that arrived between one snapshot and the "
        "next; above 1, they prefer well-connected nodes.",
        step=_MEASURE_LINKS,
        painter="mechanisms:attachment_growth",
        queries={"intervals": "from snapshot_mechanisms where attachment_ratio is not null"},
        several=True,
        growing=True,
        unless=_NO_RATIO,
    ),
    Figure(
        name="link-distance",
        title="Link distance against its null",
        caption="The mean distance between two nodes just before they link, as the network "
        "grows, beside that of random connected pairs and of any compared models.",
        step=_MEASURE_LINKS,
        painter="mechanisms:link_distance",
        queries={
            "intervals": "from snapshot_mechanisms where link_distance is not null",
            "compared": f"{_COMPARED} and measure = 'link_distance'",
        },
        growing=True,
        unless=_NO_CLOSING,
    ),
    Figure(
        name="link-histogram",
        title="Histogram of link distances",
        caption="The share of links whose ends were at each distance just before, beside the "
        "share of random connected pairs.",
        step=_MEASURE_LINKS,
        painter="mechanisms:link_histogram",
        queries={"bins": "from link_distances"},
        growing=True,
        unless=_NO_CLOSING,
    ),
]

_PROPERTIES = [
    Figure(
        name="degrees",
        title="Degree distribution",
        caption="The share of nodes with each degree, with the power law that best fits the tail "
        "if that is long enough to fit.",
        step=_DESCRIBE,
        painter="properties:degrees",
        queries={"bins": "from degree_curves"},
        several=True,
    ),
    Figure(
        name="clustering",
        title="Clustering against degree",
        caption="The mean clustering C(k) of the nodes of each degree k from 2 up, with the slope "
        "of ln C(k) on ln k.",
        step=_DESCRIBE,
        painter="properties:clustering",
        queries={"bins": _described("clustering_by_degree", "clustering_exponent")},
        several=True,
        unless="no node has two neighbours",
    ),
    Figure(
        name="components",
        title="Component sizes",
        caption="The number of connected components of each size.",
        step=_DESCRIBE,
        painter="properties:components",
        queries={"bins": "from component_sizes"},
        several=True,
    ),
    Figure(
        name="distances",
        title="Distance histogram",
        caption="The share of connected pairs of nodes at each distance.",
        step=_DESCRIBE,
        painter="properties:distances",
        queries={"bins": _described("distance_histogram", "mean_distance, effective_diameter")},
        several=True,
    ),
    Figure(
        name="adjacency",
        title="Adjacency matrix",
        caption="The adjacency matrix, with nodes in order of arrival, or by number where there "
        "are no times, and in blocks if there are more than 256.",
        step=Step("cliquedb load FILE --name NAME", "network_summary"),
        painter="matrix:adjacency",
        queries={
            "summary": "from network_summary where kind != 'counts' and edges > 0",
            "blocks": "from adjacency_blocks",
        },
    ),
]

_FITS = [
    Figure(
        name="kl",
        title="KL divergence by model and network",
        caption="Each fitted model's mean KL divergence from the network's clique sizes, on fresh "
        "seeds, beside its best single realization; lower is better.",
        step=_FIT,
        painter="fits:ranking",
        queries={"ranks": "from model_ranking"},
        several=True,
        growing=True,
    ),
    Figure(
        name="realizations",
        title="Spread of realizations",
        caption="The clique sizes of each fresh realization of a fitted model, all with the same "
        "parameters, beside the network's at the last fitted snapshot.",
        step=_FIT,
        painter="fits:realizations",
        queries={
            "ranks": "from model_ranking",
            "counts": "from run_fit_counts where shown and is_last",
        },
        growing=True,
    ),
    Figure(
        name="parameters",
        title="Score over the parameter plane",
        caption="A fitted model's mean score at each point that the search tried; triangles are "
        "lower bounds, where realizations were dropped or too costly.",
        step=_FIT,
        painter="fits:plane",
        queries={
            "ranges": "from model_ranges",
            "ranks": "from model_ranking",
            "points": "from model_landscape",
        },
        growing=True,
        unless="no fitted model has a parameter",
    ),
]

_COMPARISONS = [
    Figure(
        name="comparison",
        title="A network beside its models",
        caption="Each model's mean over the network's own value, measure by measure; a dot means "
        "that the network is within the range of the model's replicates.",
        step=_COMPARE,
        painter="comparisons:measures",
        queries={"cells": "from comparison_ratios"},
    ),
    Figure(
        name="distributions",
        title="A distribution beside the models'",
        caption="A distribution of the network, by default of its degrees, beside the mean of "
        "each compared model's replicates.",
        step=_COMPARE,
        painter="comparisons:distributions",
        queries={
            "bins": """
                select
                    bins.*,
                    coalesce(not means.exact, false) as estimated,
                    coalesce(means.observed_status = 'estimated', false) as observed_estimated
                from comparison_distributions as bins
                left join run_comparison as means
                    on bins.run_id = means.run_id and bins.model = means.model
                    and means.measure in (distribution, 'mean_' || distribution)
                where value > 0
            """,
        },
        unless="the measures that were compared have no distribution",
    ),
    Figure(
        name="sweep",
        title="A model over a grid",
        caption="A measure of a model over a grid of its parameters, with the range of the "
        "replicates and any prediction of theory.",
        step=Step("cliquedb sweep MODEL --vary GRID --measure M --name NAME", "sweep_summary"),
        painter="sweeps:sweep",
        queries={"points": "from sweep_results"},
        subject="sweep",
    ),
]

FIGURES: dict[str, Figure] = {
    figure.name: figure for figure in [*_CLIQUES, *_MECHANISMS, *_PROPERTIES, *_FITS, *_COMPARISONS]
}
"""The figures, by the names that commands use."""
