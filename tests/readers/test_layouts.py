"""A network in any layout is read as that network or refused, and never as another."""

import csv
import io
import random
import shlex
from itertools import combinations, product
from pathlib import Path

import click
import networkx as nx
import pytest
from reading import first_contacts, size

from cliquedb.cli.reading import reading_options
from cliquedb.errors import InputError
from cliquedb.readers import ReadOptions, read

LAYOUTS = Path(__file__).parents[1] / "inputs" / "layouts"
CASES = list(csv.DictReader((LAYOUTS / "expected.csv").read_text().splitlines()))


def parsed(arguments):
    command = click.command()(reading_options(lambda **options: ReadOptions(**options)))
    return command.main(shlex.split(arguments), standalone_mode=False)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(case):
    path = LAYOUTS / case["file"]
    if case["outcome"] == "refuse":
        with pytest.raises(InputError, match="cut short"):
            read(path, ReadOptions(skip_bad_rows=True))
        return
    expected = int(case["nodes"]), int(case["edges"]), int(case["triangles"])
    for timed in (True, False):
        assert size(read(path, parsed(case["options"]), timed=timed)) == expected
    try:
        events = read(path)
    except InputError as error:
        assert case["outcome"] == "ask"
        assert case["options"].split()[0] in str(error)
        assert ("--skip-bad-rows" in str(error)) == (case["options"] == "--skip-bad-rows")
    else:
        assert size(events) == expected
        assert case["outcome"] == "ask" or (events.clock is None) == (case["outcome"] == "static")


def network(chance):
    """Return rows of two numbered nodes, in the order of their times, and the number of nodes."""
    nodes = chance.choice([12, 20, 50, 150])
    graph = nx.powerlaw_cluster_graph(nodes, chance.choice([2, 3]), 0.5, chance.randrange(10**6))
    labels = chance.choice([list(range(1, nodes + 1)), chance.sample(range(1, nodes + 1), nodes)])
    edges = [(labels[u], labels[v]) for u, v in graph.edges]
    order = chance.choice(["sorted", "grown", "shuffled"])
    if order == "shuffled":
        edges = [tuple(chance.sample(edge, 2)) for edge in chance.sample(edges, len(edges))]
    return sorted(edges, key=max if order == "grown" else None if order == "sorted" else len), nodes


ENDS = [("source", "target"), ("u", "v"), ("from", "to"), ("id1", "id2"), ("wer", "wen")]
TIMES = {
    "time": lambda row: row * 3,
    "day": lambda row: row // 4 + 1,
    "t": lambda row: 20 * (row // 2 + 7),
    "timestamp": lambda row: 1_300_000_000 + 977 * row,
    "date": lambda row: f"{2001 + row // 28}-03-{row % 28 + 1:02}",
}
OTHERS = {
    "weight": lambda chance, row: chance.choice([1, 1, 1, 2, 3, 5]),
    "score": lambda chance, row: round(chance.random(), 3),
    "sign": lambda chance, row: chance.choice([1, 1, -1]),
    "to_all": lambda chance, row: chance.choice([0, 1]),
    "layer": lambda chance, row: chance.choice([1, 2, 3]),
    "kind": lambda chance, row: chance.choice(["mail", "call"]),
    "id": lambda chance, row: row + 1,
}


def as_columns(chance, edges, nodes, name):
    """The ends side by side, among a time and other columns in any order."""
    header = chance.choice(ENDS)
    blocks = [[(title, [name(edge[at]) for edge in edges]) for at, title in enumerate(header)]]
    times = None
    if chance.random() < 0.7:
        title = chance.choice(list(TIMES))
        times = [TIMES[title](row) for row in range(len(edges))]
        blocks.append([(title, times)])
    headed = chance.random() < 0.5
    # Without a name, a row's number is a time for all that anyone can tell.
    for title in chance.sample(
        [o for o in OTHERS if headed or o != "id"], chance.choice([0, 1, 1, 2])
    ):
        blocks.append([(title, [OTHERS[title](chance, row) for row in range(len(edges))])])
    if chance.random() < 0.6:
        chance.shuffle(blocks)
    titles, columns = zip(*(column for block in blocks for column in block), strict=True)
    return [titles] * headed + list(zip(*columns, strict=True)), times


def as_matrix(chance, edges, nodes, name):
    weight, every = chance.choice([lambda u, v: 1, lambda u, v: u * v % 7 + 1]), range(1, nodes + 1)
    linked = {*edges, *((v, u) for u, v in edges)}
    rows = [[weight(u, v) * ((u, v) in linked) for v in every] for u in every]
    labelled = chance.random() < 0.5
    rows = [[name(u), *row] for u, row in zip(every, rows, strict=True)] if labelled else rows
    return [[*[""] * labelled, *map(name, every)]] * (chance.random() < 0.7) + rows, None


def as_adjacency_list(chance, edges, nodes, name):
    graph = nx.Graph(edges)
    return [[name(u), *map(name, graph[u])] for u in graph], None


def as_all_pairs(chance, edges, nodes, name):
    linked, every = set(map(frozenset, edges)), range(1, nodes + 1)
    pairs = chance.choice([product(every, every), combinations(every, 2)])
    rows = [(name(u), name(v), int({u, v} in linked)) for u, v in pairs]
    return [("ego", "alter", "knows")] * (chance.random() < 0.5) + rows, None


def as_memberships(chance, edges, nodes, name):
    header = chance.choice([("paper", "author", "year"), ("bill", "sponsor", "congress")])
    rows = [(at + 1, name(node), 2000 + at // 5) for at, edge in enumerate(edges) for node in edge]
    return [header, *rows], None


def as_lists(chance, edges, nodes, name):
    mark, graph = chance.choice([";", "; ", "|"]), nx.DiGraph(edges)
    rows = [(name(u), mark.join(map(name, graph[u]))) for u in graph if graph[u]]
    return [("from", "to"), *rows], None


def written(seed):
    """Return a file, the network that it holds, and each edge's time if it has them."""
    chance = random.Random(seed)
    edges, nodes = network(chance)
    name = chance.choice([str, str, lambda n: str(n + 1100), "n{}".format, "Ann {}son".format])
    others = [as_matrix, as_adjacency_list, as_all_pairs, as_memberships, as_lists]
    rows, times = chance.choice([*others, *[as_columns] * 12])(chance, edges, nodes, name)
    text = io.StringIO()
    text.write(chance.choice(["", "", "# made by a script\n", "Contact report\n\n"]))
    csv.writer(text, delimiter=chance.choice(",\t ;")).writerows(rows)
    return text.getvalue(), [frozenset(map(name, edge)) for edge in edges], times


def ranks(values):
    return [sorted(set(values)).index(value) for value in values]


@pytest.mark.parametrize(
    "seeds", [range(300), pytest.param(range(300, 20_000), marks=pytest.mark.slow)]
)
def test_a_network_in_a_random_layout(read_text, seeds):
    were_read = 0
    for seed in seeds:
        text, edges, times = written(seed)
        try:
            events = read_text(text, timed=seed % 4 > 0)
        except InputError as error:
            assert "--skip-bad-rows" not in str(error), seed
            continue
        found = first_contacts(events)
        assert set(found) == set(edges), seed
        if events.clock is not None:
            assert times and ranks([found[edge] for edge in edges]) == ranks(times), seed
        were_read += 1
    assert were_read > len(seeds) * 0.4
