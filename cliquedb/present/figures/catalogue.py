"""Every figure, with the rows that it reads from the views."""

from cliquedb.present.figures.figure import Figure

_ANALYZE = "cliquedb analyze NAME"

_CLIQUES = [
    Figure(
        name="clique-growth",
        title="Cliques against nodes",
        caption="The number of cliques of each size k as the network grows, with the envelope "
        "that the commonest size traces.",
        command=_ANALYZE,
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
        counted=True,
    ),
    Figure(
        name="exponents",
        title="Exponents against clique size",
        caption="The slope of ln(k-cliques) on ln(nodes) for each size k, with bars for its range "
        "over fit windows, beside any fitted or compared models.",
        command=_ANALYZE,
        painter="cliques:exponents",
        queries={"slopes": "from scaling_exponents where exponent is not null"},
        several=True,
        growing=True,
        counted=True,
    ),
    Figure(
        name="clique-sizes",
        title="Clique-size distribution",
        caption="The number of cliques of each size in the last snapshot, beside any fitted or "
        "compared models.",
        command=_ANALYZE,
        painter="cliques:sizes",
        queries={
            "counts": """
                from clique_growth qualify snapshot = max(snapshot) over (partition by network)
            """,
        },
        several=True,
        counted=True,
    ),
    Figure(
        name="mean-clique-size",
        title="Mean clique size",
        caption="The mean size of all cliques with two or more nodes as the network grows, beside "
        "any fitted models.",
        command=_ANALYZE,
        painter="cliques:mean_size",
        queries={
            "snapshots": "from clique_summary where mean_clique_size is not null",
        },
        several=True,
        growing=True,
        counted=True,
    ),
]

FIGURES: dict[str, Figure] = {figure.name: figure for figure in _CLIQUES}
"""The figures, by the names that commands use."""
