"""Each kind of text file: read right, or refused with the option that settles it."""

import bz2
import gzip
import io
import lzma
import zipfile
from fractions import Fraction

import pytest
from reading import listed, pairs, rows, times

from cliquedb import _core
from cliquedb.errors import InputError, LimitError, ParameterError
from cliquedb.readers import ReadOptions, read

T = 1_600_000_000
TIMED = [("a", "b", T), ("b", "c", T + 1)]
STATIC = [("ann", "bob"), ("bob", "cy")]
NUMBERED = [("1", "2", 10), ("2", "3", 11)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"a|b|{T}\rb|c|{T + 1}\r", TIMED),
        (f"{T} a b\n{T + 1} b c\n", TIMED),
        (f"sep=;\nto;when;from\nb;{T};a\nc;{T + 1};b\n", TIMED),
        (f"id,who,whom,weight,zeit\n7,a,b,1,{T}\n8,b,c,1,{T + 1}\n", TIMED),
        (f"0,1,2\na,b,{T}\nb,c,{T + 1}\n", TIMED),
        (f",0,1,2\n0,a,b,{T}\n1,b,c,{T + 1}\n", TIMED),
        (f'"x" "y" "time"\n"1" "a" "b" {T}\n"2" "b" "c" {T + 1}\n', TIMED),
        (f'u,v,t,note\na,b,{T},"two\nlines"\nb,c,{T + 1}\n', TIMED),
        (f"u,v,t\na,b,{T}\n\ufeffu,v,t\nb,c,{T + 1}\n", TIMED),
        (f"#u,v,t\na,b,{T}\n# a,c,5\nb,c,{T + 1}\n", TIMED),
        (f"#just a remark\na b {T} # first\nb c {T + 1}\n", TIMED),
        (f"user,friend,time,features\na,b,{T},1,2,3\nb,c,{T + 1},1,2,3\n", TIMED),
        ("a b 2020-09-13 12:26:40\nb c 2020-09-13 12:26:41\n", TIMED),
        ("a b 9/13/2020 12:26:40 PM\nb c 9/13/2020 12:26:41 PM\n", TIMED),
        ("from,to,date,time\na,b,2020-09-13,12:26:40\nb,c,2020-09-13,12:26:41\n", TIMED),
        (f'a,b,"{T:,}"\nb,c,"{T + 1:,}"\n', TIMED),
        ("time,from,to,date\n12:26:40,a,b,2020-09-13\n12:26:41,b,c,2020-09-13\n", TIMED),
        (f"who,whom,start,end\na,b,{T},{T + 5}\nb,c,{T + 1},{T + 5}\n", TIMED),
        ("who,whom,date,length\na,b,2020-09-13 12:26:40,0:35\n", TIMED[:1]),
        ("paper,first_author,second_author\nx,ann,bob\ny,bob,cy\n", STATIC),
        ("Mail from May to June\nu v t\n1 2 10\n2 3 11\n", NUMBERED),
        (f"u v t\na b;1;c {T}\na d;2;e {T}\n", [("a", "b;1;c", T), ("a", "d;2;e", T)]),
        ("1 2\t10\n2 3\t11\n", NUMBERED),
        ("1, 2, 10\n#5, 6, 7\n2, 3, 11\n", NUMBERED),
        ("1 2 10,0\n2 3 11,0\n", NUMBERED),
        ("# time src dst\n10 1 2\n11 2 3\n", NUMBERED),
        ("% sym positive\n1 2 5 10\n2 3 5 11\n", NUMBERED),
        ("% sym weighted\n1 2 5\n2 3 7\n", [("1", "2"), ("2", "3")]),
        ("% bip unweighted\n1 1\n2 1\n", [("source:1", "target:1"), ("source:2", "target:1")]),
        ("# src dst weight\nann bob 3\nbob cy 4\n", STATIC),
        ("My friends\nReport\t2024\n\nSource\tTarget\nann\tbob\nbob\tcy\n", STATIC),
        ("person1,person2\nann,bob\nbob,cy\n", STATIC),
        ("ann bob {'weight': 3}\nbob cy {}\n", STATIC),
        ("n1,n2\nn3,n4\n", [("n1", "n2"), ("n3", "n4")]),
        ("u v\nv w\n", [("u", "v"), ("v", "w")]),
        ("#a #b\n#b c\n", [("#a", "#b"), ("#b", "c")]),
        (f"Room 1\tRoom 2\t{T}\n", [("Room 1", "Room 2", T)]),
        (f"Lee, A;Ray, B;{T},5\n", [("Lee, A", "Ray, B", T + Fraction(1, 2))]),
        ('"Weird Al" Y\t"b ""c"""\n', [('"Weird Al" Y', 'b "c"')]),
        ("a b 20200302\nb c 20200131\n", [("a", "b", 20200302), ("b", "c", 20200131)]),
        ("a b 7\nb c 2\na b 3\n", [("a", "b", 7), ("b", "c", 2), ("a", "b", 3)]),
        ("a b 7\nb c 2\nb a 7\n", [("a", "b"), ("b", "c"), ("b", "a")]),
        ("a b 0\nb c 0\na b 1\n", [("a", "b"), ("b", "c"), ("a", "b")]),
        ("a b 1\nb c 1\n", [("a", "b"), ("b", "c")]),
        ("# weighted\na b 1\nb c 2\n", [("a", "b"), ("b", "c")]),
        ("# unweighted\n1 2 10\n2 3 11\n", NUMBERED),
        ("1 2 {'t': np.int64(10), 'x': 'a b'}\n2 3 {'t': 11}\n", NUMBERED),
        ("ann bob {}\nbob cy {}\n", STATIC),
        ("id1,id2,from_city,to_city\nann,bob,x,y\nbob,cy,y,x\n", STATIC),
        ("year,month,day,from,to\n1970,1,2,a,b\n", [("a", "b", 86400)]),
        ("from,to,date\na,b,25570.5\n", [("a", "b", 129600)]),
        ("V1,V2,V3\n1,2,10\n2,3,11\n", NUMBERED),
        ("3\n2\n1 2 10\n2 3 11\n", NUMBERED),
        ("time,u,v\n0:00:10,1,2\n0:00:11,2,3\n", NUMBERED),
        ("a;b;1,234\nb;c;2,5\n", [("a", "b", Fraction("1.234")), ("b", "c", Fraction("2.5"))]),
        ("20 1 2\n20 1 3\n40 3 2\n60 2 1\n", [(*"12", 20), (*"13", 20), (*"32", 40), (*"21", 60)]),
        ("c hi\np edge 3 2\ne 1 2\nc again\ne 2 3\n", [("1", "2"), ("2", "3")]),
        (
            "4 6\n0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n",
            [*map(tuple, ["01", "02", "03", "12", "13", "23"])],
        ),
    ],
)
def test_kind_of_file(read_text, text, expected):
    events = read_text(text)
    assert rows(events) == expected
    assert pairs(read_text(text, timed=False)) == [row[:2] for row in expected]


NUMBERED_ROWS = "".join(f"{n} {n % 7} {(n + 1) % 9} {T + n}\n" for n in range(12))
TRIPLES = "".join(f"{n + 5} {n % 7 + 1} {(n + 11) % 30}\n" for n in range(30))
BACKWARDS = "".join(f"{n + 1} {n}\n" for n in range(20, -1, -1))


@pytest.mark.parametrize(
    ("text", "message", "options", "first"),
    [
        ("id,friend\n1,2\n1,3\n", "--columns 1,2 ", {"columns": "1,2"}, ("1", "2")),
        ("u,v,t\n#N/A,2,5\n1,2,6\n", "line 2.*missing", {"skip_bad_rows": True}, (*"12", 6)),
        ("u,v\n1,2\n1.23457E+11,2\n", "rounded", {"exact_names": True}, ("1", "2")),
        ("from,to\na b,c\na\u00a0b,c\n", "--ignore-case", {"ignore_case": True}, ("a b", "c")),
        ("from,to\nAb,c\nab,c\n", "--match-case", {"match_case": True}, ("Ab", "c")),
        ("A pp B\nB pp C\nA pp C\n", "--columns 1,3", {"columns": "1,3"}, ("A", "B")),
        (TRIPLES, "--columns 1,3", {"columns": "1,3"}, ("5", "11")),
        ("1: 2 3\n2: 1 3\n", "--layout adjacency-list", {"layout": "adjacency-list"}, ("1", "2")),
        ("from,to,cc\na,,c\nb,a,\n", "more nodes in 'cc'", {"split": ","}, ("a", "c")),
        ("from,to\na@x,b@x\nAnn <a@x>,c@x\n", "--ignore", {"ignore_case": True}, ("a@x", "b@x")),
        ("t,u,v\n23:59,a,b\n0:01,b,c\n", "midnight", {"row_order": True}, ("a", "b", 1)),
        ("day,time,u,v\n1,9:00,a,b\n", "--time 1 ", {"time": 1}, ("a", "b", 1)),
        ("1 2 3 4\n2 3 1 5\n", "--time 4", {"columns": "1,2,4"}, ("1", "2", 4)),
        ("u,v,t,ts\na,b,1,2\n", "--time 4", {"time": "ts"}, ("a", "b", 2)),
        (
            "u;v;t\na;b;1,234\n",
            "line 2.*decimal-comma",
            {"time_format": "decimal-point"},
            (*"ab", 1234),
        ),
        (
            "a,b,2 Jan 1970 01:00 CET\n",
            "not a time",
            {"time_format": "%d %b %Y %H:%M CET"},
            (*"ab", 90000),
        ),
        (f"ann,bob,NA\ncy,dee,{T}\n", "line 1", {"skip_bad_rows": True}, ("cy", "dee", T)),
        ("ann,bob\ncy,dee,1\ndee,eve,2\n", "line 1", {"skip_bad_rows": True}, ("cy", "dee", 1)),
        (
            "u,v,t\nLee, A,b,1\nb,c,2\nc,d,3\n",
            "line 2.*found 4",
            {"skip_bad_rows": True},
            (*"bc", 2),
        ),
        ('u,v,t\n"a,b,1\nb,c,2\nc,"d",3\n', "line 2.*quote", {"skip_bad_rows": True}, (*"bc", 2)),
        ("Hero,Foe\nann,bob\nbob,cy\ncy,ann\n", "--header", {"header": True}, ("ann", "bob")),
        ("#some remark\nann bob\nbob cy\ncy ann\n", "--header", {"header": True}, ("ann", "bob")),
        ("1,2\nsource,target\n2,3\n", "line 2.*--header", {"header": True}, ("2", "3")),
        (BACKWARDS, "--no-header", {"header": False}, ("21", "20")),
        ("u,v\n1.0,2\n2.0,3\n", "--strip-zeros", {"strip_zeros": True}, ("1", "2")),
        ("user_id,item_id\n1,1\n", "--bipartite", {"bipartite": True}, ("source:1", "target:1")),
        (f"{T} 5 10\n{T} 6 11\n", "--columns 1,2,3", {"columns": "1,2,3"}, (str(T), "5", 10)),
        ("m1 a b\nm2 b c\nm3 c a\n", "--columns", {"columns": "2,3"}, ("a", "b")),
        ("1 -> 2\n", "--columns", {"columns": "1,3"}, ("1", "2")),
        (NUMBERED_ROWS, "--columns", {"columns": "2,3,4"}, ("0", "1", T)),
        ("a:b\nb:c\n", "--separator", {"separator": ":"}, ("a", "b")),
        ("a,b\n".encode("utf-16"), "--encoding", {"encoding": "utf-16"}, ("a", "b")),
    ],
)
def test_refusal_and_what_settles_it(read_text, text, message, options, first):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read_text(text)
    assert rows(read_text(text, **options))[0] == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edges"),
        ("source,target\n", "no edges"),
        ("a,b,25/01/2020\nb,c,01/25/2020\n", "line 2.*not written like"),
        ("a,b,2020-01-01\nb,c,2020-02-30\n", "line 2.*not a time"),
        (f"wer,wen,wann\nx,y,soon\na,b,{T}\nb,c,{T}\n", "line 2.*not a time"),
        ("a b 1e-30\nb c 1e30\n", "line 2.*38 digits"),
        ("0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n", "adjacency matrix"),
        (",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "adjacency matrix"),
        ('<?xml version="1.0"?>\n<graphml>', "GraphML file cannot be read"),
        ("<html>", "HTML"),
        ("p edge 3 5\ne 1 2\n", "cut short"),
        ("# Nodes: 3 Edges: 5\n1 2\n", "cut short"),
        (f"a b {'9' * 40}\n", "38 digits"),
        ("u,v,start,end\na,b,5,4\n", "line 2.*before its start"),
        ("%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n", "coordinate form"),
        ("#nodes,#clique-2,#clique-3\n3,x,1\n", "line 2.*not a count"),
        ("#nodes,#clique-2,#clique-3\n3,,1\n", "line 2"),
    ],
)
def test_refusal(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_faults_far_into_a_file_name_their_line(read_text):
    start = b"1 2 3\n" * 400_000
    with pytest.raises(InputError, match=r"line 400001: byte 0xE9.*--encoding"):
        read_text(start + b"caf\xe9 2 3\n")
    with pytest.raises(InputError, match="line 400001: expected 3 fields"):
        read_text(start + b"1 2\n")
    with pytest.raises(LimitError, match=r"line 400001.*limit"):
        read_text(start + b"x" * 3 * _core.MAX_ROW_BYTES, skip_bad_rows=True)


def test_quoted_lines_may_straddle_the_pieces_of_a_large_file(read_text):
    events = read_text("u,v,t,note\n" + 'a,b,1,"x\ny\nz"\n' * 200_000)
    assert (len(events.pairs), events.origin.skipped) == (200_000, {"header": 1})


def test_rows_after_many_comments(read_text):
    events = read_text("# node\n" * 400_000 + "u v\n1 2\n")
    assert (rows(events), events.origin.skipped["comment"]) == ([("1", "2")], 400_000)


def test_limit_on_declared_nodes(read_text):
    with pytest.raises(LimitError, match="limit"):
        read_text(f"p edge {_core.MAX_NODES + 1} 1\ne 1 2\n", keep_isolated=True)


def test_long_names_that_differ_late_stay_apart(read_text):
    names = ["x" * length + end for length in (6, 14, 15, 16, 300) for end in "ab"]
    assert list(read_text("".join(f"{name} {name} 1\n" for name in names)).names) == names


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def zstd(content):
    import pyarrow

    return pyarrow.compress(content, "zstd", asbytes=True)


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, zstd, lambda b: zipped(e=b, README="hi")]
)
def test_archives_whole_and_cut(read_text, pack):
    packed = pack("".join(f"{n} {n + 1} {n}\n" for n in range(3000)).encode())
    assert times(read_text(packed)) == list(range(3000))
    for cut in (len(packed) // 2, len(packed) - 3):
        with pytest.raises(InputError, match="cut short"):
            read_text(packed[:cut], skip_bad_rows=True)


def test_an_archive_of_several_files_needs_a_choice(read_text):
    packed = zipped(a="1 2\n", b="3 4\n")
    with pytest.raises(InputError, match="--sheet"):
        read_text(packed)
    assert pairs(read_text(packed, sheet="b")) == [("3", "4")]


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "nothing")
    with pytest.raises(InputError, match="folder"):
        read(tmp_path)


def test_several_files_are_one_network(tmp_path):
    texts = {"a": f"x y {T}000\n", "b": "to,from,date\nz,y,2020-09-13 12:26:40.0005\n"}
    for name, text in (texts | {"static": "x y\n", "steps": "x y 1\nx y 2\n"}).items():
        (tmp_path / name).write_text(text)
    events = read([tmp_path / "a", tmp_path / "b"])
    assert pairs(events) == [("x", "y"), ("y", "z")] and len(events.names) == 3
    assert events.clock.format(events.ticks[1]) == "2020-09-13 12:26:40.0005"
    assert events.clock.format(events.ticks[0]) == "2020-09-13 12:26:40"
    for other, message in (("static", "--static"), ("steps", "--time-unit")):
        with pytest.raises(InputError, match=message):
            read([tmp_path / "a", tmp_path / other])


def test_row_order(read_text):
    assert times(read_text("a b 9\n# note\nb c 3\n", row_order=True)) == [1, 2]


def test_node_times(read_text, tmp_path):
    dates = tmp_path / "dates.csv"
    dates.write_text("paper,year\na,2001\nb,2005\nb,2003\nalone,1999\nc,2002\n")
    text = "a b\nx a\nx y\nc b\n"
    events = read_text(text, node_times=dates)
    assert times(events) == [2003, 2001, 2003, 2003]
    assert listed(events) == {"a": 2001, "b": 2003, "c": 2002}
    assert events.origin.files == (str(tmp_path / "edges.txt"), str(dates))
    assert "dates 3 of the 5" in " ".join(events.origin.notes)
    assert listed(read_text(text, node_times=dates, keep_isolated=True))["alone"] == 1999
    assert times(read_text("u v t\na b 2010.5\n", node_times=dates)) == [Fraction("2010.5")]
    with pytest.raises(InputError, match="none of its nodes"):
        read_text("q r\n", node_times=dates)


def test_keep_isolated(read_text):
    loops = "9 9 7\n1 1 1\n1 2 3\n9 9 5\n"
    assert listed(read_text(loops)) == {}
    assert listed(read_text(loops, keep_isolated=True)) == {"9": 5}
    matrix = "%%MatrixMarket matrix coordinate real symmetric\n4 4 1\n2 1 0.5\n"
    assert rows(read_text(matrix)) == [("2", "1")]
    assert listed(read_text(matrix, keep_isolated=True)) == {"3": 0, "4": 0}
    assert listed(read_text("3 1\n0 1\n", "g.edges", keep_isolated=True)) == {"2": 0}


@pytest.mark.parametrize(
    ("number", "unit", "shown"),
    [
        (T, None, "2020-09-13 12:26:40"),
        (T * 1000 + 5, None, "2020-09-13 12:26:40.005"),
        (T, "none", str(T)),
        (20200913, None, "20200913"),
        (86400, "seconds", "86400"),
        (2, "unix-days", "1970-01-03 00:00:00"),
    ],
)
def test_unit(read_text, number, unit, shown):
    events = read_text(f"u v t\na b {number}\n", time_unit=unit)
    assert events.clock.format(events.ticks[0]) == shown


@pytest.mark.parametrize(
    "options",
    [
        {"columns": "1"},
        {"columns": "1,2", "time": 3},
        {"source": 1},
        {"time": 3, "row_order": True},
        {"static": True, "row_order": True},
        {"time_unit": "fortnights"},
        {"time_format": "dd/mm"},
        {"encoding": "klingon"},
        {"encoding": "base64"},
        {"separator": "::"},
        {"header": "yes"},
        {"layout": "grid"},
        {"group": 1},
        {"member": 1, "columns": "1,2"},
        {"min_events": 0},
        {"ignore_case": True, "match_case": True},
    ],
)
def test_bad_options(options):
    with pytest.raises(ParameterError):
        ReadOptions(**options)


def test_the_command_line_has_every_option():
    import click
    from click.testing import CliRunner

    from cliquedb.cli.reading import reading_options

    seen = []
    command = click.command()(reading_options(lambda **options: seen.append(options)))
    for arguments in ([], ["--no-header", "--columns", "1,2", "--row-order"]):
        assert CliRunner().invoke(command, arguments).exit_code == 0
    assert seen[0] == vars(ReadOptions())
    assert ReadOptions(**seen[1]) == ReadOptions(header=False, columns="1,2", row_order=True)
