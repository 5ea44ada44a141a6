"""Users' own models: Python functions of ``(nodes, rng, **parameters)``."""

import inspect
import math
import sys
import threading
import traceback
from annotationlib import Format
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from cliquedb.errors import CliqueDBError, InputError, ParameterError
from cliquedb.events import Edges
from cliquedb.models.base import Model, Start
from cliquedb.models.pairs import require_arrival_order, simple_edges
from cliquedb.models.parameters import Parameter

# A function is run twice on one seed at its first few settings, since one may draw nothing at some.
_SETTINGS_TRIED = 5
_NODES_TRIED = 2000

# A function that seeds a global generator from `rng`, as igraph needs, must have it to itself.
_ONE_AT_A_TIME = threading.RLock()


def bounds[Function: Callable[..., Any]](
    **ranges: tuple[float, float] | range,
) -> Callable[[Function], Function]:
    """Declare the bounds of a model function's parameters, for checks, fits and sweeps.

    Parameters
    ----------
    **ranges : (low, high) or range
        For each parameter, its least and greatest values, or a ``range`` of whole numbers.

    Examples
    --------
    >>> @bounds(p=(0, 1))
    ... def broom(nodes, rng, p):
    ...     return [(new, 0 if rng.random() < p else new - 1) for new in range(1, nodes)]
    >>> FunctionFamily(broom)(p=1).edges(nodes=3, seed=1).tolist()
    [[1, 0], [2, 0]]
    """
    parameters = tuple(_parameter(name, span) for name, span in ranges.items())

    def declare(function: Function) -> Function:
        try:
            _signature(function).bind_partial(None, None, **ranges)
        except TypeError as error:
            raise ParameterError(f"the bounds do not suit the function: {error}") from None
        vars(function)["parameters"] = parameters
        return function

    return declare


def _parameter(name: str, span: Any) -> Parameter:
    match span:
        case range(step=1) if span:
            return Parameter(name, span[0], span[-1], whole=True)
        case (int() | float() as low, int() | float() as high) if (
            not isinstance(span, range) and -math.inf < low <= high < math.inf
        ):
            return Parameter(name, low, high)
    raise ParameterError(f"the bounds of {name} must be (low, high) or a range, got {span!r}")


@dataclass(frozen=True)
class SourceFile:
    """A function in a Python file. It carries the file's text, so any worker can run it."""

    path: str
    function: str
    text: bytes

    @classmethod
    def read(cls, path: str, function: str) -> SourceFile:
        try:
            return cls(path, function, Path(path).expanduser().read_bytes())
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None

    def load(self) -> Callable[..., Any]:
        found = getattr(_run(self.path, self.text), self.function, None)
        if not callable(found):
            raise InputError(f"{self.path} has no function named {self.function!r}")
        return found  # type: ignore[no-any-return]


@cache
def _run(path: str, text: bytes) -> ModuleType:
    module = ModuleType(f"cliquedb_model_{sha256(text).hexdigest()[:16]}")
    module.__file__ = path
    # Dataclasses and pickle look a class's module up by name.
    sys.modules[module.__name__] = module
    with _reported(path):
        exec(compile(text, path, "exec"), vars(module))
    return module


@contextmanager
def _reported(path: str) -> Iterator[None]:
    """Turn a failure in a user's file into a message that gives the line."""
    try:
        yield
    except CliqueDBError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == path]
        raise InputError(f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error


@dataclass(frozen=True)
class FunctionFamily:
    """A user's function, before its values are chosen."""

    source: Callable[..., Any] | SourceFile
    tried: set[str] = field(default_factory=set, compare=False, repr=False)
    """The settings at which a seed has been seen to give one network."""

    grows = True
    takes_schedule = False

    @property
    def function(self) -> Callable[..., Any]:
        return self.source.load() if isinstance(self.source, SourceFile) else self.source

    @property
    def name(self) -> str:
        if isinstance(self.source, SourceFile):
            return self.source.function
        return getattr(self.source, "__name__", type(self.source).__name__)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return getattr(self.function, "parameters", ())

    @property
    def takes_start(self) -> bool:
        """Whether the function declares ``start=None``, and so can grow on a `Start`."""
        declared = _signature(self.function).parameters.get("start")
        return declared is not None and declared.default is None

    def __call__(self, **values: Any) -> FunctionModel:
        signature = _signature(self.function)
        try:
            signature.bind(None, None, **values)
        except TypeError as error:
            raise ParameterError(
                f"cannot call {self.name}{signature} with nodes, rng and {values}: {error}"
            ) from None
        settings = list(signature.parameters.values())[2:]
        defaults = {s.name: s.default for s in settings if s.default is not s.empty}
        if self.takes_start:
            del defaults["start"]
        values = defaults | values
        checked = {p.name: p.check(values.get(p.name)) for p in self.parameters}
        return FunctionModel(self, tuple(sorted((values | checked).items())))


@dataclass(frozen=True)
class FunctionModel(Model):
    """A user's function with its values chosen. `cliquedb.models.create` makes one.

    The function gets the number of nodes, a seeded ``numpy.random.Generator`` and its values. It
    returns or yields pairs of node numbers in order of arrival, where node i is the i-th to arrive,
    from 0, and draws only from the generator. Loops and repeats are dropped. If it declares
    ``start=None``, it may be given a `Start`, and then returns the edges that follow the start's.
    """

    maker: FunctionFamily
    settings: tuple[tuple[str, Any], ...]

    @property
    def family(self) -> FunctionFamily:
        return self.maker

    @property
    def values(self) -> dict[str, Any]:
        return dict(self.settings)

    def _provenance(self) -> dict[str, Any]:
        provenance, source = super()._provenance(), self.maker.source
        if isinstance(source, SourceFile):
            provenance |= {"file": source.path, "sha256": sha256(source.text).hexdigest()}
        return provenance

    def _sample(self, nodes: int, seed: int, max_edges: int, start: Start | None) -> Edges:
        edges, tried = self._call(nodes, seed, max_edges, start), self.maker.tried
        if len(tried) < _SETTINGS_TRIED and repr(self.settings) not in tried:
            few = min(nodes, _NODES_TRIED + (start.nodes if start else 0))
            first = edges if few == nodes else self._call(few, seed, max_edges, start)
            if not np.array_equal(first, self._call(few, seed, max_edges, start)):
                raise InputError(
                    f"{self.maker.name} gave two different networks for one seed, so nothing that "
                    "it makes could be repeated. Draw only from its argument rng, and not from "
                    "random or numpy.random. NetworkX's generators take seed=rng."
                )
            tried.add(repr(self.settings))
        return edges

    def _call(self, nodes: int, seed: int, max_edges: int, start: Start | None) -> Edges:
        source, values, name = self.maker.source, self.values, self.maker.name
        if start is not None:
            if not self.maker.takes_start:
                raise ParameterError(
                    f"{name} cannot grow from a snapshot. Give it a parameter start=None, "
                    "and have it go on from start.nodes and start.edges."
                )
            values["start"] = replace(start, edges=start.edges.copy())
        what = f"the edges from {name}"
        reported = _reported(source.path) if isinstance(source, SourceFile) else nullcontext()
        with _ONE_AT_A_TIME, reported:
            pairs = self.maker.function(nodes, np.random.default_rng(seed), **values)
            edges = simple_edges(pairs, nodes, max_edges, what)
        require_arrival_order(edges, what)
        if start is None:
            return edges
        return simple_edges(np.concatenate([start.edges, edges]), nodes, max_edges, what)


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    """A user's annotations may name what is imported only for a type checker."""
    return inspect.signature(function, annotation_format=Format.FORWARDREF)
