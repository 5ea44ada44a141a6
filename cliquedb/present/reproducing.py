"""The summary of a reproduction: on how many networks each of the paper's findings holds."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from cliquedb.present.document import Document, Heading, Note, Table
from cliquedb.present.numbers import Row, plural

_VERDICTS = ("yes", "partly", "unclear", "no", None)


def summary(rows: Sequence[Row], missing: Sequence[str], notes: Sequence[str]) -> Document:
    """Return each network's verdicts with their numbers, then the tally of each finding."""
    parts: Document = []
    networks = [list(own) for _, own in groupby(rows, lambda row: row["network"])]
    for own in networks:
        cells = [[row["claim"], row["verdict"], row["evidence"]] for row in own if row["verdict"]]
        parts += [Heading(_heading(own[0]))]
        parts += [Table(["finding", "holds", "evidence"], cells, left=[0, 1, 2]), ""]
    tally = Counter((row["finding"], row["verdict"]) for row in rows)
    cells = [
        [row["finding"], *(str(tally[row["finding"], each] or "-") for each in _VERDICTS)]
        for row in networks[0]
    ]
    parts += [
        Heading(f"The paper's findings on {plural(len(networks), 'network')}"),
        Table(["finding", *(each or "untested" for each in _VERDICTS)], cells, left=[0]),
        "",
        Note("Partly: not in every window, not at every k, or with r² from 0.9 to 0.98."),
        Note("Unclear: the models are too close to call, or the work limit was reached."),
        *notes,
    ]
    if missing:
        parts.append(f"Not at hand: {', '.join(missing)}. --download fetches them.")
    return parts


def _heading(row: Row) -> str:
    fitted = f", fitted up to {row['fitted_nodes']:,} nodes" if row["fitted_nodes"] else ""
    return f"{row['network']}: from {row['data']}{fitted}"
