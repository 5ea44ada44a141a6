"""What is drawn is what the views hold."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from cliquedb.models import LPAM, Kronecker


def line(ax, start):
    [found] = [
        each
        for each in ax.lines
        if (each.get_gid() == start or each.get_label().startswith(start)) and len(each.get_xdata())
    ]
    return found.get_xydata()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def rows(db, query):
    found = np.array(db.rows(query).rows, float)
    assert found.size
    return found


A = "network = 'a'"
LPAM_A = f"{A} and model = 'lpam'"
LAST = "qualify snapshot = max(snapshot) over ()"

# A figure, a line in it, and the query that gives the line's points.
SERIES = [
    ("clique-growth", "k=3", f"nodes, log10(count) from clique_growth where {A} and k = 3"),
    ("clique-growth", "envelope", f"nodes, log10_envelope from clique_summary where {A}"),
    ("exponents", "a", f"k, exponent from scaling_exponents where {A} and exponent is not null"),
    (
        "exponents",
        "Shuffled",
        f"right(measure, 1)::int, mean from model_comparison where {A} and model = 'shuffled' "
        "and measure like 'exponent%'",
    ),
    ("clique-sizes", "a", f"k, log10(count) from clique_growth where {A} and nodes = 150"),
    (
        "clique-sizes",
        "LPAM",
        f"k, log10_median from model_growth where {LPAM_A} and log10_high is not null {LAST}",
    ),
    ("mean-clique-size", "a", f"nodes, mean_clique_size from clique_summary where {A}"),
    (
        "mean-clique-size",
        "LPAM",
        f"nodes, mean from model_snapshots where {LPAM_A} and measure = 'mean_clique_size'",
    ),
    ("attachment", "observed", f"attachment_ratio, 0 from growth_mechanisms where {A}"),
    (
        "attachment-growth",
        "a",
        f"nodes, attachment_ratio from snapshot_mechanisms where {A} and attachment_nodes > 0",
    ),
    (
        "link-distance",
        "links",
        f"nodes, link_distance from snapshot_mechanisms where {A} and closing_edges > 0",
    ),
    (
        "link-distance",
        "random",
        f"nodes, random_distance from snapshot_mechanisms where {A} and closing_edges > 0",
    ),
    ("degrees", "a", f"degree, share from degree_distribution where {A}"),
    ("clustering", "a", f"degree, clustering from clustering_by_degree where {A}"),
    ("components", "a", f"size, count from component_sizes where {A}"),
    ("distances", "a", f"distance, share from distance_histogram where {A}"),
    (
        "distributions",
        "$G(n, m)$",
        f"value, mean_at_least from comparison_distributions where {A} and model = 'gnm' "
        "and distribution = 'degree' and value > 0 and mean > 0",
    ),
    ("realizations", "a", f"k, log10(count) from clique_growth where {A} and nodes = 150"),
]


@pytest.mark.parametrize(
    ("figure", "label", "query"), SERIES, ids=[" ".join(s[:2]) for s in SERIES]
)
def test_a_series_is_its_view(study, figure, label, query):
    assert_allclose(line(study["a"].plot(figure), label), rows(study, f"select {query} order by 1"))


def test_growth_has_every_size_and_the_envelopes_exponent(study):
    ax = study["a"].plot("clique-growth")
    [[largest]] = study.rows(f"select max(k) from clique_growth where {A}").rows
    assert {f"k={k}" for k in range(2, largest + 1)} <= {each.get_gid() for each in ax.lines}
    assert legend(ax) == [f"envelope, exponent {study['a'].envelope().exponent[0]:.2f}"]


def test_tentative_exponents_are_open(study):
    query = f"select k, exponent from scaling_exponents where {A} and tentative and exponent >= 0"
    assert_allclose(line(study["a"].plot("exponents"), "open"), rows(study, query))


def test_a_cut_at_max_k_is_said_and_hides_the_envelope(db):
    net = db.generate(LPAM(p=0.5, r=1), nodes=300, seed=1, name="a")
    net.analyze(max_k=3)
    for figure in ("clique-growth", "exponents", "clique-sizes"):
        assert "counted only to $k$ = 3" in legend(net.plot(figure))
    assert not any("exponent" in text for text in legend(net.plot("clique-growth")))


def test_estimates_are_open_with_their_intervals(db):
    edges = [(a, b, max(a, b)) for a, b in nx.gnp_random_graph(260, 0.8, seed=1).edges]
    net = db.load(edges, name="a", columns="1,2,3")
    net.analyze(estimate=True, samples=1000, at_nodes=[20, 260])
    query = "from clique_growth where nodes = 260 and not exact"
    ax = net.plot("clique-sizes")
    assert_allclose(line(ax, "open"), rows(db, f"select k, log10_count {query}"))
    tops = [segment[1] for segment in ax.collections[0].get_segments()]
    assert_allclose(tops, rows(db, f"select k, log10(count_high) {query} and count_high > 0"))
    assert "estimated, with 95% interval" in legend(net.plot("clique-growth"))


def test_scores_by_model_and_network(study):
    ax = study.plot("kl", "b", "a")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "a"]
    drawn = line(ax, "LPAM")
    query = "select mean_kl from model_ranking where model = 'lpam' order by network desc"
    assert_allclose(drawn[np.argsort(drawn[:, 1]), :1], rows(study, query))


def test_a_fit_over_its_limit_on_part_of_the_network(db):
    net = db.generate(LPAM(p=0.6, r=1), nodes=200, seed=1, name="a")

    def path_or_complete(nodes, rng):
        reach = nodes if rng.random() < 0.5 else 1
        return [(u, v) for u in range(nodes) for v in range(max(u - reach, 0), u)]

    net.fit(path_or_complete, fresh=8, max_nodes=100, max_steps=100_000)
    [(bound, score, nodes)] = db.rows("select is_bound, mean_kl, max_nodes from model_ranking").rows
    assert bound
    ax = net.plot("kl")
    assert [x for each in ax.lines if each.get_marker() == ">" for x in each.get_xdata()] == [score]
    assert "lower bound" in legend(ax)
    expected = rows(db, f"select k, log10_count from clique_growth where nodes = {nodes}")
    assert_allclose(line(net.plot("clique-sizes"), "as fitted"), expected)


def test_the_plane_keeps_bounds_apart(db):
    net = db.generate(LPAM(p=0.3, r=0.5), nodes=150, seed=1, name="a")
    net.fit(["lpam", "copying"], search="grid", step=0.25, fresh=8, max_steps=640_000)
    ax = net.plot("parameters", model="lpam")
    for drawn, kind in zip(ax.collections, ("is_bound", "not is_bound"), strict=True):
        expected = db.rows(f"select x, y from model_landscape where {LPAM_A} and {kind}").rows
        assert sorted(map(tuple, drawn.get_offsets().tolist())) == sorted(expected) != []
    query = "select x, mean_score from model_landscape where is_bound and model = 'copying'"
    ax = net.plot("parameters", model="copying")
    assert_allclose(line(ax, "lower bound"), rows(db, f"{query} and {A} order by x"))


def test_every_realization_is_drawn(study):
    ax = study["a"].plot("realizations", model="lpam")
    edges = [
        10 ** each.get_ydata()[0] for each in ax.lines if "realization=" in str(each.get_gid())
    ]
    [[mean]] = rows(study, f"select mean from model_measures where {LPAM_A} and measure = 'edges'")
    assert (len(edges), np.mean(edges)) == (8, pytest.approx(mean))


def test_link_histogram(study):
    heights = [
        [bar.get_height() for bar in bars] for bars in study["a"].plot("link-histogram").containers
    ]
    query = f"select share, random_share from link_distances where {A} order by distance"
    assert_allclose(heights, rows(study, query).T)


def test_comparison(study):
    ax = study["a"].plot("comparison")
    row = [label.get_text() for label in ax.get_yticklabels()].index("Transitivity")
    query = f"from model_comparison where {A} and measure = 'transitivity' order by model_order"
    assert_allclose(
        ax.collections[0].get_array()[row], rows(study, f"select mean / observed {query}")[:, 0]
    )
    ax = study["a"].plot("comparison", measure="transitivity")
    assert_allclose(line(ax, "mean")[:, :1], rows(study, f"select mean {query}"))
    assert line(ax, "a")[0, 0] == rows(study, f"select observed {query}")[0, 0]


def test_the_power_law_meets_its_tail_and_snapshots_can_be_chosen(db):
    net = db.generate(LPAM(p=0.3, r=1), nodes=2000, seed=1, name="a")
    net.at(nodes=100).describe()
    net.describe()
    ax = net.plot("degrees", cumulative=True)
    [[start, share]] = rows(
        db, "select min_degree, tail_nodes / nodes from degree_fits where nodes = 2000"
    )
    assert_allclose(line(ax, "power law")[0], [start, share])
    assert dict(line(ax, "a"))[start] == pytest.approx(share)
    assert legend(net.plot("degrees", nodes=100))[0] == "a, $N$ = 100"


def test_a_kronecker_matrix_is_the_product(db):
    seed = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    net = db.generate(Kronecker(seed, directed=True), nodes=27, seed=1, name="k")
    product = np.kron(seed, np.kron(seed, seed))
    assert (net.plot("adjacency", directed=True).images[0].get_array().filled(0) == product).all()
    symmetric = (product | product.T) * (1 - np.eye(27))
    assert (net.plot("adjacency").images[0].get_array().filled(0) == symmetric).all()


def test_a_large_matrix_is_drawn_in_blocks(db):
    graph = nx.connected_watts_strogatz_graph(301, 6, 0.5, seed=1)
    image = db.load(list(graph.edges), name="g").plot("adjacency").images[0].get_array().filled(0)
    matrix = np.pad(nx.to_numpy_array(graph, range(301)), (0, 1), constant_values=np.nan)
    assert_allclose(image, np.nanmean(matrix.reshape(151, 2, 151, 2), axis=(1, 3)))


def test_a_sweep_beside_theory(db):
    grid = {"mean_degree": [0.5, 1, 2]}
    db.sweep("gnp", 200, grid, ["edges", "giant_share"], replicates=3, seed=1, name="s")
    ax = db.plot("sweep", "s", measure="giant-share")
    query = "from sweep_results where measure = 'giant_share' order by x"
    assert_allclose(line(ax, "mean"), rows(db, f"select x, mean {query}"))
    assert_allclose(line(ax, "theory"), rows(db, f"select x, theory {query}"))
    assert db.plot("sweep", "s").get_ylabel() == "Edges"
