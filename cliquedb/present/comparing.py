"""A network beside its models."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cliquedb import defaults
from cliquedb.analysis.properties import label
from cliquedb.present.document import Document, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import Row, compact, listing, plural
from cliquedb.studies import conclusions

_MARKS = "▲ ▼ the network is above, or below, the model's range.  = matched by design."
_GAP = 2
_MOST_NAMED = 3
_MOST_SIZES = 8


def summary(rows: Sequence[Row], excess: Sequence[Row], full: bool, width: int) -> Document:
    """Return the conclusions from rows of `model_comparison` and `clique_excess`."""
    said: list[Document] = [list(resemblance(rows)), list(explanation(excess))]
    parts: list[Document] = [[Heading(_title(rows[0]))], *said, excess_table(excess)]
    if full or not any(said):
        return paragraphs([*parts, table(rows, width)])
    more = "--full, or the view model_comparison, has every model and measure."
    return paragraphs([*parts, [*map(Note, legend(rows, marks=False)), Note(more)]])


def resemblance(rows: Sequence[Row]) -> Iterator[str]:
    """Say which models the network resembles, and in what it differs from the nearest."""
    if not (matches := conclusions.matches(rows)):
        return
    nearest = matches[0]
    if alike := [each.model for each in matches if each.resembles]:
        yield f"It resembles {listing(alike)}: no more measures are out of range than chance gives."
    elif all(each.resembles is False for each in matches):
        yield (
            "It resembles none of these models."
            if matches[1:]
            else (f"It does not resemble {nearest.model}.")
        )
    else:
        yield "The replicates or the measures are too few to say which models it resembles."
    outside = f"on {len(nearest.outside)} of {plural(nearest.tested, 'measure')}"
    yield f"The nearest is {nearest.model}. " * bool(matches[1:]) + (
        f"The network is outside its range {outside}."
    )
    if furthest := nearest.outside[:_MOST_NAMED]:
        gaps = [
            f"{label(row['measure'])} ({_observed(row)} against {_mean(row)})" for row in furthest
        ]
        yield f"It differs most in {listing(gaps)}."


def explanation(excess: Sequence[Row]) -> Iterator[str]:
    """Say how much of the last snapshot's cliques the degrees and their timing explain."""
    if not (last := conclusions.last_excess(excess)):
        return
    if last[0]["ratio"] is None:
        yield (
            f"Rewiring could move only {last[0]['moved']:.0%} of the edges, which is too few to "
            "say what the degrees explain."
        )
        return
    explained = conclusions.explained(last)
    if explained:
        yield f"Degrees and their timing account for its cliques up to k = {explained[-1]['k']}."
    else:
        side = "more" if last[0]["ratio"] > 1 else "fewer"
        yield f"It has {side} triangles than its degrees and their timing account for."
    if rest := last[len(explained) :][:_MOST_NAMED]:
        yield f"Beside rewired-growth it has {listing(list(map(_multiple, rest)))}."


def excess_table(excess: Sequence[Row]) -> Document:
    """Return the last snapshot's cliques beside those of the rewired networks."""
    last = conclusions.last_excess(excess)
    cells = [[str(row["k"]), *beside_range(row)] for row in last[:_MOST_SIZES]]
    if not cells:
        return []
    moved = f"{last[0]['moved']:.0%} of the edges moved. clique_excess has every snapshot and size."
    return [Table(["k", "cliques", "rewired-growth", "range", "ratio"], cells), Note(moved)]


def beside_range(row: Row) -> list[str]:
    """Write an observed count, the expected one with its range, and their ratio."""
    about = "~" * (not row.get("exact", True))
    counts = [about + compact(row[key]) for key in ("observed", "expected")]
    return [*counts, f"{compact(row['low'])} to {compact(row['high'])}", compact(row["ratio"])]


def _multiple(row: Row) -> str:
    noun = "triangles" if row["k"] == 3 else f"{row['k']}-cliques"
    if not row["expected"]:
        return f"{noun} where no replicate has one"
    places = 0 if row["ratio"] >= 10 else 1 if row["ratio"] > 1 else 2
    return f"{row['ratio']:,.{places}f} times the {noun}"


def table(rows: Sequence[Row], width: int) -> Document:
    """Lay out rows of `model_comparison`, with as many models side by side as fit the width."""
    models = {model: list(own) for model, own in groupby(rows, lambda row: row["model"])}
    fullest = sorted(models.values(), key=len, reverse=True)
    measures = {row["measure"]: row for own in fullest for row in own}

    def column(head: str, own: Sequence[Row], cells: Sequence[str]) -> list[str]:
        # A later comparison may have taken the place of some of a model's rows.
        held = dict(zip((row["measure"] for row in own), cells, strict=True))
        return [head, *(held.get(measure, "-") for measure in measures)]

    stub = [["measure", *map(label, measures)], ["network", *map(_observed, measures.values())]]
    columns = [column(model, own, _cells(own)) for model, own in models.items()]
    if known := next((own for name, own in models.items() if name in ("gnp", "gnm")), None):
        columns.insert(0, column("theory", known, [compact(row["theory"]) for row in known]))
    parts: Document = []
    for at, block in enumerate(_blocks(columns, width - sum(map(_width, stub)) + _GAP)):
        heads, *lines = zip(*stub, *block, strict=True)
        shown = [line for line in lines if _says_something(line, repeated=at > 0)]
        parts += ["", Table(heads, shown or lines, [0, *range(2, len(heads))])]
    described = {name: own[0]["description"] for name, own in models.items()}
    notes = [f"{name}: {_brief(name, text)}" for name, text in described.items() if text != name]
    return [*parts[1:], "", *map(Note, [_MARKS, *legend(rows), "", *notes])]


def range_note(coverage: float, replicates: int) -> str:
    """Say what the range of some replicates holds."""
    enough = defaults.COMPARED_REPLICATES
    if replicates == 1:
        return (
            f"One replicate gives no range; {enough} give one that holds 95% of a model's graphs."
        )
    more = f"; {enough} would hold 95%" * (replicates < enough)
    return f"The range of {replicates:,} replicates holds {coverage:.0%} of a model's graphs{more}."


def _title(row: Row) -> str:
    replicates = plural(row["replicates"], "replicate")
    return f"{row['network']} beside the mean and range of {replicates} (seed {row['seed']})"


def _observed(row: Row) -> str:
    if row["observed_status"] == "left out":
        return "left out"
    return ("~" if row["observed_status"] == "estimated" else "") + compact(row["observed"])


def _cells(rows: Sequence[Row]) -> list[str]:
    means = [_mean(row) for row in rows]
    widest = max(map(len, means))
    return [
        f"{_mark(row)}{mean:>{widest}} {_range(row)}".rstrip()
        for row, mean in zip(rows, means, strict=True)
    ]


def _mark(row: Row) -> str:
    if row["mean"] is not None and row["matched"]:
        return "="
    if not row["outside"] or row["replicates"] == 1:
        return " "
    return "▲" if row["observed"] > row["high"] else "▼"


def _mean(row: Row) -> str:
    return ("" if row["exact"] or row["mean"] is None else "~") + compact(row["mean"])


def _range(row: Row) -> str:
    if row["left_out"]:
        return "left out"
    if row["mean"] is None:
        return ""
    low, high = compact(row["low"]), compact(row["high"])
    partly = "*" if row["measured"] < row["replicates"] else ""
    return partly if low == high else f"{low}\N{EN DASH}{high}{partly}"


def _says_something(line: Sequence[str], repeated: bool) -> bool:
    _, observed, *cells = (cell.replace(" ", "") for cell in line)
    return bool(set(cells) - {"-", f"={observed}" if repeated else "-"})


def _width(column: Sequence[str]) -> int:
    return max(map(len, column)) + _GAP


def _blocks(columns: Sequence[list[str]], room: int) -> Iterator[list[list[str]]]:
    block: list[list[str]] = []
    for column in columns:
        if block and sum(map(_width, [*block, column])) > room:
            yield block
            block = []
        block.append(column)
    yield block


def legend(rows: Sequence[Row], marks: bool = True) -> Iterator[str]:
    """Say what the ranges hold, and explain the marks that these rows need."""
    if full := [row for row in rows if row["measured"] == row["replicates"]]:
        yield range_note(full[0]["coverage"], full[0]["replicates"])
    if marks and any(not row["exact"] or row.get("observed_status") == "estimated" for row in rows):
        yield "~ estimated by sampling."
    if marks and any(
        row["mean"] is not None and row["measured"] < row["replicates"] for row in rows
    ):
        yield "* only some replicates have a value, so the range holds less."
    for taken in dict.fromkeys(row["taken_on"] for row in rows if row.get("taken_on")):
        yield f"Exponents are fitted on {taken}."
    if any(row["model"] == "shuffled" for row in rows):
        yield "shuffled changes when nodes arrive, so its exponents are no test of densification."
    if any(row.get("outdated") for row in rows):
        yield "The network has since been analyzed on other snapshots. Compare it again."
    if any(row["left_out"] for row in rows):
        costly = listing(list(dict.fromkeys(row["model"] for row in rows if row["left_out"])))
        yield f"left out: a replicate of {costly} was too costly, and the rest would be biased."
        yield "Raise --max-edges to take it in."


def _brief(model: str, description: str) -> str:
    """Turn ``gnm(m=5)`` into ``m=5``."""
    inside = description.removeprefix(f"{model}(")
    return description if inside == description else "".join(inside.rsplit(")", 1))
