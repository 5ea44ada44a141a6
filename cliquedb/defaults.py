"""The defaults that both the commands and the Python API show. It imports nothing, for `--help`."""

GROWTH = 1.1
SAMPLES = 20_000
COMPARED_REPLICATES = 39
"""The fewest whose range holds 95% of a model's graphs."""
COMPARED_MAX_K = 5
COMPARED_EDGE_FACTOR = 20
COMPARED_LEAST_EDGES = 2_000_000
SWEPT_REPLICATES = 19
SWEPT_MAX_EDGES = 20_000_000
"""Lower than for one network, since every thread holds a replicate."""
REPRODUCED_NODES = 25_000
"""It holds all of Math Overflow."""
TOP = 10
"""The cliques, nodes or edges in a list of the first few."""
RANKED_K = 3
