"""Damaged files give events or one of cliquedb's errors, and never anything else.

``CLIQUEDB_FUZZ_ROUNDS`` sets the length of the run.
"""

import bz2
import io
import lzma
import os
import random
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from cliquedb.errors import CliqueDBError
from cliquedb.events import Events

ROUNDS = int(os.environ.get("CLIQUEDB_FUZZ_ROUNDS", 400))
PIECES = [
    *(bytes([byte]) for byte in b'"\n\r\t ,;|#%-+.:/0eTZ\0\xff'),
    *(
        text.encode()
        for text in ["é", "\ufeff", "\u00a0", "²", "٣", "\u2212", '""', "9" * 25, "1e-37"]
    ),
    *(b"1e999", b"nan", b"inf", b"12/31/99", b" PM", b"+05:30", b"Jan", b"source", b"time", b"{"),
]
OPTIONS = [
    *({},) * 6,
    {"skip_bad_rows": True},
    {"skip_bad_rows": True, "header": False},
    {"timed": False},
    {"header": True},
    {"columns": "2,1,3", "skip_bad_rows": True},
    {"time": "3+4"},
    {"time_format": "%d/%m/%Y"},
    {"time_format": "%s%Q%99999z%"},
    {"time_format": "day-first", "time_unit": "unix-years"},
    {"row_order": True, "strip_zeros": True, "bipartite": True},
    {"encoding": "utf-16"},
    {"separator": "space"},
    *({"layout": layout} for layout in ("matrix", "adjacency-list", "metis", "groups")),
    {"member": 2, "group": 1, "keep": 3},
    {"member": "1+2", "split": ";", "ignore_case": True},
    {"split": ",", "min_events": 2, "keep_isolated": True},
    {"columns": "1,2,3,4", "skip_bad_rows": True, "exact_names": True},
    {"name": "g.edges"},
    {"name": "g.mtx"},
]


@pytest.fixture(scope="module")
def seeds():
    inputs = Path(__file__).parents[1] / "inputs"
    frame = pd.DataFrame({"u": [1, 2], "v": ["a", "b"], "t": pd.to_datetime([0, 1])})
    workbook, archive, text = io.BytesIO(), io.BytesIO(), b"1 2 3\n2 3 4\n"
    frame.to_excel(workbook)
    graphs = [io.BytesIO() for _ in range(3)]
    for write, file in zip((nx.write_graphml, nx.write_gml, nx.write_gexf), graphs, strict=True):
        write(nx.Graph([("a", "b", {"start": 1, "end": 2})]), file)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("e.txt", text)
    return [
        *(
            path.read_bytes()
            for path in sorted(inputs.rglob("[!.]*.*"))
            if path.stat().st_size < 3000
        ),
        *(written.getvalue() for written in graphs),
        b"source,target,time,end_time,time_unit,is_node,source.a,target.a\na,b,1,inf,days,0,1,2\n",
        b"1 2 + 1\n1 2 - 3\n",
        *(workbook.getvalue(), archive.getvalue(), frame.to_parquet()),
        *(bz2.compress(text), lzma.compress(text, preset=0)),
        b"%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 0.5\n2 3 1\n",
        b"c x\np edge 3 2\ne 1 2\ne 2 3\n",
        b"% bip positive\n1 2 1 1262454010\n1 3 1 1262454011\n",
        b"#nodes,#clique-2,#clique-3\n3.0,2.0,\n4.0,5.0,2e+16\n",
        b'u,v,t\n"a, b","c""d","Mon, 14 May 2001 16:39:00.5 -0700 (PDT)"\n',
    ]


def damaged(content, seeds, chance):
    data = bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 4, 8])):
        at, other = chance.randint(0, len(data)), chance.choice(seeds)
        start = chance.randrange(len(other))
        patch = chance.choice(
            [chance.choice(PIECES), chance.choice(PIECES), other[start : start + 12], b""]
        )
        data[at : at + chance.choice([0, 1, len(patch), 6])] = patch
    return bytes(data)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_files(read_text, tmp_path, seeds, seed):
    chance, dates, were_read = random.Random(seed), tmp_path / "dates", 0
    for _ in range(ROUNDS):
        content, options = damaged(chance.choice(seeds), seeds, chance), chance.choice(OPTIONS)
        if chance.random() < 0.05:
            dates.write_bytes(damaged(b"1 2001-01-01\n2 2002-01-01\na 2003-01-01\n", seeds, chance))
            options = {chance.choice(["node_times", "node_attributes"]): dates}
        elif chance.random() < 0.01:
            options = {"where": "column2 is not null"}
        try:
            events = read_text(content, **options)
        except CliqueDBError:
            continue
        except BaseException as error:
            error.add_note(f"content: {content[:500]!r}, options: {options}")
            raise
        were_read += 1
        if isinstance(events, Events):
            assert len(set(events.names)) == len(events.names)
            assert (events.pairs < len(events.names)).all()
            assert events.pairs.dtype == np.uint32 and len(events.ticks) == len(events.pairs)
            assert events.clock is None or all(map(events.clock.format, events.ticks[:1]))
    assert ROUNDS / 10 < were_read < ROUNDS
