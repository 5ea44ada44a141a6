"""The parameters of a model, as a space to search."""

import inspect
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import models
from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import Family, Model, ModelLike, Parameter
from cliquedb.models.custom import FunctionFamily, SourceFile

Point = tuple[float, ...]
"""A value for each fitted parameter."""

Floats = NDArray[np.float64]

MOST_REALIZATIONS = 5_000_000
_RESOLUTION = 1000


@dataclass(frozen=True)
class Space:
    """A growth model, with the values of the settings that are not fitted."""

    family: Family
    fixed: dict[str, Any]

    @classmethod
    def of(cls, model: ModelLike) -> "Space":
        """Make the space of a model, or refuse one that cannot be fitted."""
        family = models.family(model)
        if not family.grows:
            raise ParameterError(
                f"{family.name} does not grow, so it has no snapshots to fit. Choose from "
                f"{', '.join(name for name, each in models.MODELS.items() if each.grows)}."
            )
        space = cls(family, model.values if isinstance(model, Model) else {})
        try:
            space.model(space.centre)
        except ParameterError as error:
            hint = "Declare each parameter to fit with @cliquedb.models.bounds(NAME=(LOW, HIGH))."
            raise ParameterError(f"{error}. {hint}") from None
        return space

    @property
    def name(self) -> str:
        return self.family.name

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.family.parameters

    @property
    def centre(self) -> Point:
        return self.points(np.full((1, len(self.parameters)), 0.5))[0]

    def named(self, point: Point) -> dict[str, float]:
        """Return a point's values by name."""
        return {p.name: value for p, value in zip(self.parameters, point, strict=True)}

    def model(self, point: Point) -> Model:
        """Return the model at a point."""
        return self.family(**self.fixed | self.named(point))

    def points(self, units: Floats) -> list[Point]:
        """Return the point for each row of coordinates from 0 to 1, rounded to a readable value."""
        return [tuple(map(_value, self.parameters, row)) for row in units.clip(0, 1).tolist()]

    def units(self, points: Sequence[Point]) -> Floats:
        """Return the coordinates of points. A whole number stands amid an interval of its own."""
        low, width = np.array([_extent(parameter) for parameter in self.parameters]).T
        return np.asarray((np.array(points) - low) / np.where(width > 0, width, 1), np.float64)

    def resolution(self) -> Floats:
        """Return the distance between neighbouring values of each parameter, as coordinates."""
        cells = [_extent(p)[1] if p.whole else _RESOLUTION for p in self.parameters]
        return 1 / np.array(cells, np.float64)

    def grid(self, step: float, replicates: int) -> list[Point]:
        """Return every point whose values are a multiple of `step` along their ranges."""
        steps = math.ceil(1 / step - 1e-9)
        lengths = [min(steps + 1, _extent(p)[1]) if p.whole else steps + 1 for p in self.parameters]
        if (total := math.prod(lengths) * replicates) > MOST_REALIZATIONS:
            raise LimitError(
                f"the grid of {self.name} has {total:,.0f} realizations, and the limit is "
                f"{MOST_REALIZATIONS:,}. Raise --step, or use --search adaptive."
            )
        return list(product(*(_axis(parameter, step, steps) for parameter in self.parameters)))

    def identity(self) -> str:
        """Return text that changes with the model, so that a changed one is not resumed."""
        parts: list[object] = [self.name, self.parameters, settings_text(self.model(self.centre))]
        if isinstance(self.family, FunctionFamily):
            source = self.family.source
            parts.append(source.text if isinstance(source, SourceFile) else _source_text(source))
            # A function's globals and imports show only in what it makes.
            parts += [self.model(self.centre).edges(100, seed).tobytes() for seed in range(3)]
        return sha256(repr(parts).encode()).hexdigest()


def settings_text(model: Model) -> str:
    """Return all of a model's settings as JSON."""
    return json.dumps(model.values, default=repr)


def _source_text(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return repr(function)


def _extent(parameter: Parameter) -> tuple[float, float]:
    low, high = parameter.search_range
    return (low - 0.5, high - low + 1) if parameter.whole else (low, high - low)


def _value(parameter: Parameter, unit: float) -> float:
    (low, high), (start, width) = parameter.search_range, _extent(parameter)
    if parameter.whole:
        return int(min(max(round(start + unit * width), low), high))
    places = math.ceil(math.log10(_RESOLUTION / width)) if width else 0
    return float(min(max(round(start + unit * width, places), low), high))


def _axis(parameter: Parameter, step: float, steps: int) -> list[float]:
    low, high = parameter.search_range
    if parameter.whole and high - low <= steps:
        return list(range(int(low), int(high) + 1))
    values = [min(float(f"{low + (high - low) * step * at:.12g}"), high) for at in range(steps + 1)]
    return sorted({round(value) if parameter.whole else float(max(value, low)) for value in values})
