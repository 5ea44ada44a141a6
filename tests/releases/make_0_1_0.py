"""Made 0.1.0.duckdb.xz and 0.1.0.json.xz. It needs that release: python make_0_1_0.py FOLDER."""

import json
import lzma
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import duckdb

import cliquedb
from cliquedb.models import GNP, LPAM

DOCUMENTED = """
    analyses clique_counts comparison_values edges events networks nodes runs snapshots sweep_values
    clique_growth clique_summary clustering_by_degree comparison_distributions component_sizes
    degree_distribution degree_fits distance_histogram ensemble_exponents ensemble_growth
    ensemble_members ensemble_summary envelope_exponents growth_mechanisms kronecker_fits
    link_distances model_comparison model_finalists model_growth model_holdout model_landscape
    model_measures model_ranges model_ranking model_realizations model_snapshots network_edges
    network_events network_properties network_summary node_clustering run_exponents run_growth
    run_snapshots run_summary scaling_exponents snapshot_mechanisms sweep_results sweep_summary
"""
USERS_OWN = """
    create table notes as select 'mail' as network, 'ask about März' as note;
    create view noted as select network, note, max(k) as k
    from notes join clique_growth using (network) group by all
"""
SMALL_FIT = {"seed": 1, "effort": 0.1, "keep": 5, "fresh": 5, "max_steps": 1_000_000}


class Interrupted(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *task):
        self.tasks += 1
        if self.tasks == 12:
            raise KeyboardInterrupt
        return super().submit(*task)


def fill(db):
    pairs = LPAM(0.4, 0.8).edges(150, 1).tolist()
    rows = [f"n{a},n{b},{1_600_000_000 + 3600 * i},subject" for i, (a, b) in enumerate(pairs)]
    rows += ["n3,n3,1600000000,loop", "n0,n1,1600090000,repeat", '"é, ü",n0,1600090000,quoted']
    Path("mail.csv").write_text("\n".join(["from,to,time,note", *rows]), "utf-8")
    mail = db.load("mail.csv")
    mail.analyze(max_k=3, every="2 days")
    mail.analyze()
    mail.analyze(fit_nodes=(30, None))
    mail.describe(growth=3)
    mail.describe(directed=True)
    mail.mechanisms()
    mail.fit(["lpam", "copying", "kronecker"], **SMALL_FIT)
    mail.compare(["gnm", "rewired", "shuffled", "lpam"], max_k=4, replicates=5, seed=1)

    grown = db.generate(LPAM(0.4, 0.8), 120, seed=2, name="grown")
    grown.analyze(max_k=4)
    grown.fit("lpam", holdout=0.3, start_nodes=20, **SMALL_FIT)
    grown.fit("copying", search="grid", step=0.1, replicates=2, score="counts", keep=5, fresh=5)
    with suppress(KeyboardInterrupt):
        grown.fit("forest-fire", executor=Interrupted(1), **SMALL_FIT)

    dense = GNP(p=0.9).edges(150, 1)
    db.analyze(dense, "dense", row_order=True, growth=2, estimate=True, seed=1)
    db.generate("copying", 60, p=0.5, seed=1, replicates=3, name="copies")
    db.sweep("lpam", 60, {"r": [0, 0.5, 1]}, ["cliques_3", "exponent_2"], p=0.4, seed=1, name="r")
    db.load([(0, 1), (1, 2), (2, 0), (2, 3), (4, 5)], "static").describe()
    clique = [(a, b, b) for a, b in combinations(range(70), 2)]
    db.analyze(clique, "clique", columns="1,2,3", growth=2)
    db.analyze([("a", "b", "0.000000001"), ("b", "c", "1e20"), ("c", "a", "-1e20")], "wide")
    db.load([("a", "b", 5), ("b", "c", 6)], "appended")
    db.load([("c", "a", 1), ("c", "d", 7.5)], "appended", append=True).analyze()

    Path("born.csv").write_text("node,time\na,1\nb,2\nc,3\nalone,4\n")
    Path("cites.csv").write_text("from,to\nb,a\nc,a\nc,b\n")
    db.analyze("cites.csv", node_times="born.csv", keep_isolated=True)
    counts = "#nodes,#clique-2,#clique-3\n10,20,5\n100,400,300\n1000000000,9e10,1.2345678e19\n"
    Path("counts.csv").write_text(counts)
    db.analyze("counts.csv")


if __name__ == "__main__":
    assert cliquedb.__version__ == "0.1.0"
    folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        db = cliquedb.connect("kept.duckdb")
        fill(db)
        with duckdb.connect("kept.duckdb") as own:
            own.execute(USERS_OWN)
        found = {name: db.rows(f"from {name}") for name in [*DOCUMENTED.split(), "notes", "noted"]}
        assert all(table.rows for table in found.values())
        text = json.dumps({name: vars(table) for name, table in found.items()}, default=str)
        (folder / "0.1.0.json.xz").write_bytes(lzma.compress(text.encode()))
        (folder / "0.1.0.duckdb.xz").write_bytes(lzma.compress(Path("kept.duckdb").read_bytes()))
