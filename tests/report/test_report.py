import html
import re
import shlex

import pytest
from helpers import run

import cliquedb
from cliquedb.present.figures import FIGURES


def words(markup, section=None):
    if section:
        markup = re.search(rf'<section id="{section}">(.*?)</section>', markup, re.S)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def test_the_table_comes_first_and_the_findings_hold_the_stored_numbers(studied, page):
    text = page.read_text("utf-8")
    assert re.findall(r'<section id="(\w+)"', text)[:3] == ["summary", "figures", "findings"]
    assert f"{studied.nodes:,} {studied.edges:,}" in words(text, "summary")
    said, db = words(text, "findings"), cliquedb.Database(studied.store)
    for query, phrase in {
        "select exponent from scaling_exponents where k = 2": "edges grow as N{:.2f}",
        "select attachment_ratio from growth_mechanisms": "{:.2f} times the mean degree",
        "select max(edges) / 60 from network_properties where not directed": "degree is {:.2f}",
        "select model from model_ranking where rank = 1": "nodes: {}, ",
        "select count(*) filter (outside), count(outside) from model_comparison "
        "where model = 'rewired-growth' and measured > 1": "range on {} of {} measures",
    }.items():
        assert phrase.format(*db.rows(query).rows[0]) in said
    assert re.search(r"random pairs are ~\d\.\d\d ±", said)
    assert "Not computed" not in said


def test_it_has_the_figures_and_what_repeats_them(studied, page):
    text = page.read_text("utf-8")
    drawn = set(re.findall(r"<code>([\w-]+)</code></figcaption>", text))
    assert drawn == {name for name, figure in FIGURES.items() if figure.subject == "network"}
    provenance = words(text, "provenance")
    for fact in ("987654", cliquedb.__version__, studied.record.content_hash, "max_steps=500000"):
        assert fact in provenance
    assert "Jain and Seshadhri" in words(text, "references")


def test_names_stay_text(studied, page):
    text = page.read_text("utf-8")
    assert "<b>" not in text
    assert words(re.search("<h1>.*</h1>", text)[0]) == studied.name


def test_the_commands_that_it_names_work_and_it_stores_nothing(folder):
    name = "-it's <b>"
    with cliquedb.connect("my study.duckdb") as db:
        db.generate("copying", 30, p=0.3, seed=1, name=name)
    before = (folder / "my study.duckdb").read_bytes()
    run("report", "-o", "r.html", "--db", "my study.duckdb")
    assert (folder / "my study.duckdb").read_bytes() == before
    text = (folder / "r.html").read_text("utf-8")
    commands = [shlex.split(html.unescape(c)) for c in re.findall(": <code>(.*)</code></li>", text)]
    assert [c[1] for c in commands] == ["analyze", "mechanisms", "describe", "fit", "compare"]
    for command in commands[:3]:
        run(*command[1:])
    left = words(cliquedb.connect("my study.duckdb")[name]._repr_html_())
    assert left.endswith("Not computed .fit(), .compare()")


def test_networks_of_every_kind_share_a_page(folder):
    (folder / "counts.csv").write_text("#nodes,#clique-2,#clique-3\n3,3,1\n9,20,7\n")
    (folder / "one.txt").write_text("a b 1\n")
    (folder / "still.txt").write_text("a b\nb c\n")
    run("analyze", "counts.csv")
    run("analyze", "one.txt", "--columns", "1,2,3", "--max-k", 2)
    run("mechanisms", "one")
    run("load", "still.txt")
    run("describe", "still")
    run("report", "-o", "r.html")
    text = (folder / "r.html").read_text("utf-8")
    said = words(text, "findings")
    assert "Too little growth to judge" in said
    assert "There is no attachment ratio" in said
    assert "cliquedb fit counts" in said
    assert "cliquedb describe counts" not in said
    assert "cliquedb fit still" not in said
    assert "Component sizes" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["g", "-o", "g.txt"], "end its name in .html"),
        (["nobody", "-o", "r.html"], "no network is named"),
        (["g", "-o", "nowhere/r.html"], "cannot write"),
        (["-o", "r.html", "--db", "empty.duckdb"], "no network is stored"),
    ],
)
def test_a_mistake_changes_no_file(folder, arguments, message):
    (folder / "g.txt").write_text("a b 1\n")
    (folder / "r.html").write_text("mine")
    run("load", "g.txt")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert message in run("report", *arguments, ok=False).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_notebook_shows_what_the_terminal_does(db):
    net = db.generate("copying", 100, p=0.4, seed=1, name="<b>[red]$x$")
    analysis = net.analysis()
    shown = analysis._repr_html_()
    assert "<table" in shown
    assert re.findall(r"\d[\d,.]*", words(shown)) == re.findall(r"\d[\d,.]*", repr(analysis))
    compared = net.compare("gnm", measures="transitivity", replicates=2, seed=1)
    for thing in (net, net.at(nodes=50), analysis, net.mechanisms(), compared):
        assert "<b>" not in thing._repr_html_()
        assert net.name in words(thing._repr_html_())


def test_a_notebook_shows_a_snapshot_and_survives_a_drop(db):
    net = db.load([("a", "<i>", 1), ("<i>", "c", 2), ("c", "late", 3)], name="g")
    snapshot = net.at(2)
    assert words(snapshot._repr_html_()).endswith("source target time a <i> 1 <i> c 2")
    db.drop("g")
    assert net._repr_html_() is None
    assert words(snapshot._repr_html_()).endswith("3 nodes, 2 edges")
