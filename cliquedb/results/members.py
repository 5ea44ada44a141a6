"""Who is in the cliques, and since when, as tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cliquedb.present import members
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store.members import FIRSTS, JUMPS
from cliquedb.store.queries import Rows, integer_column
from cliquedb.store.runs import Run
from cliquedb.studies.cliques import Clique
from cliquedb.studies.members import Histories, Ranking
from cliquedb.times import Clock
from cliquedb.windows import time_text

if TYPE_CHECKING:
    import pandas as pd

CLIQUE_COLUMNS = ["size", "born", "members"]


def clique_rows(found: Iterable[Clique], clock: Clock | None) -> Iterable[tuple[Any, ...]]:
    """Yield the `CLIQUE_COLUMNS` of each."""
    return ((len(names), _time(clock, born), names) for born, names in found)


def ranking_rows(ranking: Ranking) -> Rows:
    """Return a row for each node."""
    arrived = [_time(ranking.clock, ticks) for ticks in ranking.columns["arrived"]]
    columns = ranking.columns | {"arrived": arrived}
    return Rows(list(columns), list(zip(*columns.values(), strict=True)))


def history_rows(found: Histories) -> Rows:
    """Return a row for each node and snapshot."""
    rows = [
        (name, count, _time(found.clock, cut.ticks), cut.nodes, cut.edges)
        for name, counts in found.counts.items()
        for cut, count in zip(found.cuts, counts, strict=True)
    ]
    return Rows(["node", "cliques", "time", "nodes", "edges"], rows)


def as_frame(table: Rows, time: str) -> pd.DataFrame:
    """Return one of those as a DataFrame, with exact counts, and a number in the column `time`."""
    import pandas as pd

    frame = pd.DataFrame(table.rows, columns=table.columns, dtype=object)
    counts = integer_column(frame["cliques"].tolist()) if "cliques" in frame else None
    frame[time] = [float(each) if isinstance(each, Decimal) else each for each in frame[time]]
    frame = frame.infer_objects()
    return frame if counts is None else frame.assign(cliques=counts)


def _time(clock: Clock | None, ticks: int | None) -> int | Decimal | None:
    """Return a time as the source gave it."""
    if clock is None or ticks is None:
        return None
    return Decimal(time_text(clock, Fraction(ticks))) if clock.decimals else ticks


@dataclass(frozen=True, repr=False)
class Milestones(Displayed):
    """The edges that mark a network's growth. Printing it gives the command's summary."""

    run: Run

    def firsts(self) -> pd.DataFrame:
        """Return the first clique of each size, as in `clique_firsts`."""
        return self.run.frame(FIRSTS)

    def jumps(self) -> pd.DataFrame:
        """Return the edges that completed the most cliques of each size, as in `clique_jumps`."""
        return self.run.frame(JUMPS)

    def rows(self) -> dict[str, Rows]:
        """Return both without pandas."""
        with self.run.reading():
            return {"firsts": self.run.rows(FIRSTS), "jumps": self.run.rows(JUMPS)}

    def document(self) -> Document:
        return members.milestones(**self.rows())
