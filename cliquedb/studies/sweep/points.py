"""The points of a sweep, and the model at each."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from numbers import Integral, Real
from typing import Any

from cliquedb import models
from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import GNM, GNP, Model, ModelLike, Parameter
from cliquedb.models.parameters import NODES

MAX_POINTS = 10_000

_FORMS = "0:1:0.05 (from, to, step), 100:1e5:x10 (from, to, factor) or 0.1,0.5,0.9"


@dataclass(frozen=True)
class Setting:
    """A model and its size, with the values that were varied to get them."""

    varied: dict[str, float]
    model: Model
    nodes: int


def settings(
    model: ModelLike, nodes: int | None, vary: Mapping[str, Any], fixed: Mapping[str, Any]
) -> list[Setting]:
    """Return every combination of the varied values, checked. The first changes fastest."""
    if not (isinstance(vary, Mapping) and vary):
        raise ParameterError("say what to vary, as in --vary p=0:1:0.05, or {'p': [0.1, 0.2]}")
    fixed = {**fixed} if nodes is None else {**fixed, "nodes": nodes}
    if both := vary.keys() & fixed.keys():
        raise ParameterError(f"{min(both)} is both varied and fixed; give it once")
    if "nodes" not in {*vary, *fixed}:
        raise ParameterError("give --nodes, or vary it as in --vary nodes=100:1e5:x10")
    family = models.family(model)
    whole = {"nodes", *(parameter.name for parameter in family.parameters if parameter.whole)}
    axes = {name: _axis(name, grid, name in whole) for name, grid in vary.items()}
    _check_points(math.prod(map(len, axes.values())))
    points = [
        dict(zip(axes, reversed(values), strict=True))
        for values in product(*reversed(axes.values()))
    ]
    base = model if isinstance(model, Model) else family
    return [Setting(point, *_build(base, {**fixed, **point})) for point in points]


def _build(model: ModelLike, values: dict[str, Any]) -> tuple[Model, int]:
    nodes, family = NODES.check(values.pop("nodes")), models.family(model)
    if "mean_degree" in values and family in (GNP, GNM):
        degree = Parameter("mean_degree", 0, nodes - 1).check(values.pop("mean_degree"))
        name = family.parameters[0].name
        if name in values:
            raise ParameterError(f"mean_degree stands for {name}; give only one of them")
        values[name] = degree / max(nodes - 1, 1) if family is GNP else round(degree * nodes / 2)
    return models.create(model, **values), nodes


def _axis(name: str, grid: Any, whole: bool) -> list[float]:
    if isinstance(grid, str):
        try:
            grid = _parse(grid, whole)
        except ArithmeticError, ValueError:
            raise ParameterError(f"cannot read {name}={grid}. Write it as {_FORMS}.") from None
    values = list(grid) if isinstance(grid, Iterable) else [grid]
    if not values or not all(map(_is_number, values)):
        raise ParameterError(f"{name} must be varied over numbers, such as {_FORMS}")
    return list(dict.fromkeys(int(v) if isinstance(v, Integral) else float(v) for v in values))


def _is_number(value: Any) -> bool:
    real = isinstance(value, Real) and not isinstance(value, bool)
    return real and bool(abs(value) < 1e300)


def _parse(text: str, whole: bool) -> list[float]:
    # Decimals, so that three steps of 0.1 make 0.3 and the last point is not missed.
    if ":" not in text:
        values = list(map(Decimal, text.split(",")))
    else:
        start, stop, step = (part.strip() for part in text.split(":"))
        values = _range(Decimal(start), Decimal(stop), step, whole)
    return [int(v) if v == v.to_integral() and abs(v) < 2**53 else float(v) for v in values]


def _range(start: Decimal, stop: Decimal, step: str, whole: bool) -> list[Decimal]:
    by_factor = step.startswith(("x", "*"))
    size = Decimal(step[1:] if by_factor else step)
    steps = (stop / start).ln() / size.ln() if by_factor else (stop - start) / size
    if steps < 0:
        raise ValueError("the steps lead away from the end")
    _check_points(float(steps) + 1)
    numbers = range(int(steps + Decimal("1e-9")) + 1)
    if not by_factor:
        return [start + size * number for number in numbers]
    values = [start * size**number for number in numbers]
    return [value.to_integral() for value in values] if whole else values


def _check_points(points: float) -> None:
    if points > MAX_POINTS:
        raise LimitError(f"a sweep has at most {MAX_POINTS:,} points. Choose a coarser grid.")
