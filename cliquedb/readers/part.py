"""What one file, table or graph holds, before the options that span sources are applied."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError, LimitError
from cliquedb.events import Edges
from cliquedb.times import Clock, Ticks


@dataclass
class Part:
    """Rows as they were read. A name that is on no row is a node that the source only declares."""

    source: str
    names: NDArray[np.object_]
    pairs: Edges
    times: tuple[Ticks, Clock] | None = None
    """The clock has a unit only if the times were dates or durations."""
    keeps_isolated: bool = False
    bipartite: bool = False
    chosen: dict[str, Any] = field(default_factory=dict)
    """The options that were worked out from the source."""
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Put the source's name before the message of any error in its content."""
    try:
        yield
    except (InputError, LimitError) as error:
        joint = "," if str(error).startswith(("line ", "row ")) else ":"
        raise type(error)(f"{source}{joint} {error}") from None
