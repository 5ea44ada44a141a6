"""Finds a model, however the user names it."""

import inspect
from collections.abc import Callable
from typing import Any

from cliquedb.errors import ParameterError
from cliquedb.models.active_core import ActiveCore
from cliquedb.models.base import BuiltIn, Family, Model
from cliquedb.models.custom import FunctionFamily, SourceFile
from cliquedb.models.growth import LPAM, BarabasiAlbert, Copying, ForestFire, LPAMLinks
from cliquedb.models.kronecker import Kronecker
from cliquedb.models.static import GNM, GNP, WattsStrogatz

MODELS: dict[str, type[BuiltIn]] = {
    model.name: model
    for model in (
        Copying,
        LPAM,
        ForestFire,
        ActiveCore,
        BarabasiAlbert,
        LPAMLinks,
        GNP,
        GNM,
        WattsStrogatz,
        Kronecker,
    )
}
"""The built-in models, by the names that commands use."""

ModelLike = str | Model | Callable[..., Any]
"""A model, its class, its name, a user's function, or ``"path/to/file.py:function"``."""


def family(model: ModelLike) -> Family:
    """Return a model's name, its parameters with their bounds, and its constructor.

    Examples
    --------
    >>> [(p.name, p.search_range) for p in family("lpam").parameters]
    [('p', (0, 1)), ('r', (0, 1))]
    """
    if isinstance(model, Model):
        return model.family
    if isinstance(model, FunctionFamily) or (
        isinstance(model, type) and issubclass(model, BuiltIn)
    ):
        return model
    if callable(model):
        return FunctionFamily(model)
    if isinstance(model, str):
        if built_in := MODELS.get(model.lower().replace("_", "-")):
            return built_in
        path, _, function = model.rpartition(":")
        if path and function.isidentifier():
            return FunctionFamily(SourceFile.read(path, function))
    raise ParameterError(
        f"no model is named {model!r}. Choose from {', '.join(MODELS)}, "
        "or give your own as FILE.py:FUNCTION."
    )


def create(model: ModelLike, /, **values: Any) -> Model:
    """Return a model with its values chosen and checked.

    Parameters
    ----------
    model : ModelLike
        A name, a class, a function, ``"file.py:function"``, or a model whose values to start from.
    **values
        The model's parameters.

    Examples
    --------
    >>> create("lpam", p=0.43, r=0.88)
    LPAM(p=0.43, r=0.88, spread='equal')
    """
    build = family(model)
    if isinstance(model, Model):
        values = model.values | values
    if isinstance(build, type):
        _check_names(build, values)
    return build(**values)


def _check_names(build: Family, values: dict[str, Any]) -> None:
    settings = inspect.signature(build).parameters
    takes = f"{build.name} takes {', '.join(settings)}"
    if unknown := [name for name in values if name not in settings]:
        raise ParameterError(f"{takes}, and has no {unknown[0]!r}")
    if missing := [n for n, s in settings.items() if s.default is s.empty and n not in values]:
        raise ParameterError(f"{takes}; set {' and '.join(missing)}, as in {missing[0]}=VALUE")
