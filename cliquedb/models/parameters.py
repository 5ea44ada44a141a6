"""Numeric parameters and their bounds."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from cliquedb.errors import ParameterError


@dataclass(frozen=True)
class Parameter:
    """A number that a model takes. Both bounds are allowed values."""

    name: str
    low: float = 0
    high: float = 1
    whole: bool = False
    search_high: float | None = None
    """Where a search should stop, if `high` is too far for one."""
    search_low: float | None = None
    """Where a search should start, if not at `low`."""
    logarithmic: bool = False
    """Whether its ratios matter more than its differences, so that a search spaces it by them."""
    searched: bool = True
    """False if it only stands in for something that a fit takes from the data."""

    @property
    def search_range(self) -> tuple[float, float]:
        """The range for a fit or a sweep to cover."""
        low = self.low if self.search_low is None else self.search_low
        return low, self.high if self.search_high is None else self.search_high

    def check(self, value: Any) -> Any:
        """Return the value as a plain int or float, or raise `ParameterError`."""
        number = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
        if self.low <= number <= self.high:  # type: ignore[operator]
            if not self.whole:
                return float(value)
            if isinstance(value, Integral) or float(value).is_integer():
                return int(value)
        kind = "a whole number" if self.whole else "a number"
        raise ParameterError(
            f"{self.name} must be {kind} from {self.low:,} to {self.high:,}, got {value!r}"
        )


P = Parameter("p")
NODES = Parameter("nodes", 1, 2**32 - 1, whole=True)
SEED = Parameter("seed", 0, 2**63 - 1, whole=True)
EDGE_LIMIT = Parameter("max_edges", 1, 2**53, whole=True)
