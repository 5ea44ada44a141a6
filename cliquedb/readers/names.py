"""Node names are text. These functions make and number them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.errors import InputError, LimitError
from cliquedb.text import guard_formula

BATCH = 1 << 20
"""Values in one call to the core, between which Ctrl-C is seen."""


def node_text(value: object) -> str:
    """Return the name of the node that a Python value stands for.

    Examples
    --------
    >>> {node_text(value) for value in (7, 7.0, np.int64(7), "7")}
    {'7'}
    """
    if isinstance(value, float | np.floating | Decimal) and float(value).is_integer():
        return str(int(value)) if value == int(value) else str(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, tuple):
        return str(tuple(item.item() if isinstance(item, np.generic) else item for item in value))
    return str(value)


def number(names: _core.Names, values: NDArray[Any]) -> NDArray[np.uint32]:
    """Return each value's node, adding to `names` those that are new."""
    nodes = np.empty(len(values), np.uint32)
    for start in range(0, len(values), BATCH):
        nodes[start : start + BATCH] = _number_batch(names, values[start : start + BATCH])
    return nodes


def _number_batch(names: _core.Names, values: NDArray[Any]) -> NDArray[np.uint32]:
    types = set(map(type, values)) if values.dtype == object else {values.dtype.type}
    if values.dtype.kind == "f":
        _refuse_rounded(values)
    whole = values.dtype.kind == "f" and bool((values == np.floor(values)).all())
    integers = whole or all(t is int or issubclass(t, np.integer) for t in types)
    if integers and int(values.min()) >= -(2**63) and int(values.max()) < 2**63:
        return names.number_integers(np.ascontiguousarray(values, np.int64))
    texts = values.tolist() if types <= {str, np.str_} else list(map(node_text, values))
    try:
        return names.number_texts(texts)
    except UnicodeEncodeError as error:
        raise InputError(f"the node name {error.object!r} is not valid text.") from None


def _refuse_rounded(values: NDArray[np.floating[Any]]) -> None:
    widest = np.abs(values).max()
    if widest >= 2.0 ** (np.finfo(values.dtype).nmant + 1):
        raise InputError(
            f"the node {widest} is a float too large to hold every digit, so different nodes may "
            "have merged. Give the nodes as integers or text."
        )


def distinct(texts: Sequence[str] | NDArray[Any]) -> tuple[NDArray[np.object_], NDArray[np.uint32]]:
    """Return the distinct names, and the position among them of each one given."""
    names = _core.Names()
    nodes = number(names, np.asarray(texts, dtype=object))
    return names.texts(), nodes


def check_node_count(count: int) -> None:
    """Refuse more nodes than a network can have."""
    if count > _core.MAX_NODES:
        raise LimitError(f"{count:,} nodes are more than the limit of {_core.MAX_NODES:,}.")


def counting_names(start: int, count: int) -> NDArray[np.object_]:
    """Return the names of `count` nodes that a source numbers from `start`."""
    check_node_count(count)
    return np.fromiter(map(str, range(start, start + count)), object, count)


def without_guards(names: NDArray[np.object_]) -> NDArray[np.object_]:
    """Remove the apostrophe that an export puts before names such as ``=x``.

    Unless every such name has one, the file was not written that way, and the names stay.
    """
    texts = names.tolist()
    if "'" not in "".join(texts):
        return names
    bare = [
        name[1:] if name[:1] == "'" and guard_formula(name[1:]) == name else name for name in texts
    ]
    return np.array(bare, dtype=object) if list(map(guard_formula, bare)) == texts else names
