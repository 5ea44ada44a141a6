"""The summary of how a network's links formed."""

from collections.abc import Mapping, Sequence

from cliquedb.present.document import Bar, Cell, Document, Facts, Heading, Note, Table
from cliquedb.present.loading import size_and_span
from cliquedb.present.numbers import (
    Row,
    estimate,
    number,
    percent,
    plural,
    range_text,
    ranges,
    spread,
)
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows

MOST_BARS = 6
MOST_SNAPSHOTS = 5

RARE = 0.001
"""Distances are drawn up to the last that has this share of the links or of the random pairs."""


def summary(record: Record, found: Mapping[str, Rows]) -> Document:
    """Return the network's size, and the `details`."""
    return [Heading(f"{record.name}: {size_and_span(record)}"), "", *details(found)]


def details(found: Mapping[str, Rows]) -> Document:
    """Return the totals, the distances beside their null, and a few of the snapshots."""
    [totals] = found["totals"].records()
    facts = {"Attachment": _attachment(totals), "Link distance": _distance(totals)}
    facts["Edges"] = [
        f"{totals['closing_edges']:,} within a component, {totals['joining_edges']:,} joining two,",
        f"{totals['new_node_edges']:,} to a new node",
    ]
    parts: Document = [Facts(facts)]
    if totals["closing_edges"]:
        parts += ["", _histogram(found["link_distances"].records(), totals["exact"])]
        parts += ["", _snapshots(found["snapshots"].records())]
        parts.append(Note("~ Sampled, with 95% intervals. --format csv has every snapshot."))
    return parts


def _attachment(totals: Row) -> list[str]:
    if totals["attachment_ratio"] is None:
        return ["undefined: no node linked to a neighbour of its first contact"]
    lines = [
        f"ratio {totals['attachment_ratio']:.2f} over {plural(totals['attachment_nodes'], 'node')}"
        f" (1 is no preference for degree)",
        f"{totals['interval_attachment_ratio']:.2f} as the mean over snapshots",
    ]
    if totals["tied_share"]:
        lines[1] += f"; {percent(totals['tied_share'])} of first edges are tied"
    return lines


def _distance(totals: Row) -> list[str]:
    if not totals["closing_edges"]:
        return ["undefined: no edge linked two nodes that were already connected"]
    real = estimate(totals, "link_distance", totals["exact"])
    return [f"{real}, against {estimate(totals, 'random_distance', False)} for random pairs"]


def _histogram(bins: Sequence[Row], exact: bool) -> Table:
    keys = ("share", "random_share")
    common = [row["distance"] for row in bins if max(row[key] for key in keys) >= RARE]
    spans = ranges(max(common, default=len(bins)), MOST_BARS)
    spans[-1] = range(spans[-1].start, len(bins) + 1)
    shares = [
        [sum(row[key] for row in bins[span.start - 1 : span.stop - 1]) for key in keys]
        for span in spans
    ]
    most = max(map(max, shares))
    rows: list[list[Cell]] = [
        [range_text(span), percent(real), Bar(real, most, 16), percent(null), Bar(null, most, 16)]
        for span, (real, null) in zip(spans, shares, strict=True)
    ]
    return Table(["distance", "links" if exact else "~links", "", "~random", ""], rows, left=[2, 4])


def _snapshots(intervals: Sequence[Row]) -> Table:
    rows = [
        [
            f"{row['nodes']:,}",
            number(row["attachment_ratio"]),
            estimate(row, "link_distance", row["exact"]),
            estimate(row, "random_distance", False),
        ]
        for row in spread([row for row in intervals if row["closing_edges"]], MOST_SNAPSHOTS)
    ]
    return Table(["at nodes", "attachment", "link distance", "random"], rows)
