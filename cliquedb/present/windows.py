"""The summaries of sliding windows: the course over time, and the same beside shuffled times."""

from collections.abc import Iterator, Sequence

from cliquedb.present.comparing import beside_range, range_note
from cliquedb.present.document import Bar, Cell, Document, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import Row, compact, listing, moment, number, plural, spread
from cliquedb.store.windows import Course
from cliquedb.studies import verdicts

MOST_ROWS = 16


def summary(course: Course) -> Document:
    """Return the peak and the largest clique, then some of the windows."""
    title = Heading(f"{course.name}: {extent(course.windows)}")
    return paragraphs([[title], list(sentences(course)), details(course)])


def extent(windows: Sequence[Row]) -> str:
    """Say how many windows there are, and of what width and step."""
    first, count = windows[0], windows[-1]["snapshot"] + 1
    step = f", every {first['step']}" * (first["step"] != first["width"])
    return f"{plural(count, 'window')} of {first['width']}{step}"


def sentences(course: Course) -> Iterator[str]:
    """Say when the cliques peak, how large they get, and how they follow the edges."""
    peak, largest = course.peak, course.largest
    if peak["empty"]:
        yield "Every window is empty."
        return
    held = [plural(peak["triangles"], "triangle")] if peak["triangles"] else []
    held += [f"{plural(peak['edges'], 'edge')} among {plural(peak['nodes'], 'node')}"]
    yield f"The peak is the window from {_start(peak)}: {', '.join(held)}."
    if all(row["largest_clique"] is not None for row in course.windows):
        yield (
            f"The largest clique has {largest['largest_clique']} nodes, first in the window from "
            f"{_start(largest)}."
        )
    for row in course.exponents[:1]:
        if not row["tentative"]:
            yield (
                f"From window to window, triangles go as edges^{row['exponent']:.2f} "
                f"(r² {row['r2']:.2f})."
            )


def details(course: Course) -> Document:
    """Return some windows from the first to the last, with the peak among them."""
    windows, peak = course.windows, course.peak
    chosen = {row["snapshot"] for row in (*spread(windows, MOST_ROWS - 2), peak, course.largest)}
    drawn = "triangles" if peak["triangles"] else "edges"
    rows: list[list[Cell]] = [
        [
            _start(row),
            *(number(row[key], 0) for key in ("nodes", "edges", "triangles", "largest_clique")),
            "partial" if row["partial"] else "empty" if row["empty"] else "",
            Bar(row[drawn], peak[drawn], 12),
        ]
        for row in map(windows.__getitem__, sorted(chosen))
    ]
    empty, partial = (sum(row[key] for row in windows) for key in ("empty", "partial"))
    notes = {
        f"{len(rows)} of {len(windows):,} windows are listed; the view window_summary has all.": (
            len(rows) < len(windows)
        ),
        f"Empty, with no edge: {plural(empty, 'window')}.": empty,
        f"Partial, running past the last event: {plural(partial, 'window')}.": partial,
        "The first window opens before the first event, so it holds less than a full period.": (
            course.opens_early
        ),
        "A largest clique is unknown (-) where counting was cut short or estimated.": any(
            row["largest_clique"] is None for row in windows
        ),
        "The views still show the earlier windows, which are full and exact.": not course.shown,
    }
    table = Table(["from", "nodes", "edges", "triangles", "largest", "", ""], rows, left=[0, 5, 6])
    return [table, "", *(Note(note) for note, needed in notes.items() if needed)]


def beside_shuffling(name: str, windows: Sequence[Row], sums: Sequence[Row]) -> Document:
    """Return the verdict, and the cliques of all the windows beside those of the replicates."""
    title = Heading(f"{name} beside timestamp shuffling, in {extent(windows)}")
    rows = [[str(row["k"]), *beside_range(row)] for row in sums]
    notes = [
        "Counts are summed over the windows; the view window_excess has each one.",
        "Shuffling also spreads a pair's repeated events, which gives windows more edges.",
        range_note(sums[0]["coverage"], sums[0]["replicates"]),
    ]
    table = Table(["k", "cliques", "shuffled", "range", "ratio"], rows)
    return paragraphs([[title], list(simultaneity(sums)), [table], list(map(Note, notes))])


def simultaneity(sums: Sequence[Row]) -> Iterator[str]:
    """Say whether the edges of a clique share a window more often than chance would have it."""
    found = verdicts.simultaneity(sums)
    sizes = listing(list(map(str, found.sizes)))
    yield {
        "more": f"Cliques of {sizes} nodes are simultaneous more often than by chance.",
        "no more": "Cliques are no more simultaneous than chance would make them.",
        "too few": "There are too few replicates or cliques to say whether they are simultaneous.",
        "unchanged": "Shuffling changes no window, so it cannot say whether cliques are "
        "simultaneous. Choose a shorter --window.",
        "other edges": "Shuffling cannot say whether these cliques are simultaneous: the windows "
        f"have {compact(sums[0]['ratio'])} times the edges that it gives them.",
    }[found.verdict]


def _start(row: Row) -> str:
    return moment(row["start_timestamp"], row["start_time_exact"])
