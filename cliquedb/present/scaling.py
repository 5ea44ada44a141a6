"""The summary of an analysis: is the network densifying, and how fast for each clique size?"""

from cliquedb.present.document import Bar, Cell, Document, Heading, Note, Table, paragraphs
from cliquedb.present.loading import size_and_span
from cliquedb.present.numbers import Row, count_text, number, plural, spread
from cliquedb.store.analyses import Findings
from cliquedb.studies import verdicts

MOST_ROWS = 20

_OPENINGS = {
    "yes": "Densifying",
    "partly": "No steady densification",
    "no": "Little or no densification",
    "tentative": "Too little growth to judge",
}


def summary(found: Findings) -> Document:
    """Return the verdict, then the exponents, then how to read them."""
    verdict, *more = sentences(found)
    title = Heading(f"{found.record.name}: {size_and_span(found.record)}")
    return paragraphs([[title], [Heading(verdict), *more], details(found)])


def sentences(found: Findings) -> list[str]:
    """Return the findings, the main one first."""
    judged = verdicts.scaling(found)
    texts = *_growth(found, judged), _larger(judged), _part(found, judged), _sizes(found)
    return [text for text in texts if text]


def details(found: Findings) -> Document:
    """Return the counts and exponents of each size. A closed population's are against edges."""
    (low, high), closed = found.fitted, verdicts.scaling(found).verdict == "closed"
    taken = plural(found.snapshots, "snapshot")
    taken += "" if closed else f", fitted from {low:,} to {high:,} nodes"
    table = [_table(found, closed)] if found.last_counts else []
    return paragraphs([[taken], table, list(map(Note, _notes(found, closed)))])


def as_json(found: Findings) -> dict[str, object]:
    """Return the same as JSON values."""
    sizes = ("largest_clique", "commonest_size", "mean_clique_size", "exact", "max_k")
    return {
        "network": found.record.name,
        "nodes": found.record.nodes,
        "edges": found.record.edges,
        "largest_group": found.record.largest_group,
        "snapshots": found.snapshots,
        "fit_nodes": found.fitted,
        "densifying": verdicts.scaling(found).verdict,
        **{key: found.last[key] for key in sizes},
        "exponents": [_without(row, "densifying") for row in found.exponents],
        "envelope": found.envelope and _without(found.envelope, "k", "densifying"),
    }


def _without(row: Row, *keys: str) -> Row:
    return {key: value for key, value in row.items() if key not in keys}


def _exponent(series: Row) -> str:
    return ("" if series["exact"] else "~") + number(series["exponent"])


def _starred(series: Row) -> str:
    return _exponent(series) + ("*" if series["tentative"] else " ")


def _law(series: Row) -> str:
    return f"N^{_exponent(series)} ({_range(series)} by window)"


def _range(series: Row) -> str:
    if series["exponent_low"] is None:
        return "-"
    return f"{series['exponent_low']:.2f} to {series['exponent_high']:.2f}"


def _growth(found: Findings, judged: verdicts.Scaling) -> list[str]:
    if found.population and judged.verdict == "closed":
        late = found.population["late_edge_share"]
        return [
            f"A closed population: {late:.0%} of its edges arrive after 90% of its nodes have.",
            "It fills in rather than grows, so its cliques follow no law in N.",
            "For its course over time, analyze it with --window." * (found.record.kind != "counts"),
        ]
    if (edges := judged.edges) is None:
        return ["No exponents: they need snapshots of at least two sizes that have edges."]
    if judged.verdict == "tentative":
        sizes = f"{edges['min_nodes']:,} to {edges['max_nodes']:,} nodes"
        return [f"{_OPENINGS['tentative']}: {plural(edges['points'], 'snapshot')} of {sizes}."]
    return [f"{_OPENINGS[judged.verdict]}: edges grow as {_law(edges)}."]


def _larger(judged: verdicts.Scaling) -> str | None:
    if top := judged.steepest:
        return f"Larger cliques grow faster, up to {_law(top)} at k = {top['k']}."
    return {
        "no faster": "Larger cliques grow no faster than edges.",
        "unclear": "No larger size clearly grows faster than edges: their ranges overlap.",
    }.get(judged.larger or "")


def _part(found: Findings, judged: verdicts.Scaling) -> str | None:
    last, record = found.last, found.record
    if judged.edges is None or last["edges"] == record.edges:
        return None
    return f"That holds up to the last snapshot, which has {last['nodes']:,} of its nodes."


def _sizes(found: Findings) -> str | None:
    last = found.last
    if not last["complete"]:
        return f"Counting stopped at k = {last['max_k']}: the envelope and mean size are unknown."
    if last["mean_clique_size"] is None:
        return None
    largest = last["largest_clique"] or f"{max(found.last_counts)} or more"
    if group := found.record.largest_group:
        largest = f"{largest} (the largest group has {group:,} members)"
    about = "" if last["exact"] else "~"
    return (
        f"Last snapshot: largest clique {largest}, commonest size {about}{last['commonest_size']}, "
        f"mean size {about}{last['mean_clique_size']:.2f}."
    )


def _table(found: Findings, closed: bool) -> Table:
    every, first = list(found.last_counts), MOST_ROWS // 2
    sizes = every[:first] + spread(every[first:], MOST_ROWS - first)
    rows: list[list[Cell]] = [[str(k), count_text(found.last_counts[k])] for k in sizes]
    if closed:
        slopes = {row["k"]: row for row in found.edge_exponents if row["exponent"] is not None}
        for cells, row in zip(rows, map(slopes.get, sizes), strict=True):
            cells += [_starred(row), number(row["r2"], 3)] if row else ["- ", "-"]
        return Table(["k", "cliques", "slope on edges", "r²"], rows)
    by_size = {row["k"]: row for row in found.exponents}
    series = [by_size.get(k) for k in sizes]
    if _has_envelope(found):
        rows.append(["envelope", ""])
        series.append(found.envelope)
    # Tentative exponents can be wild, so they get no bar and do not set the scale.
    firm = [row["exponent"] or 0 if row and not row["tentative"] else 0 for row in series]
    for cells, row, length in zip(rows, series, firm, strict=True):
        if row is None or row["exponent"] is None:
            cells += ["- ", "-", "-", "-", ""]
            continue
        cells += [_starred(row), _range(row)]
        cells += [number(row["r2"], 3), f"{row['points']:,}", Bar(length, max(firm), 8)]
    return Table(["k", "cliques", "exponent", "by window", "r²", "points", ""], rows, left=[6])


def _has_envelope(found: Findings) -> bool:
    return found.envelope is not None and found.envelope["exponent"] is not None


def _notes(found: Findings, closed: bool) -> list[str]:
    listed = [] if closed else [row for row in found.exponents if row["exponent"] is not None]
    notes = {
        "Slope on edges: of ln(cliques) on ln(edges), the law that it can have.": closed,
        "The verdict is taken on the default snapshots, and this table on yours.": (
            listed and found.default_exponents
        ),
        "Envelope: at each snapshot, the largest count over all k.": (
            listed and _has_envelope(found)
        ),
        "By window: the range when up to half the snapshots are dropped from one end.": any(
            row["exponent_low"] is not None for row in listed
        ),
        "* Tentative: too few snapshots or cliques, or too narrow a range of sizes.": any(
            row["tentative"] for row in listed or found.edge_exponents
        ),
        f"{MOST_ROWS} of {len(found.last_counts)} sizes are listed; the views have all.": (
            len(found.last_counts) > MOST_ROWS
        ),
        "Long counts are exact, and shortened here; --format csv has every digit.": any(
            isinstance(count, int) and "e" in count_text(count)
            for count in found.last_counts.values()
        ),
        f"~ ESTIMATED in {plural(found.sampled, 'snapshot')}; clique_growth has the intervals.": (
            found.sampled
        ),
        "~ Rounded in the table that it was read from.": (
            not found.sampled and not found.last["exact"]
        ),
        "The views still show the earlier analysis, which is full and exact.": not found.shown,
    }
    return [note for note, needed in notes.items() if needed]
