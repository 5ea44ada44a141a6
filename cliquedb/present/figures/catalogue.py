"""Every figure. `cliquedb.store.figures` has the rows that each one reads."""

from cliquedb.present.figures.figure import Figure, Step

ANALYZE = Step("cliquedb analyze NAME", "clique_summary", takes_counts=True)
_LOAD = Step("cliquedb load FILE --name NAME", "network_summary")
_MEASURE_LINKS = Step("cliquedb mechanisms NAME", "growth_mechanisms")
_DESCRIBE = Step("cliquedb describe NAME", "network_properties")
_FIT = Step("cliquedb fit NAME", "model_ranking", takes_counts=True)
_COMPARE = Step("cliquedb compare NAME", "model_comparison")

_NO_RATIO = "no newcomer linked to a neighbour of its first contact"
_NO_CLOSING = "no edge linked two nodes that were already connected"


_CLIQUES = [
    Figure(
        name="clique-growth",
        title="Cliques against nodes",
        caption="The number of cliques of each size k as the network grows, with the envelope "
        "that the commonest size traces.",
        step=ANALYZE,
        painter="cliques:growth",
        by_size=True,
        growing=True,
    ),
    Figure(
        name="exponents",
        title="Exponents against clique size",
        caption="The slope of ln(k-cliques) on ln(nodes) for each size k, with bars for its range "
        "over fit windows, beside any fitted or compared models.",
        step=ANALYZE,
        painter="cliques:exponents",
        by_size=True,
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
        by_size=True,
        several=True,
    ),
    Figure(
        name="mean-clique-size",
        title="Mean clique size",
        caption="The mean size of all cliques with two or more nodes as the network grows, beside "
        "any fitted models.",
        step=ANALYZE,
        painter="cliques:mean_size",
        several=True,
        growing=True,
        unless="the mean needs edges, and counting that did not stop at a max_k",
    ),
    Figure(
        name="members",
        title="Members of the largest cliques",
        caption="Up to five of the largest maximal cliques, oldest first; a node or an edge has "
        "the colour of the first that holds it.",
        step=_LOAD,
        painter="members:largest",
        finder="cliques:to_draw",
    ),
]

_IN_TIME = [
    Figure(
        name="window-cliques",
        title="Cliques in sliding windows",
        caption="The cliques of each size in each window, at its start, over their range with the "
        "timestamps shuffled if that was compared.",
        step=Step("cliquedb analyze NAME --window WIDTH", "window_summary"),
        painter="windows:counts",
        by_size=True,
        growing=True,
        unless="every window is empty",
    ),
    Figure(
        name="sizes-in-time",
        title="Clique size against time",
        caption="The number of cliques of each size k over time: in sliding windows if those were "
        "counted, and otherwise in the growing network.",
        step=ANALYZE,
        painter="windows:sizes",
        by_size=True,
        growing=True,
        unless="it has no edges, or no times",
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
        several=True,
    ),
    Figure(
        name="clustering",
        title="Clustering against degree",
        caption="The mean clustering C(k) of the nodes of each degree k from 2 up, with the slope "
        "of ln C(k) on ln k.",
        step=_DESCRIBE,
        painter="properties:clustering",
        several=True,
        unless="no node has two neighbours",
    ),
    Figure(
        name="components",
        title="Component sizes",
        caption="The number of connected components of each size.",
        step=_DESCRIBE,
        painter="properties:components",
        several=True,
    ),
    Figure(
        name="distances",
        title="Distance histogram",
        caption="The share of connected pairs of nodes at each distance.",
        step=_DESCRIBE,
        painter="properties:distances",
        several=True,
    ),
    Figure(
        name="adjacency",
        title="Adjacency matrix",
        caption="The adjacency matrix, with nodes in order of arrival, or by number where there "
        "are no times, and in blocks if there are more than 256.",
        step=_LOAD,
        painter="matrix:adjacency",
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
        by_size=True,
        growing=True,
    ),
    Figure(
        name="parameters",
        title="Score over the parameter plane",
        caption="A fitted model's mean score at each point that the search tried; triangles are "
        "lower bounds, where realizations were dropped or too costly.",
        step=_FIT,
        painter="fits:plane",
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
    ),
    Figure(
        name="distributions",
        title="A distribution beside the models'",
        caption="A distribution of the network, by default of its degrees, beside the mean of "
        "each compared model's replicates.",
        step=_COMPARE,
        painter="comparisons:distributions",
        unless="the measures that were compared have no distribution",
    ),
    Figure(
        name="excess",
        title="Cliques beyond the degrees",
        caption="The cliques of each size over their mean in networks rewired to keep every node's "
        "degree at every snapshot; at 1, degrees and their timing are enough.",
        step=Step("cliquedb compare NAME --against rewired-growth", "clique_excess"),
        painter="comparisons:excess",
        by_size=True,
        growing=True,
        unless="too few edges could be rewired, or there are no triangles to compare",
    ),
    Figure(
        name="sweep",
        title="A model over a grid",
        caption="A measure of a model over a grid of its parameters, with the range of the "
        "replicates and any prediction of theory.",
        step=Step("cliquedb sweep MODEL --vary GRID --measure M --name NAME", "sweep_summary"),
        painter="sweeps:sweep",
        subject="sweep",
    ),
]

FIGURES: dict[str, Figure] = {
    figure.name: figure
    for figure in [*_CLIQUES, *_IN_TIME, *_MECHANISMS, *_PROPERTIES, *_FITS, *_COMPARISONS]
}
"""The figures, by the names that commands use."""
