"""Writes GraphML. igraph's writer would keep only 15 digits of a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from cliquedb.errors import ParameterError
from cliquedb.events import Edges

Columns = Mapping[str, Sequence[object]]
"""Integers, floats, exact decimals or text, with None for no value."""

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lines(pairs: Edges, of_graph: Columns, of_nodes: Columns, of_edges: Columns) -> Iterator[str]:
    """Yield the file of an undirected graph."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, columns in (("graph", of_graph), ("node", of_nodes), ("edge", of_edges)):
        for at, (name, values) in enumerate(columns.items()):
            said = f'attr.name="{_text(name)}" attr.type="{_type(values)}"'
            yield f'  <key id="{owner[0]}{at}" for="{owner}" {said}/>\n'
    yield f'  <graph edgedefault="undirected">{_data("g", [v[0] for v in of_graph.values()])}\n'
    for node, row in enumerate(zip(*of_nodes.values(), strict=True)):
        yield f'    <node id="n{node}">{_data("n", row)}</node>\n'
    for (source, target), *values in zip(pairs.tolist(), *of_edges.values(), strict=True):
        yield f'    <edge source="n{source}" target="n{target}">{_data("e", values)}</edge>\n'
    yield "  </graph>\n</graphml>\n"


def _type(values: Sequence[object]) -> str:
    """Return the narrowest type in which a reader gets every digit."""
    known = [value for value in values if value is not None]
    if all(isinstance(value, int) and abs(value) < 2**63 for value in known):
        return "long"
    exact = (
        isinstance(v, float) or (isinstance(v, Decimal) and Decimal(repr(float(v))) == v)
        for v in known
    )
    return "double" if all(exact) else "string"


def _data(owner: str, values: Sequence[object]) -> str:
    return "".join(
        f'<data key="{owner}{at}">{_text(value)}</data>'
        for at, value in enumerate(values)
        if value is not None
    )


def _text(value: object) -> str:
    if isinstance(value, str):
        if _NOT_XML.search(value):
            raise ParameterError(f"GraphML cannot hold the text {value[:80]!r}. Use Parquet.")
        return value.translate(_ESCAPES)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
