"""Reads the files that graph libraries write, through those libraries."""

import ast
import html
import io
import re
import tempfile
import warnings
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from cliquedb.errors import InputError
from cliquedb.readers.graphs import Graph, as_graph
from cliquedb.readers.names import check_node_count, counting_names
from cliquedb.readers.tables import Table, objects, of_records, with_ends

_KEY = re.compile(rb"<key\s[^>]*?(/>|>.*?</key>)", re.DOTALL)
_NUMERIC = re.compile(rb"""(attr\.type\s*=\s*["'])(int|long|float|double)""")
_WITH_DICT = re.compile(r"(.+?)([ \t,;|])(.+?)\2(\{.*\})\s*")


def read_xml(content: bytes) -> Graph:
    """Read GraphML or GEXF."""
    root = re.search(rb"<(graphml|gexf)\b", content)
    if root is None:
        raise InputError("this is XML or HTML, but neither GraphML nor GEXF.")
    return _gexf(content) if root[1] == b"gexf" else _through_igraph("GraphML", _as_text(content))


def read_gml(text: str) -> Graph:
    """Read GML."""
    # igraph decodes only named entities, and NetworkX writes numbered ones.
    decoded = re.sub(
        r"&#\d{1,7};", lambda m: html.escape(html.unescape(m[0])).replace("&#x27;", "'"), text
    )
    return _through_igraph("GML", decoded.encode())


def read_pajek(text: str) -> Graph:
    """Read a Pajek network."""
    if declared := re.search(r"\*vertices\s+(\d{1,30})", text, re.IGNORECASE):
        check_node_count(int(declared[1]))
    if re.search(r"^\s*\d+\s+\d+\s[^\n\"]*\[[\d*]", text, re.MULTILINE):
        raise InputError("Pajek's [time intervals] are not read. Save the edges as a table.")
    return _through_igraph("Pajek", text.encode())


def _as_text(graphml: bytes) -> bytes:
    """Declare numbers as text, which igraph would round, and each attribute only once.

    NetworkX declares it twice where some values are integers and others are not.
    """
    first: dict[tuple[bytes, ...], bytes] = {}
    for key in list(_KEY.finditer(graphml)):
        said = dict(re.findall(rb"""([\w.]+)\s*=\s*["']([^"']*)""", key[0]))
        own, what = said.get(b"id", b""), (said.get(b"for", b""), said.get(b"attr.name", key[0]))
        if first.setdefault(what, own) == own:
            graphml = graphml.replace(key[0], _NUMERIC.sub(rb"\1string", key[0]), 1)
        else:
            graphml = graphml.replace(key[0], b"", 1)
            graphml = graphml.replace(b'key="%s"' % own, b'key="%s"' % first[what])
    return graphml


def _through_igraph(kind: str, content: bytes) -> Graph:
    import igraph

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        (path := Path(folder, "graph")).write_bytes(content)
        try:
            graph = getattr(igraph.Graph, f"Read_{kind}")(str(path))
            if kind == "Pajek":  # Its vertices count from 1.
                graph.vs["id"] = counting_names(1, graph.vcount()).tolist()
            elif kind == "GraphML" and "id" in graph.vs.attributes():  # It leaves "&" encoded.
                graph.vs["id"] = [name.replace("&#38;", "&") for name in graph.vs["id"]]
            found = as_graph(graph, from_file=True)
        except (igraph.InternalError, NotImplementedError, OverflowError, UnicodeError) as error:
            reason = re.sub(r"^Error at \S+ ", "", str(error))
            raise InputError(f"the {kind} file cannot be read ({reason}).") from None
    assert found is not None
    return found


def _gexf(content: bytes) -> Graph:
    try:
        import networkx
    except ImportError:
        raise InputError("GEXF is read by NetworkX: pip install networkx") from None
    # NetworkX knows only intervals, so an instant becomes one.
    content = re.sub(rb"""\stimestamp=("[^"]*")""", rb" start=\1 end=\1", content)
    # As text, times keep their digits, and a spell may lack its end.
    content = re.sub(rb'\stimeformat="\w*"', b"", content)
    content = re.sub(rb"<graph\b", b'<graph timeformat="string"', content, count=1)
    content = re.sub(
        rb'(<attribute\s[^>]*\btype=")(integer|long|float|double)', rb"\1string", content
    )
    try:
        stored = networkx.read_gexf(io.BytesIO(content))
    except (networkx.NetworkXError, SyntaxError, LookupError, ValueError, TypeError) as error:
        raise InputError(f"the GEXF file cannot be read ({error!r}).") from None
    labels = [label for _, label in stored.nodes(data="label")]
    if None not in labels and len(set(labels)) == len(labels):
        stored = networkx.relabel_nodes(stored, dict(zip(stored, labels, strict=True)))
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(stored.nodes(data=True))
    for u, v, data in stored.edges(data=True):
        spells = [{"start": start, "end": end} for start, end in data.pop("spells", ())]
        graph.add_edges_from((u, v, data | spell) for spell in spells or [{}])
    found = as_graph(graph)
    assert found is not None
    return found


def has_dicts(line: str) -> bool:
    """Whether a row ends as NetworkX's `write_edgelist` ends it: ``0 1 {'weight': 3}``."""
    match = _WITH_DICT.fullmatch(line)
    return match is not None and match[4][1] in "'}"


def table_of_dicts(text: str) -> Table:
    """Read such rows as a table of their attributes."""
    lines, ends, records = [], [], []
    for number, line in enumerate(text.split("\n"), start=1):
        match = _WITH_DICT.fullmatch(line)
        if match is None and (not line.strip() or line.startswith("#")):
            continue
        try:
            items = ast.parse(match[4] if match else "", mode="eval").body
            pairs = zip(items.keys, items.values, strict=True)  # type: ignore[attr-defined]
            records.append({_value(key): _value(value) for key, value in pairs})
        except SyntaxError, ValueError, AttributeError, TypeError, RecursionError, MemoryError:
            raise InputError(
                f"line {number}: expected two nodes and a dict in {line[:80]!r}."
            ) from None
        lines.append(number)
        ends.append(match.group(1, 3) if match else ())
    sides = [objects(pair[side] for pair in ends) for side in (0, 1)]
    table = with_ends(lambda at, rows: sides[at][:rows], of_records(records))
    return replace(table, places=np.array(lines))


def _value(node: ast.expr) -> Any:
    """Read a literal, or what a `repr` wraps, as in ``np.int64(3)`` or ``datetime(2020, 1, 2)``."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Call) and node.args:
        parts = list(map(_value, node.args))
        return datetime(*parts) if ast.unparse(node.func).startswith("datetime.date") else parts[0]
    return ast.unparse(node)
