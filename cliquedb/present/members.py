"""Summaries of who is in the cliques, and since when."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cliquedb.present.document import Document, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import Row, count_text, moment, percent, plural, spread

if TYPE_CHECKING:
    from cliquedb.store.queries import Rows
    from cliquedb.studies.cliques import Clique
    from cliquedb.studies.members import Histories, Ranking
    from cliquedb.times import Clock

_SNAPSHOTS = 20


def cliques(found: Sequence[Clique], clock: Clock | None) -> Document:
    """List maximal cliques."""
    if not found:
        return ["There is no such clique."]
    rows = [[str(len(names)), _when(clock, born), _names(names)] for born, names in found]
    return [Table(["size", "born", "members"], rows, left=[1, 2])]


def ranking(found: Ranking) -> Document:
    """List nodes by their cliques, and say how concentrated those are."""
    from cliquedb.studies.members import LEADERS

    if found.top_share is None:
        return [f"There is no clique of {found.k} nodes."]
    rows = [
        [
            *(name, count_text(count), percent(share), f"{degree:,}", str(largest or "-")),
            _when(found.clock, arrived),
            *("-" if value is None else str(value) for value in attributes),
        ]
        for name, count, share, degree, largest, arrived, *attributes in zip(
            *found.columns.values(), strict=True
        )
    ]
    columns = ["node", "cliques", "share", "degree", "largest", *list(found.columns)[5:]]
    return [
        Table(columns, rows, left=[0, *range(5, len(columns))]),
        "",
        f"Cliques of {found.k} nodes: {count_text(found.total)}. "
        f"{percent(found.top_share)} of them would go with the top {LEADERS} nodes.",
    ]


def histories(found: Histories) -> Document:
    """Follow some nodes' cliques through the snapshots."""
    shown = spread(range(len(found.cuts)), _SNAPSHOTS)
    rows = [
        [
            _when(found.clock, found.cuts[at].ticks),
            *(count_text(counts[at]) for counts in found.counts.values()),
        ]
        for at in shown
    ]
    document: Document = [
        Heading(f"Cliques of {found.k} nodes that hold each node"),
        Table(["time", *found.counts], rows, left=[0]),
    ]
    if len(shown) < len(found.cuts):
        every = plural(len(found.cuts), "snapshot")
        document.append(Note(f"{len(shown)} of {every}. --format csv prints all."))
    return document


def milestones(firsts: Rows, jumps: Rows) -> Document:
    """Show the first clique of each size, and the edge that completed the most."""
    if not firsts.rows:
        return ["The network has no edges."]

    def edge(row: Row) -> list[str]:
        when = moment(row["timestamp"], row["time_exact"])
        return [str(row["k"]), when, f"{row['source']} - {row['target']}"]

    first = [[*edge(row), _names(row["members"])] for row in firsts.records()]
    most = [[*edge(row), count_text(row["count"])] for row in jumps.records() if row["rank"] == 1]
    columns = ["k", "time", "edge"]
    beginnings: Document = [
        Heading("The first clique of each size, and the edge that completed it"),
        Table([*columns, "members"], first, left=[1, 2, 3]),
    ]
    leaps: Document = [
        Heading("The edge that completed the most cliques of each size"),
        Table([*columns, "cliques"], most, left=[1, 2]),
        Note("The view clique_jumps has the next ones too."),
    ]
    return paragraphs([beginnings, leaps if most else []])


def _names(names: Sequence[str]) -> str:
    """Part names by commas or, if they have some, as ``Pound, Ezra`` does, by semicolons."""
    return ("; " if any("," in name for name in names) else ", ").join(names)


def _when(clock: Clock | None, ticks: int | None) -> str:
    return "-" if clock is None or ticks is None else clock.format(ticks)
