"""Edges that last: Gephi's intervals, and additions that removals end."""

import re
from dataclasses import replace

import numpy as np

from cliquedb import _core
from cliquedb.editing import by_pair, noted, only_rows
from cliquedb.events import Events
from cliquedb.readers.choice import Choice
from cliquedb.readers.tables import Mask, Table, objects

_INTERVAL = re.compile(r"[\[(]([^\[\]()]*)[\])]")


def with_intervals_apart(table: Table, choice: Choice) -> tuple[Table, Choice]:
    """Give each interval of ``<[2000, 2003]; [2005, 2006]>`` a row, with a start and an end.

    A bracket that does not hold two times lists instants.
    """
    spells: list[tuple[object, ...]] = []
    for row, cell in enumerate(table.texts(choice.time[0], None)):
        for interval in _INTERVAL.findall(cell) or [cell]:
            times = [time.strip(" \"'") for time in interval.split(",")]
            spells += [(row, *times)] if len(times) == 2 else [(row, t, t) for t in times]
    rows, *times = (objects(spell[part] for spell in spells) for part in range(3))
    apart, width = table.take(rows.astype(np.intp)), table.width
    wider = replace(
        apart,
        width=width + 2,
        column=lambda at, n: apart.column(at, n) if at < width else times[at - width][:n],
    )
    kind = "date" if "date" in _core.time_kinds(times[0][:100].tolist(), None) else "number"
    return wider, replace(choice, time=[width], end=[width + 1], time_kind=kind)


def with_removals_as_ends(events: Events, removal: Mask, directed: bool) -> Events:
    """Make each addition a spell that lasts until the next removal of its pair."""
    if events.clock is not None:
        pairs = events.pairs if directed else np.sort(events.pairs, axis=1)
        order, starts = by_pair(pairs, events.ticks)
        places = np.where(removal[order], np.arange(len(order)), len(order))
        following = np.minimum.accumulate(places[::-1])[::-1]
        found = np.minimum(following, len(order) - 1)
        never = (following == len(order)) | (starts[found] != starts)
        ends = np.ma.masked_array(np.zeros_like(events.ticks), mask=True)
        ends[order] = np.ma.masked_array(events.ticks[order[found]], never)
        events = replace(events, ends=ends)
    note = "Rows add and remove edges. A removal ends a spell, and is no contact."
    return noted(only_rows(events, ~removal, "removal"), note)
