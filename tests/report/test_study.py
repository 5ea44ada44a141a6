"""Several networks in one command, and their table in every format."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
from click.testing import CliRunner
from helpers import run, run_csv
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import cliquedb
from cliquedb import defaults, windows
from cliquedb.analysis import jobs
from cliquedb.cli import _TASKS, cli
from cliquedb.errors import ParameterError
from cliquedb.models import Copying
from cliquedb.present import markup
from cliquedb.present.document import Table
from cliquedb.studies import whole
from cliquedb.studies.fit import defaults as fit_defaults
from cliquedb.times import DAY, SECOND, Clock

GROWN = Copying(p=0.4).edges(150, 3)
_rng = np.random.default_rng(5)
WARD = [
    (u, v, 1_600_000_000 + 4000 * at) for at, (u, v) in enumerate(_rng.integers(0, 30, (400, 2)))
]


def write(name, rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
    return name


@pytest.fixture
def files(folder, monkeypatch):
    monkeypatch.setattr(fit_defaults, "MODELS", ("copying",))
    monkeypatch.setattr(defaults, "COMPARED_REPLICATES", 5)
    return [
        write("grown.txt", [(u, v, 1_600_000_000 + max(u, v)) for u, v in GROWN.tolist()]),
        write("ward.txt", WARD),
        write("karate.txt", nx.karate_club_graph().edges),
    ]


def test_each_file_is_a_network_with_a_row_and_nothing_is_done_twice(files):
    grown, ward, karate = rows = run_csv("study", *files)
    assert [row["network"] for row in rows] == ["grown", "ward", "karate"]
    graph = igraph.Graph(edges=GROWN.tolist())
    assert (grown["nodes"], grown["edges"]) == ("150", str(len(GROWN)))
    assert int(grown["largest_clique"]) == graph.clique_number()
    assert (grown["model"], grown["window_width"]) == ("copying", "")
    assert (ward["densifying"], ward["edge_exponent"]) == ("closed", "")
    assert (ward["window_width"], ward["adequate"]) == ("1 day", "false")
    assert (karate["largest_clique"], karate["densifying"], karate["model"]) == ("5", "", "")
    assert float(karate["triangle_excess"]) > 0
    assert not (grown["left_out"] or karate["left_out"])

    [excess] = run_csv(
        "sql", "from clique_excess where network = 'ward' and k = 3 order by -snapshot limit 1"
    )
    assert ward["triangle_excess"] == excess["ratio"]
    for row in (grown, ward):
        analysis = json.loads(run("analyze", row["network"], "--format", "json").stdout)
        assert row["densifying"] == analysis["densifying"]

    before = run_csv("sql", "from runs")
    assert run_csv("study", "grown", *files[1:]) == rows
    assert run_csv("sql", "from runs") == before
    assert run_csv("sql", "from study_summary") == rows


def test_it_goes_on_past_a_file_that_fails_and_names_it(files):
    Path("bad.txt").write_text("1 2 3\n4\n")
    given = ["study", "bad.txt", "absent.txt", files[2], "-o", "page.html"]
    result = CliRunner().invoke(cli, given)
    assert result.exit_code == 1
    assert re.search(r"karate +34 +78", result.stdout)
    assert "bad.txt failed" in result.stdout
    assert "absent.txt failed: no file, network or dataset" in result.stdout
    assert "bad.txt failed" in Path("page.html").read_text("utf-8")


def test_a_trial_fit_neither_stands_for_the_whole_nor_displaces_it(files):
    net = (db := cliquedb.connect()).load(files[0])
    net.fit("copying", max_nodes=12)
    assert db.sql("from study_summary").nearest_model.isna().all()
    whole_row = db.study(net).rows()
    net.fit("barabasi-albert")
    net.fit("copying", max_nodes=40, seed=2)
    assert whole_row.records()[0]["model"] == "copying"
    assert db.study(net).rows() == whole_row


def test_no_option_or_change_is_passed_over(files):
    db = cliquedb.connect()
    for width in ("1 day", "2 days", "1 day"):
        assert db.study(files[1], window=width).table().window_width.tolist() == [width]
    for width in ("banana", 0):
        with pytest.raises(ParameterError):
            db.study("ward", window=width)
    assert "do not apply" in db.study("ward", where="source > 9").failed["ward"]
    write("ward.txt", WARD[:50])
    assert "replace=True" in db.study("ward.txt").failed["ward.txt"]
    with pytest.raises(ParameterError, match="at least one"):
        db.study([])


def test_each_graph_is_its_own_network(files):
    graphs = [nx.path_graph(2), nx.path_graph(3)]
    for data in (graphs, [graphs], [iter(graphs)], [dict(zip("ab", graphs, strict=True))]):
        assert cliquedb.connect().study(*data, replace=True).table().edges.tolist() == [1, 2]
    assert cliquedb.connect().study([(1, 2), (2, 3)]).table().edges.tolist() == [2]


def test_files_of_one_name_stay_apart(folder):
    paths = write("a/edges.txt", [(1, 2), (2, 3)]), write("b/edges.txt", [(1, 2)])
    study = cliquedb.connect().study(list(paths))
    assert study.table().edges.tolist() == [2, 1]
    assert not study.failed


def test_what_is_out_of_reach_is_estimated_or_left_out_with_the_reason(files, monkeypatch):
    dense = nx.gnp_random_graph(112, 0.9, seed=1)
    write("dense.txt", [(u, v, 1_600_000_000 + max(u, v) // 56) for u, v in dense.edges])
    monkeypatch.setattr(jobs, "is_within_reach", lambda *graph: False)
    monkeypatch.setattr(whole, "MOST_SIMULATED_EDGES", 1000)
    monkeypatch.setattr(defaults, "SAMPLES", 1000)
    study = cliquedb.connect().study("dense.txt")
    [row] = study.rows().records()
    assert (row["exact"], row["largest_clique"], row["nearest_model"]) == (False, None, None)
    assert "fit: a fit needs exact counts" in row["left_out"]
    assert "compare: it has over 1,000 edges" in row["left_out"]
    assert "Clique counts are estimated for dense" in repr(study)
    assert f"≥ {row['largest_seen']}" in repr(study)


@pytest.mark.slow
@pytest.mark.parametrize(("nodes", "reachable"), [(115, True), (220, False)])
def test_an_exact_count_that_would_take_days_is_foreseen(nodes, reachable):
    edges = np.array(nx.gnp_random_graph(nodes, 0.9, seed=2).edges, np.uint32)
    assert jobs.is_within_reach(nodes, edges) == reachable


def test_an_interrupted_study_resumes_and_an_executor_changes_nothing(files):
    def interrupt(step):
        if step == "grown: compare":
            raise KeyboardInterrupt

    db, steps = cliquedb.connect(), []
    with pytest.raises(KeyboardInterrupt):
        db.study(files[0], announce=interrupt)
    resumed = db.study(db["grown"], announce=steps.append)
    assert steps == ["grown: compare"]
    with ThreadPoolExecutor(3) as pool:
        assert cliquedb.connect().study(files[0], executor=pool).rows() == resumed.rows()


def test_analyze_merges_files_only_under_a_name(files):
    assert "cliquedb study" in run("analyze", *files[:2], ok=False).stderr
    assert run_csv("list") == []
    with pytest.raises(ParameterError, match="merged"):
        cliquedb.connect().analyze(files[:2])
    run("analyze", *files[:2], "--name", "both")
    assert [row["network"] for row in run_csv("list")] == ["both"]


@pytest.mark.parametrize(
    "command",
    [
        ["describe"],
        ["mechanisms"],
        ["compare", "--against", "gnm", "--seed", 1],
        ["fit", "--max-nodes", 30],
    ],
)
def test_commands_take_several_names(files, command):
    for file in files[:2]:
        run("load", file)
    both = run_csv(*command, "grown", "ward")
    assert list(dict.fromkeys(row["network"] for row in both)) == ["grown", "ward"]
    assert len(both) == len(run_csv(*command, "grown")) + len(run_csv(*command, "ward"))
    found = json.loads(run(*command, "grown", "ward", "--format", "json").stdout)
    assert {row["network"] for row in found} == {"grown", "ward"}
    assert "absent" in run(*command, "grown", "absent", ok=False).stderr


@pytest.mark.parametrize(
    "command",
    [
        ["load", "karate.txt"],
        ["analyze", "grown"],
        ["count", "grown", "--per", "node"],
        ["describe", "grown"],
        ["mechanisms", "grown"],
        ["cliques", "grown"],
        ["nodes", "grown"],
        ["milestones", "grown"],
        ["path", "grown", 0, 9],
        ["generate", "gnm", "--nodes", 9, "--set", "m=3"],
        ["compare", "grown", "--against", "gnm"],
        ["list"],
        ["drop", "grown"],
    ],
    ids=lambda command: command[0],
)
def test_every_table_prints_as_markdown_and_latex(files, command):
    for language, start in (("markdown", "|"), ("latex", "\\begin{tabular}")):
        run("load", files[0])
        tables = run(*command, "--format", language).stdout.strip().split("\n\n")
        assert all(table.startswith(start) and table.count("\n") >= 2 for table in tables)


@given(st.text(st.sampled_from("a1 \\|*_`<>[]()&~$!#;:-"), max_size=12).map(str.strip))
def test_text_stays_text_in_markdown(text):
    table = markup.tables([Table(["one", "two"], [[text, "end"]])], "markdown")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(table)
    cells = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for cell in cells for part in cell} == {"text"}
    assert ["".join(part.content for part in cell) for cell in cells] == ["one", "two", text, "end"]


def test_text_stays_text_in_latex():
    printed = run("sql", r"select '[a]\input{b} 5% & $x_1^2$ --#~' as a_b", "--format", "latex")
    assert printed.stdout.splitlines()[2:5:2] == [
        r"a\_b \\",
        r"{[}a{]}\textbackslash{}input\{b\} 5\% \& \$x\_1\textasciicircum{}2\$ -{}-\#"
        r"\textasciitilde{} \\",
    ]


@pytest.mark.parametrize(
    ("clock", "span", "width"),
    [
        (Clock(0, SECOND, True), 194 * 86_400, "7 days"),
        (Clock(3, SECOND, True), 4 * 86_400_000, "4 hours"),
        (Clock(0, DAY), 10_000, "1 year"),
        (Clock(), 69_459_254, "5000000"),
        (Clock(2), 380, "0.2"),
        (Clock(), 0, "1"),
    ],
)
def test_windows_are_a_round_period_near_a_twentieth_of_the_span(clock, span, width):
    assert windows.round_width(clock, span, 20) == width


def test_help_lists_every_command_once_and_cuts_no_line_short():
    listed = [name for names in _TASKS.values() for name in names]
    assert sorted(listed) == cli.list_commands(None)
    shown = run("--help").stdout
    assert all(text in shown for names in _TASKS.values() for text in names.values())
