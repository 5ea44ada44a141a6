"""The ranking of the paper's models, and of Barabási-Albert, on four real networks."""

import cliquedb
from benchmarks.harness import MATH_OVERFLOW, data

NETWORKS = [
    "temporal/CollegeMsg.txt.gz",
    "temporal/email-Eu-core-temporal.txt.gz",
    "temporal/soc-sign-bitcoinalpha.csv.gz",
    MATH_OVERFLOW,
]


def run() -> None:
    with cliquedb.connect() as db:
        for file in NETWORKS:
            network = db.load(data(file))
            print(network.fit("copying,lpam,forest-fire,barabasi-albert", seed=1), "\n", flush=True)
