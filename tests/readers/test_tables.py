"""Tables, workbooks, arrays and graphs give the same events as the file that they stand for."""

import gzip
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import duckdb
import igraph
import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading import listed, pairs, rows, times
from scipy import sparse

from cliquedb.errors import InputError
from cliquedb.readers import ReadOptions, node_text, read

BIG = 2**60 + 1
LIBRARIES = {
    "pandas": lambda table: table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get),
    "pandas on Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_arrow,
    "lazy polars": lambda table: pl.from_arrow(table).lazy(),
    "arrow": lambda table: table,
    "duckdb": duckdb.from_arrow,
    "dicts": lambda table: table.to_pylist(),
}
TIMES = [
    (pa.array([5, -7]), [5, -7]),
    (pa.array([0.1, 1e9 / 3]), [Fraction("0.1"), Fraction("333333333.3333333")]),
    (pa.array([Decimal("1.10"), Decimal("2.25")]), [Fraction("1.1"), Fraction("2.25")]),
    (pa.array(["02/01/1970", "13/01/1970"]), [86400, 12 * 86400]),
    (pa.array([date(1970, 1, 2), date(1969, 12, 31)]), [86400, -86400]),
    (pa.array([1500, 0], pa.timestamp("ms")), [Fraction("1.5"), 0]),
    (
        pa.array([60, 0], pa.timestamp("s", "Asia/Tokyo")).cast(pa.timestamp("us", "Asia/Tokyo")),
        [60, 0],
    ),
]


@pytest.mark.parametrize("convert", LIBRARIES.values(), ids=LIBRARIES)
@pytest.mark.parametrize(("column", "expected"), TIMES)
def test_table(convert, column, expected):
    table = pa.table({"time": column, "weight": [1, 2], "dst": ["007", "7"], "src": [7, BIG]})
    events = read(convert(table))
    assert pairs(events) == [("7", "007"), (str(BIG), "7")] and len(events.names) == 3
    assert times(events) == expected


@pytest.mark.parametrize("convert", LIBRARIES.values(), ids=LIBRARIES)
def test_missing_values(convert):
    table = pa.table({"u": [BIG, None, 3, 4], "v": ["a", "b", None, "d"], "t": [BIG, 2, 3, None]})
    with pytest.raises(InputError, match=r"row 2.*--skip-bad-rows"):
        read(convert(table))
    events = read(convert(table), ReadOptions(skip_bad_rows=True))
    assert (rows(events), events.origin.skipped) == ([(str(BIG), "a", BIG)], {"bad": 3})


def test_floats_stay_distinct_and_exact():
    values = [1.2345678901234567e-05, 1234567.1234567891, 1234567.1234567893]
    events = read([("a", "b", value) for value in values])
    assert times(events) == [Fraction(repr(value)) for value in values]


def test_a_named_index_holds_columns_too():
    frame = pd.DataFrame({"u": ["a"], "v": ["b"], "t": [5], "weight": [2]})
    for index in ("t", ["u", "v"]):
        assert rows(read(frame.set_index(index))) == [("a", "b", 5)]


def test_columns_by_label_and_by_position():
    frame = pd.DataFrame([[5, "a", "b"]])
    expected = [("a", "b", 5)]
    assert rows(read(frame, ReadOptions(source=1, target=2, time=0))) == expected
    assert rows(read(frame, ReadOptions(columns="2,3,1"))) == expected
    with pytest.raises(InputError, match="no column 'when'"):
        read(frame, ReadOptions(time="when"))


@pytest.mark.parametrize(
    "source",
    [
        np.array([[1, 2], [2, 3]], np.uint8),
        np.array([[1.0, 2], [2, 3]]),
        np.array([["1", "2"], ["2", "3"]]),
        np.array([(1, 2), (2, 3)], [("a", "i4"), ("b", "f4")]),
        iter([(1, "2"), [2.0, np.int64(3)]]),
        pd.DataFrame({"a": pd.Categorical([1, 2]), "b": pd.Categorical(["2", "3"])}),
        nx.path_graph([1, 2, 3]).edges,
    ],
)
def test_pairs(source):
    assert rows(read(source)) == [("1", "2"), ("2", "3")]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.eye(5), "--layout matrix"),
        (1 - np.eye(3), "--layout matrix"),
        (np.arange(18).reshape(2, 9), r"array\.T"),
        (np.array([[2.0**60, 1]]), "float"),
        ([(1, 2), (1, 2, 3)], "row 2"),
        ([1, 2], "pair"),
        ({1: [2]}, "a dict"),
        (None, "expected a path"),
        (nx.Graph([(1, "1")]), "more than one node"),
        (sparse.csr_array((2, 3)), "square"),
    ],
)
def test_refusal(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


@pytest.mark.parametrize("source", [[], np.empty((0, 2), int), nx.Graph(), igraph.Graph()])
def test_nothing(source):
    events = read(source)
    assert events.pairs.shape == (0, 2) and not len(events.names)


@pytest.mark.parametrize("convert", [lambda graph: graph, igraph.Graph.from_networkx])
def test_graph(convert):
    graph = nx.MultiDiGraph([("a", "b", {"year": 3, "w": 1}), ("a", "b", {"year": 2, "w": 9})])
    graph.add_node((0, 1))
    events = read(convert(graph))
    assert (rows(events), listed(events)) == ([("a", "b", 3), ("a", "b", 2)], {"(0, 1)": 3})
    assert times(read(convert(graph), ReadOptions(time="w"))) == [1, 9]
    assert listed(read(convert(graph), timed=False)) == {"(0, 1)": 0}
    with pytest.raises(InputError, match="no attribute 'when'"):
        read(convert(graph), ReadOptions(time="when"))


def test_a_stored_zero_in_a_sparse_matrix_is_no_edge():
    events = read(sparse.coo_array(([2, 0], ([0, 1], [1, 2])), shape=(3, 3)))
    assert (rows(events), listed(events)) == ([("0", "1")], {"2": 0})


def test_parquet(tmp_path, read_text):
    folder = tmp_path / "t=5"
    folder.mkdir()
    pd.DataFrame({"u": ["x"], "v": ["y"], "t": [0]}).to_parquet(folder / "g1.parquet")
    content = pd.DataFrame({"u": ["007"], "v": [7], "t": [pd.Timestamp(1)]}).to_parquet()
    (folder / "g[1].parquet").write_bytes(content)
    expected = [("007", "7", Fraction(1, 10**9))]
    assert rows(read(folder / "g[1].parquet")) == expected
    assert rows(read_text(gzip.compress(content))) == expected
    with pytest.raises(InputError, match="Parquet"):
        read_text(content[:-20])


@pytest.mark.parametrize("int96", [False, True])
def test_parquet_keeps_nanoseconds(tmp_path, int96):
    moment = 1_700_000_000_000_000_001
    table = pa.table({"u": ["a"], "v": ["b"], "t": pa.array([moment], pa.timestamp("ns", "UTC"))})
    pq.write_table(table, tmp_path / "e.parquet", use_deprecated_int96_timestamps=int96)
    assert times(read(tmp_path / "e.parquet")) == [Fraction(moment, 10**9)]


@pytest.mark.parametrize("library", ["arrow", "pandas on Arrow", "polars", "duckdb"])
def test_unused_columns_of_any_type(library):
    unused = {
        "lap": pa.array([1], pa.time64("ns")),
        "span": pa.array([1], pa.duration("ns")),
        "tags": [["x"]],
        "place": [{"x": 1}],
        "blob": [b"\xff"],
        "nothing": pa.nulls(1),
    }
    table = pa.table({"source": ["a"], "target": ["b"], "time": [5], **unused})
    assert rows(read(LIBRARIES[library](table))) == [("a", "b", 5)]


def test_the_edges_of_a_multigraph():
    graph = nx.MultiGraph([("a", "b", {"time": 5}), ("a", "b", {"time": 3})])
    assert rows(read(graph.edges)) == rows(read(list(graph.edges))) == [("a", "b")] * 2
    for edges in (graph.edges(data=True), graph.edges(keys=True, data=True)):
        assert rows(read(edges)) == [("a", "b", 5), ("a", "b", 3)]


def test_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "edges.xlsx"
    cells = [[], ["Calls"], ["From", "To", "Date"], [7, "007", datetime(1970, 1, 1, 0, 1)]]
    for row in [*cells, ["a,b", 8, date(1970, 1, 2)]]:
        book.active.append(row)
    book.save(path)
    assert rows(read(path)) == [("7", "007", 60), ("a,b", "8", 86400)]

    book.active.append(["no", "time"])
    more = book.create_sheet("more")
    more.append([1, 2])
    more.append([2, 3])
    book.save(path)
    with pytest.raises(InputError, match="--sheet"):
        read(path)
    with pytest.raises(InputError, match="line 6"):
        read(path, ReadOptions(sheet="Sheet"))
    assert rows(read(path, ReadOptions(sheet="more"))) == [("1", "2"), ("2", "3")]


def test_node_text():
    values = [Decimal("7.0"), np.float32(7), b"7", 7.5, "7.0", (np.int64(1), 2), float("inf")]
    assert list(map(node_text, values)) == ["7", "7", "7", "7.5", "7.0", "(1, 2)", "inf"]
