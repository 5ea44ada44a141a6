"""The summary of a description: one snapshot's measures, or how they change over several."""

from collections.abc import Mapping, Sequence
from typing import Any

from cliquedb.analysis.properties import DESCRIBED
from cliquedb.present.document import Bar, Charts, Document, Facts, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import (
    Row,
    estimate,
    moment,
    number,
    percent,
    plural,
    range_text,
    ranges,
    spread,
)
from cliquedb.store.queries import Rows

MOST_BARS = 8
MOST_SNAPSHOTS = 16
SAMPLED = "~ Sampled, with 95% intervals. --exact measures every pair."

# The measures that have words of their own here. Any other is listed under its label.
_WORDED = (
    "nodes edges mean_degree max_degree max_in_degree max_out_degree degree_exponent components "
    "giant_nodes giant_share strong_components strong_giant_nodes strong_giant_share expansion "
    "distance_scale connected_share mean_distance effective_diameter diameter triangles "
    "mean_clustering mean_defined_clustering transitivity clustering_exponent"
)


def summary(found: Mapping[str, Rows], charts: bool = True) -> Document:
    """Return a screenful about the rows of a description, which are given by view."""
    snapshots = found["properties"].records()
    if len(snapshots) > 1:
        return _series(snapshots)
    [row], views = snapshots, {view: rows.records() for view, rows in found.items()}
    facts = {
        "Degree": _degrees(row, views["degree_fits"]),
        "Distance": _distances(row),
        "Clustering": _clustering(row),
        "Components": _components(row),
        "Expansion": _expansion(row),
        "Also": _others(row),
    }
    title = Heading(f"{row['network']}{_moment(row)}: {_size(row)}")
    said = Facts({label: lines for label, lines in facts.items() if lines})
    drawn = [_charts(views)] if charts and row["edges"] else []
    return paragraphs([[title], [said], drawn]) + [Note(SAMPLED)] * (not row["exact"])


def _others(row: Row) -> list[str]:
    said = [
        f"{each.label} {'' if row.get(f'{each.name}_exact', True) else '~'}{row[each.name]:.3g}"
        for each in DESCRIBED
        if each.name not in _WORDED.split() and row[each.name] is not None
    ]
    return [", ".join(said[at : at + 2]) for at in range(0, len(said), 2)]


def _moment(row: Row) -> str:
    if "start_time" in row:
        return f" from {_start(row)} to {moment(row['end_timestamp'], row['end_time_exact'])}"
    if row["time"] is None:
        return ""
    return f" at {'time ' * (not row['timestamp'])}{moment(row['timestamp'], row['time_exact'])}"


def _start(row: Row) -> str:
    return moment(row["start_timestamp"], row["start_time_exact"])


def _size(row: Row) -> str:
    links = plural(row["edges"], "arc" if row["directed"] else "edge")
    return f"{plural(row['nodes'], 'node')}, {links}"


def _degrees(row: Row, fits: Sequence[Row]) -> list[str]:
    if not row["nodes"]:
        return ["undefined: there are no nodes"]
    largest = f"{row['max_degree']:,}"
    if row["directed"]:
        largest = f"{row['max_in_degree']:,} in, {row['max_out_degree']:,} out"
    lines = [f"mean {row['mean_degree']:,.2f}, largest {largest}"]
    for fit in fits:
        if fit["exponent"] is not None and (fit["direction"] != "all") == row["directed"]:
            lines.append(
                f"{fit['direction'] if row['directed'] else 'tail'} k^-{fit['exponent']:.2f} from "
                f"k = {fit['min_degree']:,} ({plural(fit['tail_nodes'], 'node')}, "
                f"KS distance {fit['ks_distance']:.3f})"
            )
    return lines


def _diameter(row: Row) -> str:
    low, high = row["diameter"], row["diameter_high"]
    return number(low, 0) if low == high else f"{low:,} to {high:,}"


def _distances(row: Row) -> list[str]:
    if row["mean_distance"] is None:
        return ["undefined: no two nodes are connected"]
    share = percent(row["connected_share"])
    if row["connected_share_high"] - row["connected_share_low"] > 1e-9:
        share = estimate(row, "connected_share", False, ".1%")
    effective = estimate(row, "effective_diameter", row["exact"])
    return [
        f"mean {estimate(row, 'mean_distance', row['exact'])}, over the {share} of pairs that are "
        "connected",
        f"diameter {_diameter(row)}, effective (90%) {effective}",
    ]


def _clustering(row: Row) -> list[str]:
    if row["transitivity"] is None:
        return ["undefined: no node has two neighbours"]
    law = row["clustering_exponent"]
    return [
        f"mean {row['mean_clustering']:.3g}, or {row['mean_defined_clustering']:.3g} without "
        f"degrees below 2",
        f"transitivity {row['transitivity']:.3g}, {plural(row['triangles'], 'triangle')}"
        + ("" if law is None else f", C(k) as k^{law:.2f}"),
    ]


def _components(row: Row) -> list[str]:
    if not row["nodes"]:
        return ["none"]
    kinds = {"": " weak", "strong_": " strong"} if row["directed"] else {"": ""}
    return [
        f"{row[f'{prefix}components']:,}{kind}; the largest has "
        f"{plural(row[f'{prefix}giant_nodes'], 'node')} ({percent(row[f'{prefix}giant_share'])})"
        for prefix, kind in kinds.items()
    ]


def _expansion(row: Row) -> list[str]:
    low, high = row["expansion_low"], row["expansion_high"]
    if high is None:
        return ["undefined: there are no edges"]
    scale = f"{row['distance_scale_low']:,.1f}"
    if low is None:
        return [
            f"at most {high:.3g}, so ln(n) / expansion is at least {scale}",
            "no lower bound: the eigenvalue did not converge",
        ]
    if low == high:
        return [f"{high:.3g}, so ln(n) / expansion is {scale}"]
    scale += f" to {row['distance_scale_high']:,.1f}"
    return [f"{low:.3g} to {high:.3g}, so ln(n) / expansion is {scale}"]


def _widening(rows: Sequence[Row], key: str) -> list[tuple[str, Sequence[Row]]]:
    """Group rows into ranges of `key` that widen geometrically, leaving out the empty ones."""
    if len(rows) <= MOST_BARS:
        return [(f"{row[key]:,}", [row]) for row in rows]
    first, last = rows[0][key], rows[-1][key]
    bounds = [first]
    for left in range(MOST_BARS, 0, -1):
        low = bounds[-1]
        bounds.append(max(round(low * ((last + 1) / max(low, 1)) ** (1 / left)), low + 1))
    spans = map(range, bounds, bounds[1:], strict=False)
    groups = ((range_text(span), [row for row in rows if row[key] in span]) for span in spans)
    return [group for group in groups if group[1]]


def _charts(views: Mapping[str, Sequence[Row]]) -> Charts:
    def total(rows: Sequence[Row], key: str) -> Any:
        return sum(row[key] for row in rows)

    degrees = [row for row in views["degree_distribution"] if row["direction"] == "all"]
    by_degree = [(label, total(rows, "share")) for label, rows in _widening(degrees, "degree")]
    distances = views["distance_histogram"]
    by_distance = [
        (range_text(span), total(distances[span.start - 1 : span.stop - 1], "share"))
        for span in ranges(len(distances), MOST_BARS)
    ]
    clustering = [
        (label, sum(row["count"] * row["clustering"] for row in rows) / total(rows, "count"))
        for label, rows in _widening(views["clustering_by_degree"], "degree")
    ]
    mark = "" if distances[0]["exact"] else "~"
    charts = {
        "Nodes by degree": [(label, share, percent(share)) for label, share in by_degree],
        f"Pairs by distance {mark}": [(at, share, percent(share)) for at, share in by_distance],
        "Clustering by degree": [(label, mean, f"{mean:.3f}") for label, mean in clustering],
    }
    return Charts({title: _chart(bars) for title, bars in charts.items() if bars})


def _chart(bars: list[tuple[str, float, str]]) -> Table:
    labels, lengths, values = zip(*bars, strict=True)
    width = max(22 - max(map(len, labels)) - max(map(len, values)), 2)
    rows = [(label, value, Bar(length, max(lengths), width)) for label, length, value in bars]
    return Table([], rows, left=[2])


def _series(snapshots: Sequence[Row]) -> Document:
    links = "arcs" if snapshots[0]["directed"] else "edges"
    windowed = "start_time" in snapshots[0]
    noun, view = ("window", "window_properties") if windowed else ("snapshot", "network_properties")
    columns = ["from"] * windowed + [
        "nodes",
        links,
        "degree",
        "clustering",
        "giant",
        "distance",
        "diameter",
    ]
    rows = [
        [
            *([_start(row) + "*" * row["partial"]] if windowed else []),
            f"{row['nodes']:,}",
            f"{row['edges']:,}",
            number(row["mean_degree"]),
            number(row["mean_clustering"], 3),
            "-" if row["giant_share"] is None else percent(row["giant_share"]),
            estimate(row, "mean_distance", row["exact"]),
            _diameter(row),
        ]
        for row in spread(snapshots, MOST_SNAPSHOTS)
    ]
    notes = [f"Degree, clustering and distance are means. The view {view} has more."]
    notes += ["* Partial: it runs past the last event."] * any(r.get("partial") for r in snapshots)
    if len(rows) < len(snapshots):
        notes.append(f"{len(rows)} {noun}s are listed; --format csv prints all.")
    if not all(row["exact"] for row in snapshots):
        notes.append(SAMPLED)
    last = snapshots[-1]
    title = f"{last['network']}: {plural(len(snapshots), noun)}" + f", to {_size(last)}" * (
        not windowed
    )
    return [Heading(title), "", Table(columns, rows), "", *map(Note, notes)]
