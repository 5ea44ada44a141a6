"""The table of a study: a row for each network."""

import math
from collections.abc import Mapping, Sequence

from cliquedb.present.document import Document, Note, Table, paragraphs
from cliquedb.present.numbers import Row

_COLUMNS = ["network", "nodes", "edges", "densifies", "largest clique", "excess", "model"]
_UNJUDGED = {"closed": "closed", "tentative": "unclear", "unknown": "unclear", None: "-"}


def summary(rows: Sequence[Row], failed: Mapping[str, str] | None = None) -> Document:
    """Return rows of `study_summary` as a table, with how to read it and what it lacks."""
    cells = [
        [row["network"], f"{row['nodes']:,}", f"{row['edges']:,}"]
        + [write(row) for write in (_growth, _largest, _excess, _model)]
        for row in rows
    ]
    table = [Table(_COLUMNS, cells, left=[0, 3, 6])] if rows else []
    lacking = [
        f"Missing for {row['network']}: {row['left_out']}." for row in rows if row["left_out"]
    ]
    for source, reason in (failed or {}).items():
        lacking += f"{source} failed: {reason}".split("\n")
    return paragraphs([table, list(map(Note, _notes(rows))), lacking])


def _growth(row: Row) -> str:
    if row["edge_exponent"] is None:
        return _UNJUDGED[row["densifying"]]
    return f"{row['densifying']} ({row['edge_exponent']:.2f})"


def _largest(row: Row) -> str:
    if row["largest_clique"] is not None:
        return f"{row['largest_clique']:,}"
    return "-" if row["largest_seen"] is None else f"≥ {row['largest_seen']:,}"


def _excess(row: Row) -> str:
    if (ratio := row["triangle_excess"]) is None:
        return "-"
    return "∞" if math.isinf(ratio) else f"{ratio:,.{2 if ratio < 10 else 0}f}"


def _model(row: Row) -> str:
    if row["nearest_model"] is None:
        return "-"
    return row["model"] or ("unsettled" if row["adequate"] is None else "none fits")


def _notes(rows: Sequence[Row]) -> list[str]:
    def some(column: str) -> bool:
        return any(row[column] is not None for row in rows)

    estimated = [
        row["network"] for row in rows if row["exact"] is False and row["kind"] != "counts"
    ]
    slid = [
        f"{row['network']} {row['window_largest_clique']} (width {row['window_width']})"
        for row in rows
        if row["window_largest_clique"] is not None
    ]
    notes = {
        "Densifies: whether edges outgrow nodes, with the exponent of edges in nodes.": some(
            "edge_exponent"
        ),
        "Closed: the population fills in rather than grows, so it has no such law.": any(
            row["densifying"] == "closed" for row in rows
        ),
        "Excess: triangles over those of rewired networks with the same degrees.": some(
            "triangle_excess"
        ),
        "Model: of the growth models that were fitted, the one that could have made it.": some(
            "nearest_model"
        ),
        "active-core is given the network's number of edges at each size.": any(
            "active-core" in (row["model"] or "") for row in rows
        ),
        "Unclear: too little growth to judge, or to rule out many models.": any(
            _growth(row) == "unclear" for row in rows
        ),
        "A network with only counts is judged on them alone, which is a weaker test.": any(
            row["kind"] == "counts" and row["model"] for row in rows
        ),
        f"Largest clique in a window: {', '.join(slid)}.": slid,
        f"Clique counts are estimated for {', '.join(estimated)}.": estimated,
    }
    return [note for note, needed in notes.items() if needed]
