"""The summary of an analysis: is the network densifying, and how fast for each clique size?"""

from typing import Any

from rich.console import Group, RenderableType

from cliquedb.analysis.results import Findings
from cliquedb.present.loading import size_and_span
from cliquedb.present.terminal import bar, count_text, line, number, plural, table

MOST_ROWS = 20

LINEAR_UP_TO = 1.05
"""Even a growing tree has a slope a little above 1, since it has one edge fewer than nodes."""

Series = dict[str, Any]


def summary(found: Findings) -> RenderableType:
    """Return the verdict, then the exponents, then how to read them."""
    (low, high), (verdict, *details) = found.fitted, verdicts(found)
    parts: list[RenderableType] = [
        line(f"{found.record.name}: {size_and_span(found.record)}", "bold"),
        line(f"{plural(found.snapshots, 'snapshot')}, fitted from {low:,} to {high:,} nodes"),
        line(""),
        line(verdict, "bold"),
        *map(line, details),
    ]
    if found.last_counts:
        parts += [line(""), _table(found), line("")]
    parts += [line(note, "dim") for note in _notes(found)]
    return Group(*parts)


def verdicts(found: Findings) -> list[str]:
    """Return the findings as sentences, the main one first."""
    sentences = _verdict(found), _trend(found), _envelope(found), _sizes(found)
    return [sentence for sentence in sentences if sentence]


def as_document(found: Findings) -> dict[str, object]:
    """Return the same as JSON values."""
    sizes = ("largest_clique", "commonest_size", "mean_clique_size", "exact", "max_k")
    return {
        "network": found.record.name,
        "nodes": found.record.nodes,
        "edges": found.record.edges,
        "snapshots": found.snapshots,
        "fit_nodes": found.fitted,
        **{key: found.last[key] for key in sizes},
        "exponents": found.exponents,
        "envelope": found.envelope and {k: v for k, v in found.envelope.items() if k != "k"},
    }


def _exponent(series: Series) -> str:
    return ("" if series["exact"] else "~") + number(series["exponent"])


def _law(series: Series) -> str:
    details = [] if series["exponent_low"] is None else [f"{_range(series)} by window"]
    details += ["tentative"] if series["tentative"] else []
    return f"N^{_exponent(series)}" + (f" ({', '.join(details)})" if details else "")


def _range(series: Series) -> str:
    if series["exponent_low"] is None:
        return "-"
    return f"{series['exponent_low']:.2f} to {series['exponent_high']:.2f}"


def _verdict(found: Findings) -> str:
    edges = found.exponents[0] if found.exponents else None
    if edges is None or edges["exponent"] is None:
        return "No exponents: they need snapshots of at least two sizes that have edges."
    if edges["exponent_low"] is None:
        answer = "Too few snapshots to judge"
    elif edges["exponent"] < LINEAR_UP_TO:
        answer = "Little or no densification"
    elif edges["exponent_low"] > 1:
        answer = "Densifying"
    else:
        answer = "Densifying in some windows only"
    return f"{answer}: edges grow as {_law(edges)}."


def _trend(found: Findings) -> str | None:
    firm = [row for row in found.exponents if not row["tentative"] and row["exponent"] is not None]
    if len(firm) < 2:
        return None
    steepest = max(firm, key=lambda row: round(row["exponent"], 2))
    if steepest is firm[0]:
        return "Larger cliques grow no faster than edges."
    return f"Larger cliques grow faster, up to N^{_exponent(steepest)} at k = {steepest['k']}."


def _envelope(found: Findings) -> str | None:
    if found.envelope is None or found.envelope["exponent"] is None:
        return None
    return f"The envelope of the counts grows as {_law(found.envelope)}."


def _sizes(found: Findings) -> str | None:
    last = found.last
    if not last["complete"]:
        return f"Counting stopped at k = {last['max_k']}: the envelope and mean size are unknown."
    if last["mean_clique_size"] is None:
        return None
    largest = last["largest_clique"] or f"{max(found.last_counts)} or more"
    about = "" if last["exact"] else "~"
    return (
        f"Last snapshot: largest clique {largest}, commonest size {about}{last['commonest_size']}, "
        f"mean size {about}{last['mean_clique_size']:.2f}."
    )


def _listed_sizes(found: Findings) -> list[int]:
    """Return every size if they fit, or else the first ones and an even spread of the rest."""
    sizes = list(found.last_counts)
    if len(sizes) <= MOST_ROWS:
        return sizes
    first = MOST_ROWS // 2
    rest, spread = sizes[first:], MOST_ROWS - first
    return sizes[:first] + [rest[(i + 1) * len(rest) // spread - 1] for i in range(spread)]


def _table(found: Findings) -> RenderableType:
    by_size = {row["k"]: row for row in found.exponents if row["exponent"] is not None}
    sizes = _listed_sizes(found)
    # Tentative exponents can be wild, so they get no bar and do not set the scale.
    firm = {k: row["exponent"] for k, row in by_size.items() if k in sizes and not row["tentative"]}
    rows = []
    for k in sizes:
        fit = ["- ", "-", "-", "-", ""]
        if row := by_size.get(k):
            fit = [
                _exponent(row) + ("*" if row["tentative"] else " "),
                _range(row),
                number(row["r2"], 3),
                f"{row['points']:,}",
                bar(firm.get(k, 0), max(firm.values(), default=0), 10),
            ]
        rows.append([str(k), count_text(found.last_counts[k]), *fit])
    return table(["k", "cliques", "exponent", "by window", "r²", "points", ""], rows, left=[6])


def _notes(found: Findings) -> list[str]:
    notes = []
    if _envelope(found):
        notes.append("Envelope: at each snapshot, the largest count over all k.")
    if any(row["exponent_low"] is not None for row in found.exponents):
        notes.append("By window: the range when up to half the snapshots are dropped from one end.")
    if any(row["tentative"] and row["exponent"] is not None for row in found.exponents):
        notes.append("* Tentative: fewer than 16 snapshots have such a clique.")
    if len(found.last_counts) > MOST_ROWS:
        notes.append(
            f"{MOST_ROWS} of {len(found.last_counts)} sizes are listed; "
            "the view scaling_exponents has all."
        )
    if found.sampled:
        notes.append(
            f"~ ESTIMATED in {plural(found.sampled, 'snapshot')}; clique_growth has the intervals."
        )
    if not found.shown:
        notes.append("The views still show the earlier analysis, which is full and exact.")
    return notes
