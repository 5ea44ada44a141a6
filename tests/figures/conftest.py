import matplotlib
import pytest
from matplotlib import pyplot

import cliquedb
from cliquedb.models import LPAM

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


@pytest.fixture(scope="package")
def study():
    """Two small networks with every kind of result. Tests only read it."""
    with cliquedb.connect() as db:
        for seed, name in enumerate(["a", "b"]):
            net = db.generate(LPAM(p=0.45, r=0.8), nodes=150, seed=seed, name=name)
            net.analyze()
            net.analyze(window=30, every=10)
            net.describe()
            net.mechanisms()
            net.fit(["lpam", "copying"], search="grid", step=0.25, replicates=2, keep=3, fresh=8)
            net.compare(["gnm", "rewired-growth", "shuffled", "lpam"], replicates=3, seed=1)
        yield db
