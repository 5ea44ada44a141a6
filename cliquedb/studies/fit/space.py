"""The parameters of a model, as a space to search."""

import inspect
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import product
from typing import Any

import numpy as np

from cliquedb import models
from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import Family, Model, ModelLike, Parameter
from cliquedb.models.custom import FunctionFamily, SourceFile
from cliquedb.studies.fit.normal import Floats

Point = tuple[float, ...]
"""A value for each fitted parameter."""

MOST_REALIZATIONS = 5_000_000
_RESOLUTION = 10_000


@dataclass(frozen=True)
class Space:
    """A growth model, with the values of the settings that are not fitted."""

    family: Family
    fixed: dict[str, Any]
    schedule: tuple[Sequence[int], Sequence[int]] | None = None
    """The nodes and edges of the snapshots, for a model that takes them."""

    @classmethod
    def of(cls, model: ModelLike) -> Space:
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

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(parameter for parameter in self.family.parameters if parameter.searched)

    @property
    def dimensions(self) -> int:
        return len(self.parameters)

    @property
    def centre(self) -> Point:
        return self.points(np.full((1, self.dimensions), 0.5))[0]

    def following(self, nodes: Sequence[int], edges: Sequence[int]) -> Space:
        """Return the space whose models pass through snapshots of these sizes, if they can."""
        return replace(self, schedule=(nodes, edges)) if self.family.takes_schedule else self

    def named(self, point: Point) -> dict[str, float]:
        """Return a point's values by name."""
        return {p.name: value for p, value in zip(self.parameters, point, strict=True)}

    def model(self, point: Point) -> Model:
        """Return the model at a point."""
        model = self.family(**self.fixed | self.named(point))
        return model.following(*self.schedule) if self.schedule else model

    def points(self, units: Floats) -> list[Point]:
        """Return the point for each row of coordinates from 0 to 1, rounded to a readable value."""
        return [
            tuple(map(_value, self.parameters, row, strict=True))
            for row in units.clip(0, 1).tolist()
        ]

    def units(self, points: Sequence[Point]) -> Floats:
        """Return the coordinates of points. A whole number stands amid an interval of its own."""
        table = np.array(points, np.float64)
        for column, parameter in zip(table.T, self.parameters, strict=True):
            start, width = _extent(parameter)
            column[:] = ((np.log(column) if parameter.logarithmic else column) - start) / (
                width or 1
            )
        return table

    def rounded(self, units: Floats) -> Floats:
        """Move coordinates to where a point can be, if a parameter is whole or has one value."""
        is_coarse = any(p.whole or not _extent(p)[1] for p in self.parameters)
        return self.units(self.points(units)) if is_coarse else units

    @cached_property
    def resolution(self) -> Floats:
        """The least spread worth drawing from, in coordinates: enough to reach a neighbour."""
        spans = ((p, p.search_range[1] - p.search_range[0] + 1) for p in self.parameters)
        return np.array([0.3 / span if p.whole else 1 / _RESOLUTION for p, span in spans])

    def grid(self, step: float, replicates: int) -> list[Point]:
        """Return every point whose values are a multiple of `step` along their ranges."""
        steps = math.ceil(1 / step - 1e-9)
        lengths = [
            min(steps, p.search_range[1] - p.search_range[0]) + 1 if p.whole else steps + 1
            for p in self.parameters
        ]
        if (total := math.prod(lengths) * replicates) > MOST_REALIZATIONS:
            raise LimitError(
                f"the grid of {self.name} has {total:,.0f} realizations, and the limit is "
                f"{MOST_REALIZATIONS:,}. Raise --step, or use --search adaptive."
            )
        return list(product(*(_axis(parameter, step, steps) for parameter in self.parameters)))

    def identity(self) -> str:
        """Return text that changes with the model, so that a changed one is not resumed."""
        parts: list[object] = [self.name, self.parameters, settings_text(self.model(self.centre))]
        parts += [self.schedule] if self.schedule else []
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
    except OSError, TypeError:
        return repr(function)


def _extent(parameter: Parameter) -> tuple[float, float]:
    """Return where a parameter's coordinate starts and how far it runs, on its own scale."""
    low, high = parameter.search_range
    if parameter.whole:
        low, high = low - 0.5, high + 0.5
    return (math.log(low), math.log(high / low)) if parameter.logarithmic else (low, high - low)


def _value(parameter: Parameter, unit: float) -> float:
    (low, high), (start, width) = parameter.search_range, _extent(parameter)
    value = start + unit * width
    if parameter.logarithmic:
        value = float(f"{math.exp(value):.4g}")
    elif width and not parameter.whole:
        value = round(value, math.ceil(math.log10(_RESOLUTION / width)))
    value = min(max(value, low), high)
    return round(value) if parameter.whole else float(value)


def _axis(parameter: Parameter, step: float, steps: int) -> list[float]:
    low, high = parameter.search_range
    if parameter.whole and high - low <= steps:
        return list(range(int(low), int(high) + 1))
    if parameter.logarithmic:
        return sorted({_value(parameter, min(step * at, 1)) for at in range(steps + 1)})
    values = [min(float(f"{low + (high - low) * step * at:.12g}"), high) for at in range(steps + 1)]
    return sorted({round(value) if parameter.whole else float(max(value, low)) for value in values})
