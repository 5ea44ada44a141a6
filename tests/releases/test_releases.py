"""A database that a release wrote opens whole, with the rows that the release itself gave."""

import json
import lzma
import math
import shutil
from pathlib import Path

import pytest
from helpers import run

import cliquedb

HERE = Path(__file__).parent
EXPECTED = json.loads(lzma.decompress((HERE / "0.1.0.json.xz").read_bytes()))

# The columns, by view, whose definition has changed on purpose. They must still be there.
REDEFINED: dict[str, set[str]] = {
    **dict.fromkeys(
        ("scaling_exponents", "envelope_exponents", "run_exponents", "ensemble_exponents"),
        frozenset({"tentative"}),
    ),
    **dict.fromkeys(("model_measures", "model_snapshots"), frozenset({"low", "high"})),
}


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    path = tmp_path_factory.mktemp("release") / "kept.duckdb"
    path.write_bytes(lzma.decompress((HERE / "0.1.0.duckdb.xz").read_bytes()))
    return cliquedb.connect(path)


@pytest.fixture
def copy(migrated, folder):
    return cliquedb.connect(shutil.copy(migrated.store.path, "cliquedb.duckdb"))


def in_order(table, columns):
    """The rows as JSON holds them, sorted so that a double's last digits do not count."""
    places = [table["columns"].index(column) for column in columns]
    rows = json.loads(
        json.dumps([[row[at] for at in places] for row in table["rows"]], default=str)
    )

    def order(row):
        doubles = [round(value, 6) for value in row if isinstance(value, float)]
        return repr([value for value in row if not isinstance(value, float)]), repr(doubles)

    return sorted(rows, key=order)


def same(found, expected):
    if isinstance(found, float) and isinstance(expected, float):
        both_nan = math.isnan(found) and math.isnan(expected)
        return both_nan or math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-9)
    return found == expected


@pytest.mark.parametrize("name", EXPECTED)
def test_the_rows_are_those_that_the_release_gave(migrated, name):
    found, expected = vars(migrated.rows(f"from {name}")), EXPECTED[name]
    assert set(expected["columns"]) <= set(found["columns"])
    columns = [column for column in expected["columns"] if column not in REDEFINED.get(name, ())]
    assert len(found["rows"]) == len(expected["rows"])
    for new, old in zip(in_order(found, columns), in_order(expected, columns), strict=True):
        pairs = zip(columns, new, old, strict=True)
        assert not [(column, a, b) for column, a, b in pairs if not same(a, b)], old


def test_its_networks_can_be_worked_on(copy):
    assert copy["clique"].clique_counts()["count"].max() == math.comb(70, 35) > 2**64
    assert copy["wide"].at().count_cliques() == {1: 3, 2: 3, 3: 1}
    assert copy.load([("d", "a", 8)], "appended", append=True).at().count_cliques()[3] == 2
    assert copy["mail"].compare("lpam", measures="cliques_3", replicates=2, seed=1).rows().rows
    copy["grown"].fit("forest-fire", seed=1, effort=0.1, keep=5, fresh=5, max_steps=1_000_000)
    assert copy.rows("from model_ranking where network = 'grown' and model = 'forest-fire'").rows
    copy.drop("mail", "copies")
    assert copy.rows("select network from notes").rows == [("mail",)]


def test_its_results_can_be_reported(copy):
    assert "mail" in run("list").stdout
    run("report", "mail", "-o", "report.html")
    assert "lpam" in Path("report.html").read_text("utf-8").lower()
