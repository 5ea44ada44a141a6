"""What every figure shares: files, errors, users' text and users' settings."""

import io
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from helpers import COMMAND, run
from matplotlib import pyplot
from matplotlib.cbook import is_math_text
from matplotlib.text import Text

import cliquedb
from cliquedb.errors import ParameterError, UnknownNetworkError
from cliquedb.present import figures
from cliquedb.present.figures import FIGURES, style
from cliquedb.studies.compare.matching import NULLS

OF_NETWORKS = [name for name, figure in FIGURES.items() if figure.subject == "network"]
TINY = [(0, 1, 1), (1, 2, 2), (0, 2, 3), (2, 3, 4), (3, 1, 5), (3, 4, 6)]
STARTS = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", OF_NETWORKS)
def test_all_of_a_figure_is_within_a_column(study, name):
    names = ["a", "b"] if name in ("kl", "attachment") else ["a"]
    page = study.plot(name, *names).figure
    page.draw_without_rendering()
    drawn = page.get_tightbbox()
    assert page.get_figwidth() == 3.4
    assert min(drawn.x0, drawn.y0, 3.4 - drawn.x1, page.get_figheight() - drawn.y1) > -0.01
    assert page.axes[0].get_position().width > 0.2


@pytest.mark.parametrize("name", OF_NETWORKS)
def test_missing_results_name_their_command(db, name):
    db.load(TINY, name="my net")
    with db.store.reading() as connection:
        available = not FIGURES[name].lacking(connection, ["my net"])
    assert available == (name in ("adjacency", "members"))
    if not available:
        with pytest.raises(ParameterError, match=r"`cliquedb \w+ 'my net'[\w -]*`"):
            figures.draw(db.store, name, ["my net"])
        assert not pyplot.get_fignums()


def test_mistakes_are_named(study):
    for arguments, options, message in [
        (["nothing", "a"], {}, "Choose from clique-growth"),
        (["sweep"], {}, "name a sweep"),
        (["excess", "a"], {"max_k": 2}, "nothing to show up to max_k=2"),
        (["degrees", "a"], {"max_k": 3}, "no option 'max_k'"),
        (["degrees", "a"], {"colour": 1}, "It takes cumulative"),
        (["degrees", "a"], {"directed": True}, "describe a --directed"),
        (["realizations", "a"], {"model": "gnp"}, "Choose from .*lpam"),
        (["comparison", "a"], {"measure": "size"}, "Choose from nodes"),
        (["kl", "a"], {"models": ""}, "at least one"),
        (["exponents", "a", "b"], {"models": "lpam"}, "beside one network"),
    ]:
        with pytest.raises(ParameterError, match=message):
            study.plot(*arguments, **options)
    with pytest.raises(UnknownNetworkError):
        study.plot("degrees", "c")
    assert not pyplot.get_fignums()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [name for name in OF_NETWORKS if not FIGURES[name].several])
def test_each_network_gets_a_panel_within_the_page(study, name):
    page = study.plot(name).figure
    page.draw_without_rendering()
    drawn = page.get_tightbbox()
    assert len(page.axes) == 2
    assert min(drawn.x0, drawn.y0, 7 - drawn.x1, page.get_figheight() - drawn.y1) > -0.01


def test_panels_share_their_colours_and_stop_at_max_k(db):
    for name, p in (("a", 0.4), ("b", 0.7)):
        db.generate("copying", 150, p=p, seed=1, name=name)

    def colours(**options):
        panels = db.plot("clique-growth", "a", "b", **options).figure.axes
        return [{line.get_gid(): line.get_color() for line in ax.lines} for ax in panels]

    first, second = colours()
    assert first.keys() != second.keys()
    assert all(first[k] == second[k] for k in first.keys() & second.keys())
    assert [list(each) for each in colours(max_k=4)] == [["k=2", "k=3", "k=4", "envelope"]] * 2


def test_tentative_exponents_do_not_set_the_axes(db, folder):
    rows = [f"{n},{n * n},{n**3 // 9},{max(n - 990, 0) ** 9}" for n in range(100, 1001, 5)]
    Path("wild.csv").write_text("\n".join(["#nodes,#clique-2,#clique-3,#clique-4", *rows]))
    net = db.load("wild.csv")
    assert net.exponents().exponent.max() > 200
    ax = net.plot("exponents")
    assert ax.get_ylim()[0] < 2 < 3 < ax.get_ylim()[1] < 4
    assert "off the axes" in ax.get_legend().get_texts()[-1].get_text()


def test_no_two_series_look_alike():
    assert len({style.pen(at).color for at in range(16)}) == 16
    assert len({style.pen(at)[:2] for at in range(50)}) == 50
    names = [*cliquedb.models.MODELS, *NULLS]
    assert len({pen.color for pen in style.model_pens(names).values()}) == len(set(names))


def test_a_rejected_model_is_marked(db):
    net = db.generate("copying", 200, p=0.4, seed=1)
    net.fit(["copying", "barabasi-albert"], seed=1)
    labels = [text.get_text() for text in net.plot("clique-sizes").get_legend().get_texts()]
    assert {"Copying", "Barabási\N{EN DASH}Albert (rejected)"} <= set(labels)


def test_a_static_network_has_sizes_but_no_growth(db):
    net = db.load([edge[:2] for edge in TINY], name="still")
    assert net.plot("clique-sizes").lines[0].get_xdata().tolist() == [2, 3]
    with pytest.raises(ParameterError, match="has no times"):
        net.plot("clique-growth")
    with db.store.reading() as connection:
        assert FIGURES["clique-growth"].lacking(connection, ["still"]) == ["still"]


def test_a_figure_with_nothing_to_show_does_not_ask_for_work_that_was_done(db):
    net = db.load([(0, 1, 1)], name="pair", time=3)
    net.describe()
    for name in ("exponents", "clustering"):
        with pytest.raises(ParameterError, match="has nothing for the") as caught:
            net.plot(name)
        assert "Run" not in str(caught.value)


def test_names_stay_text(db):
    name = r"_$\nonsense$<b>\$&"
    net = db.load(TINY, name=name)
    for figure in ("clique-growth", "mean-clique-size"):
        texts = [each.get_text() for each in net.plot(figure).figure.findobj(Text)]
        [shown] = [text for text in texts if text.replace(r"\$", "$") == name]
        assert not is_math_text(shown)
    for format, start in STARTS.items():
        content = figures.render(db.store, "mean-clique-size", [name], format)
        assert content.startswith(start)
        assert b"/Type3" not in content


def test_users_settings_are_left_alone_and_do_not_reach_files(study):
    plain = figures.render(study.store, "degrees", ["a"], "svg")
    with matplotlib.rc_context({"font.size": 20, "lines.linewidth": 4}):
        before = dict(matplotlib.rcParams)
        study.plot("degrees", "a")
        assert figures.render(study.store, "degrees", ["a"], "svg") == plain
        page, (left, right) = pyplot.subplots(1, 2, figsize=(12, 5))
        assert study.plot("clique-growth", "a", ax=left) is left
        assert left.xaxis.label.get_fontsize() == 20
        assert (page.get_figwidth(), page.axes, right.has_data()) == (12, [left, right], False)
        assert dict(matplotlib.rcParams) == before


def test_the_file_is_free_while_drawing(folder):
    with cliquedb.connect("study.duckdb") as db:
        db.load(TINY, name="tiny").analyze()
        ax, codes = pyplot.subplots()[1], []
        writer = [sys.executable, "-c", "import duckdb; duckdb.connect('study.duckdb')"]
        ax.set_title = lambda *_, **__: codes.append(subprocess.run(writer).returncode)
        db.plot("clique-growth", "tiny", ax=ax)
    assert codes == [0]


def test_the_command_counts_and_replaces_only_when_whole(folder):
    cliquedb.connect("cliquedb.duckdb").load(TINY, name="tiny")
    for format, start in STARTS.items():
        run("plot", "tiny", "clique-sizes", "-o", f"out.{format}")
        assert (folder / f"out.{format}").read_bytes().startswith(start)
    kept = (folder / "out.png").read_bytes()
    assert pyplot.imread(io.BytesIO(kept)).shape[1] == 3.4 * 300
    assert "cliquedb fit tiny" in run("plot", "tiny", "kl", "-o", "out.png", ok=False).stderr
    assert ".svg" in run("plot", "tiny", "clique-sizes", "-o", "out.doc", ok=False).stderr
    assert "cannot write" in run("plot", "tiny", "adjacency", "-o", "no/a.png", ok=False).stderr
    assert (folder / "out.png").read_bytes() == kept
    assert len(list(folder.iterdir())) == 4


def test_help_lists_the_figures_without_slow_imports():
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "plot", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(f"  {name} " in done.stdout for name in FIGURES)
    assert not {"matplotlib", "numpy", "duckdb", "pandas"} & set(done.stderr.split())


@pytest.mark.filterwarnings("error")
def test_counts_past_a_double_with_many_sizes(db):
    net = db.load(np.column_stack(np.triu_indices(1040, 1)), name="complete")
    ax = net.plot("clique-sizes")
    ax.figure.draw_without_rendering()
    assert len(ax.lines[0].get_xdata()) == 1039
    assert max(ax.lines[0].get_ydata()) == pytest.approx(311.46, abs=0.01)  # 1040 choose 520
    assert "10³⁰⁰" in [label.get_text() for label in ax.get_yticklabels()]
