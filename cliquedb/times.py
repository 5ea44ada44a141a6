"""Times are integer ticks; a network's clock says what they mean."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Ticks = NDArray[Any]
"""An int64 array, or an object array of Python integers (under 10**38) if any is wider."""


@dataclass(frozen=True)
class Clock:
    """The number that a source gave for a time is ``ticks / 10**decimals``."""

    decimals: int = 0
    unit_nanoseconds: int | None = None
    """The length of 1 in the source's numbers, or None if they only give an order."""
    dated: bool = False
    """Whether the numbers count from 1970-01-01 UTC. Dates are held as such seconds."""
