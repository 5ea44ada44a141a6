"""Slow, plain answers that share no code with cliquedb."""

import csv
from collections import Counter

import networkx as nx


def enumerate_cliques(graph):
    """Count by size, by listing every clique."""
    return dict(sorted(Counter(map(len, nx.enumerate_all_cliques(nx.Graph(graph)))).items()))


def first_contacts(rows):
    """Each pair's earliest row, in order of time and then of rows."""
    seen, edges = set(), []
    for source, target, time in sorted(rows, key=lambda row: row[2]):
        if source != target and frozenset((source, target)) not in seen:
            seen.add(frozenset((source, target)))
            edges.append((source, target, time))
    return edges


def expected_counts(path):
    with path.open() as file:
        return {int(row["k"]): int(row["count"]) for row in csv.DictReader(file)}


def published_rows(path):
    """The paper's table, as (nodes, {k: count}) per snapshot."""
    with path.open() as file:
        _, *rows = csv.reader(file)
    return [
        (int(float(nodes)), {k: int(float(c)) for k, c in enumerate(counts, 2) if c and float(c)})
        for nodes, *counts in rows
    ]
