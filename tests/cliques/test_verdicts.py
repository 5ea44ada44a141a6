"""A summary claims only what the data supports, and the same under any schedule."""

import json

import networkx as nx
import numpy as np
import pytest
from helpers import run

import cliquedb
from cliquedb.models import GNM, BarabasiAlbert, Copying
from cliquedb.present import scaling
from cliquedb.studies import verdicts

DENSIFYING, STEADY, CLOSED = "Densifying:", "Little or no densification:", "A closed population:"


def at_random_times(edges):
    rows = np.random.default_rng(1).permutation(edges)
    return np.column_stack([rows, np.arange(len(rows))])


def headlines(net, period):
    """The sentences under three schedules, which must agree to the digit."""
    schedules = {}, {"every": period}, {"growth": 1.7}
    first, *others = (scaling.sentences(net.analyze(**each).findings()) for each in schedules)
    assert others == [first, first]
    return first


@pytest.mark.parametrize(
    ("file", "period", "opening"),
    [
        ("temporal/CollegeMsg.txt.gz", "30 days", DENSIFYING),
        ("temporal/sx-mathoverflow.txt.gz", "90 days", DENSIFYING),
        ("temporal/soc-sign-bitcoinalpha.csv.gz", "30 days", None),
        ("temporal/email-Eu-core-temporal.txt.gz", 10**6, CLOSED),
        ("formats/Contacts_Hospital.csv", "1 hour", CLOSED),
        ("formats/thiers_2011.csv", 3600, CLOSED),
    ],
)
def test_public_networks(db, reference, file, period, opening):
    said = headlines(db.load(reference / file), period)
    assert said[0].startswith(opening or "")
    assert ("N^" in " ".join(said)) == (opening != CLOSED)


@pytest.mark.parametrize(
    ("model", "nodes", "opening"),
    [
        (Copying(0.7), 500, DENSIFYING),
        (Copying(0), 10_000, STEADY),
        (BarabasiAlbert(3), 10_000, STEADY),
    ],
)
def test_grown_networks(db, model, nodes, opening):
    assert headlines(db.generate(model, nodes, seed=1), nodes // 7)[0].startswith(opening)


def test_a_start_from_a_clique_is_no_densification(db):
    said = repr(db.generate(BarabasiAlbert(15), 1000, seed=1).analyze())
    assert "No steady densification" in said and "Densifying" not in said


@pytest.mark.parametrize("edges", [600, 10_000])
def test_a_random_graph_at_random_times_is_closed(db, edges):
    net = db.load(at_random_times(GNM(edges).edges(300, seed=1)), name="random")
    assert headlines(net, edges // 30)[0].startswith(CLOSED)
    said = repr(net.analysis())
    assert "N^" not in said and "Densifying" not in said and "exponent " not in said
    assert net.exponents().exponent[0] > 1
    assert "exponent" not in str(net.plot("clique-growth").get_legend_handles_labels()[1])


def test_the_share_of_late_edges(db, reference):
    files = ["temporal/CollegeMsg.txt.gz", "temporal/sx-mathoverflow.txt.gz"]
    files += ["temporal/email-Eu-core-temporal.txt.gz", "formats/Contacts_Hospital.csv"]
    for name, file in enumerate(files):
        db.load(reference / file, str(name))
    shares = db.sql("from network_population")
    assert shares.late_edge_share.round(2).tolist() == [0.14, 0.08, 0.24, 0.25]
    assert shares.closed.tolist() == [False, False, True, True]


def test_published_counts_show_a_closed_population_too(db, reference):
    for name in ("CollegeMsg", "email-Eu-core-temporal", "sx-mathoverflow"):
        db.load(reference / "published" / f"{name}.csv")
    assert db.sql("from network_population").closed.tolist() == [False, True, False]


def test_an_exponent_is_tentative_on_a_narrow_range_or_few_cliques(db):
    net = db.load(cliquedb.sample_path())
    narrow = net.analyze(every_edge=True, max_k=3, fit_nodes=(2500, None))
    assert narrow.exponents().points.min() > 1000 and narrow.exponents().tentative.all()
    assert "Too little growth to judge" in repr(narrow)
    path = [(node, node + 1, node) for node in range(2000)]
    few = db.load([*path, (0, 2, 3), (50, 52, 60)], "few", columns="1,2,3").exponents()
    assert few.points.min() > 16 and few.tentative.tolist() == [False, True]


def test_exponents_whose_ranges_overlap_are_not_ranked():
    def rows(*exponents):
        return [
            {"exponent": e, "exponent_low": e - 0.2, "exponent_high": e + 0.2, "tentative": False}
            for e in exponents
        ]

    edges, *larger = rows(1.51, 1.56, 1.47, 1.50, 1.30, 1.39, 1.59, 1.81, 1.78)
    assert verdicts.larger_cliques(edges, larger) == ("unclear", None)
    assert verdicts.larger_cliques(edges, rows(1.7, 2.5, 2.1)) == ("faster", *rows(2.5))
    assert verdicts.larger_cliques(edges, rows(1.0)) == ("no faster", None)


@pytest.mark.parametrize("options", [{}, {"estimate": True}, {"max_k": 3}])
def test_the_default_snapshots_leave_the_chosen_ones_as_they_are(db, options):
    net = db.load(cliquedb.sample_path())
    chosen = net.analyze(at_nodes=[30, 200], **options)
    counts = chosen.clique_counts().query("k == 3")
    graphs = [net.at(nodes=size).to_networkx() for size in (30, 200)]
    assert counts["count"].tolist() == [sum(nx.triangles(g).values()) // 3 for g in graphs]
    assert chosen.findings().default_exponents[0]["max_nodes"] == 200


def test_only_estimates_are_marked_as_such(folder):
    (folder / "all.txt").write_text("".join(f"{u} {v} {v}\n" for v in range(70) for u in range(v)))
    said = run("analyze", "all.txt").stdout
    assert "e+" in said and "~" not in said and "exact, and shortened" in said
    assert json.loads(run("analyze", "all", "--format", "json").stdout)["densifying"] == "yes"


def test_a_compared_exponent_says_what_it_was_taken_on(db):
    net = db.load(cliquedb.sample_path())
    net.analyze()
    net.compare("shuffled", measures="exponent_2,edges", replicates=1)
    query = "select taken_on, outdated from model_comparison order by measure_order"
    taken = "57 snapshots of 10 to 3,000 nodes"
    assert db.rows(query).rows == [(taken, False), (None, False)]
    net.analyze(growth=2)
    assert db.rows(query).rows == [(taken, True), (None, False)]
