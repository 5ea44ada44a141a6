"""Group events, spells and graph files."""

import io
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import listed, pairs, rows, size

import cliquedb
from cliquedb.errors import InputError, LimitError
from cliquedb.readers import ReadOptions, read

GROUPS = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=6), max_size=6)


@settings(max_examples=40)
@given(GROUPS, st.integers(2, 6), st.randoms())
def test_a_group_links_all_its_members_at_its_time(groups, most, chance):
    groups = [["a", "b"], *groups]
    expected = sorted(
        (*pair, year)
        for year, group in enumerate(groups)
        if len(set(group)) <= most
        for pair in combinations(sorted(set(group)), 2)
    )
    members = [(f"p{year}", who, year) for year, group in enumerate(groups) for who in group]
    chance.shuffle(members)
    lists = pd.DataFrame({"who": groups, "year": range(len(groups))})
    for table, options in (
        (pd.DataFrame(members, columns=["paper", "who", "year"]), {"group": "paper"}),
        (lists, {}),
        (lists.assign(who=lists.who.map("; ".join)), {"split": ";"}),
        (lists.assign(who=lists.who.map(str)), {"split": ","}),
    ):
        events = read(table, ReadOptions(member="who", max_group_size=most, **options))
        assert sorted((*sorted(row[:2]), row[2]) for row in rows(events)) == expected
        assert events.largest_group == max(len(set(g)) for g in groups if len(set(g)) <= most)


def test_a_sender_and_its_recipients(read_text):
    mail = 'year,from,to,cc\n1,a,"""B, b"" <b@x>, c",d\n2,c,,\n'
    sent = read_text(mail, source="from", target="to+cc", split=",")
    assert rows(sent) == [("a", '"B, b" <b@x>', 1), ("a", "c", 1), ("a", "d", 1)]
    assert size(read_text(mail, member="from+to+cc", split=",")) == (4, 6, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,a,1\n1,b,2\n", "line 3.*several times.*--group 1[+]3"),
        ("1,a,1\nNA,b,1\n", "line 3.*group is missing"),
        ("Oak,a,1\noak,b,1\n", "--ignore-case"),
        ("1,a,1\n2,b,1\n", "no group has two members"),
    ],
)
def test_doubtful_groups(read_text, text, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read_text(f"paper,author,year\n{text}", group="paper", member="author")


def test_too_large_a_projection_is_refused_before_it_is_made():
    table = pd.DataFrame({"paper": [0] * 20_000 + [1, 1], "author": np.arange(20_002)})
    with pytest.raises(LimitError, match=r"199,990,001 pairs.*--max-group-size"):
        read(table, ReadOptions(group="paper", member="author"))
    assert len(read(table, ReadOptions(group=1, member=2, max_group_size=50)).pairs) == 1


def test_bensons_three_files(tmp_path):
    texts = {"nverts": "3\n1\n2\n", "simplices": "1\n2\n3\n9\n3\n4\n", "times": "7\n8\n5.5\n"}
    paths = [tmp_path / f"mail-{part}.txt" for part in texts]
    for path, text in zip(paths, texts.values(), strict=True):
        path.write_text(text)
    for source in (*paths, paths):
        events = read(source)
        assert rows(events) == [(*"12", 7), (*"13", 7), (*"23", 7), (*"34", 5.5)]
        assert events.origin.files == tuple(map(str, paths))
    paths[1].write_text("1\n2\n")
    with pytest.raises(InputError, match="cut short"):
        read(paths[0])
    paths[1].unlink()
    with pytest.raises(InputError, match=r"mail-simplices\.txt is not beside it"):
        read(paths[0])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("email-Enron", [143, 1800, 9895]),
        pytest.param("tags-math-sx", [1627, 91685, 2915901], marks=pytest.mark.slow),
        pytest.param("congress-bills", [1718, 424932, 56990405], marks=pytest.mark.slow),
    ],
)
def test_public_groups(reference, name, expected):
    counts = cliquedb.count_cliques(reference / "groups" / f"{name}-times.txt.gz", max_k=3)
    assert list(counts.values()) == expected


@pytest.mark.parametrize(
    "text",
    [
        "u,v,start,end\n1,2,1,4\n2,3,2,\n1,2,6,7\n",
        "onset terminus head tail\n1 4 1 2\n2 Inf 2 3\n6 7 1 2\n",
        "1 2 + 1\n2 3 + 2\n2 1 - 4\n1 2 + 6\n1 2 - 7\n8 9 - 7\n",
        "u,v,op,t\n1,2,remove,7\n1,2,add,1\n2,3,add,2\n1,2,remove,4\n1,2,add,6\n",
        "% asym dynamic\n1 2 +1 1\n2 3 +1 2\n3 2 -1 3\n1 2 -1 4\n1 2 +1 6\n1 2 -1 7\n",
        'Source,Target,timeset\n1,2,"<[1, 4]; [6, 7)>"\n2,3,"<[2.0, Infinity]>"\n',
    ],
)
def test_spells(read_text, text):
    events = read_text(text)
    found = [(*row, end) for row, end in zip(rows(events), events.ends.tolist(), strict=True)]
    assert sorted(found) == [("1", "2", 1, 4), ("1", "2", 6, 7), ("2", "3", 2, None)]
    assert set(pairs(read_text(text, timed=False))) == {("1", "2"), ("2", "3")}


@pytest.mark.parametrize("earlier", [0, -1])
def test_an_unknown_earlier_time_leaves_the_others_dated(read_text, earlier):
    events = read_text(f"% sym unweighted\n1 2 1 {earlier}\n2 3 1 1200000000\n")
    assert events.clock.format(events.ticks[1]) == "2008-01-10 21:20:00"


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gml, nx.write_gexf])
def test_graph_files(read_text, write):
    moment, file = 1_700_000_000_000_000_001, io.BytesIO()
    graph = nx.Graph(
        [("Zoë & b", "c", {"time": moment, "w": 2.0}), ("c", "d", {"time": 7, "w": 0.5})]
    )
    graph.add_node("x", team="red")
    write(graph, file)
    events = read_text(file.getvalue(), keep="w,team")
    assert rows(events) == [("Zoë & b", "c", moment), ("c", "d", 7)]
    assert listed(events) == {"x": moment}
    assert events.attributes["w"].tolist() == [2, 0.5]
    assert events.node_attributes["team"].tolist() == [None, None, None, "red"]
    assert pairs(read_text(file.getvalue(), where="w > 1")) == [("Zoë & b", "c")]


def test_igraphs_ids_and_labels_are_names(tmp_path):
    graph = nx.Graph([("ann", "bob")])
    nx.write_graphml(graph, tmp_path / "g.graphml")
    nx.write_gml(graph, tmp_path / "g.gml")
    for file in tmp_path.iterdir():
        assert pairs(read(igraph.Graph.Read(str(file)))) == [("ann", "bob")]


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("0 1 0\n1 0 2\n0 2 0\n", "matrix"),
        (",1,2,3\n1,0,1,\n2,1,0,2\n3,,2,0\n", "matrix"),
        ("X1 X2 X3\n1 0 1 0\n2 1 0 1\n3 0 1 0\n", "matrix"),
        ("3,1,2\n0,0,1\n0,0,1\n1,1,0\n", "matrix"),
        ("1: 2\n2: 1 3\n3:\n", "adjacency-list"),
        ("% weighted edges\n4 2 1\n2 5\n1 5 3 1\n2 1\n\n", "metis"),
        ("1 2\n3\n2 3\n", "groups"),
    ],
)
def test_a_path_in_other_layouts(read_text, text, layout):
    found = set(map(frozenset, pairs(read_text(text, layout=layout))))
    assert found == {frozenset("12"), frozenset("23")}


def test_a_matrix_in_memory():
    assert pairs(read(np.eye(3, k=1), ReadOptions(layout="matrix"))) == [("1", "2"), ("2", "3")]
    frame = pd.DataFrame(np.eye(2, k=1), ["a", "b"], ["a", "b"])
    assert pairs(read(frame, ReadOptions(layout="matrix"))) == [("a", "b")]


def test_integers_past_64_bits_are_kept_as_text(read_text):
    ids = [str(2**64 + 1), str(2**64 + 2)]
    events = read_text(f"source,target,ref\na,b,{ids[0]}\nb,c,{ids[1]}\n", keep="ref", static=True)
    assert events.attributes["ref"].tolist() == ids
