import pytest

import cliquedb


@pytest.fixture(scope="session")
def studied():
    """A database in which a small network has every kind of result, under an awkward name."""
    with cliquedb.connect() as db:
        net = db.generate("lpam", 120, p=0.4, r=0.8, seed=1, name="<b>[red]$x$=1+1{{7*7}}")
        net.analyze()
        net.analyze(window=30)
        net.compare(window=30, replicates=3, seed=1)
        net.describe(all_snapshots=True)
        net.describe(directed=True)
        net.mechanisms()
        net.fit(["copying", "lpam"], effort=0.1, fresh=6, keep=5, max_steps=500_000)
        net.compare(["gnm", "rewired-growth", "shuffled"], max_k=3, replicates=3, seed=987654)
        yield net


@pytest.fixture(scope="session")
def page(studied, tmp_path_factory):
    """The path of its report."""
    return studied.report(tmp_path_factory.mktemp("report") / "report.html")
