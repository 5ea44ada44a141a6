"""The results in sliding windows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cliquedb.present import windows as present
from cliquedb.present.document import Document, paragraphs
from cliquedb.results.displayed import Displayed
from cliquedb.store import analyses, windows
from cliquedb.store.queries import Rows
from cliquedb.store.runs import Run

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class WindowAnalysis[NetworkT](Displayed):
    """The clique counts in windows of one width or several. It prints as the command's summary."""

    network: NetworkT
    runs: Sequence[Run]

    def clique_counts(self) -> pd.DataFrame:
        """Return its rows of `window_cliques`, with `count` as exact integers."""
        return self._stacked(windows.count_frame)

    def count_rows(self) -> Rows:
        """Return the same counts without pandas."""
        parts = list(map(windows.count_rows, self.runs))
        return Rows(parts[0].columns, [row for part in parts for row in part.rows])

    def clique_summary(self) -> pd.DataFrame:
        """Return a row for each window, as in `window_summary`."""
        return self._stacked(lambda run: run.frame(windows.SUMMARY))

    def edge_exponents(self) -> pd.DataFrame:
        """Return each size's slope of ln(cliques) on ln(edges), as in `edge_exponents`."""
        return self._stacked(lambda run: run.frame(analyses.EDGE_EXPONENTS))

    def courses(self) -> list[windows.Course]:
        """Return what the summary of each width rests on, as plain values."""
        return list(map(windows.read_course, self.runs))

    def document(self) -> Document:
        return paragraphs(map(present.summary, self.courses()))

    def _stacked(self, read: Callable[[Run], pd.DataFrame]) -> pd.DataFrame:
        import pandas as pd

        return pd.concat(list(map(read, self.runs)), ignore_index=True)


@dataclass(frozen=True, repr=False)
class WindowComparison(Displayed):
    """Windows beside timestamp shuffling. Printing it gives the command's summary."""

    run: Run

    def table(self) -> pd.DataFrame:
        """Return a row for each window and size, as in `window_excess`."""
        return self.run.frame(windows.EXCESS)

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        return self.run.rows(windows.EXCESS)

    def document(self, width: int = 80) -> Document:
        assert self.run.record is not None
        sums = self.run.rows(windows.EXCESS_SUMS).records()
        return present.beside_shuffling(self.run.record.name, self.rows().records(), sums)
