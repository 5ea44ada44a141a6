"""A network that is too long for memory is stored and read as a short one is."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquedb
from cliquedb import spill

ROWS = st.lists(
    st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(1, 12)), min_size=12, max_size=60
)


@settings(max_examples=10)
@given(rows=ROWS, in_order=st.booleans(), scale=st.sampled_from([1, 10**20]))
def test_spilled_rows_give_the_first_contacts(tmp_path_factory, rows, in_order, scale):
    rows = [(u, v, time * scale) for u, v, time in [(0, 1, 3), *rows]]
    rows = sorted(rows, key=lambda row: row[2]) if in_order else rows
    first = {}
    for u, v, time in sorted(rows, key=lambda row: row[2]):
        if u != v:
            first.setdefault(frozenset((u, v)), (str(u), str(v), str(time)))
    file = tmp_path_factory.mktemp("spill") / "rows.csv"
    file.write_text("source,target,time\n" + "".join(f"{u},{v},{t}\n" for u, v, t in rows))
    db = cliquedb.connect(file.with_suffix(".duckdb"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spill, "PIECE_ROWS", 7)
        patch.setattr(spill, "MEMORY_ROWS", 10)
        network = db.load(file, time_unit="none")
        edges = network.to_frame()[["source", "target", "time_exact"]]
    assert list(edges.itertuples(index=False, name=None)) == list(first.values())
    assert len(db.sql("from events")) == len(rows)
    assert db.load(file, time_unit="none").loaded.outcome == "unchanged"


def test_a_long_column_is_kept_in_a_file(monkeypatch):
    monkeypatch.setattr(spill, "MEMORY_ROWS", 3)
    pairs = np.arange(12).reshape(6, 2)
    column = spill.Column(pairs[:2])
    column.add(pairs[2:])
    whole = column.array()
    spill.release()
    assert not whole.flags.owndata
    assert whole.tolist() == pairs.tolist()
