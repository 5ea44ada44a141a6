"""The defaults of a fit. It imports nothing, so that the command's `--help` can show them."""

PAPER_MODELS = ("copying", "lpam", "forest-fire")
MODELS = (*PAPER_MODELS, "active-core")
"""The grid fits only the paper's, since it cannot cover five parameters."""
SEARCHES = ("adaptive", "grid")
SCORES = ("history", "counts", "kl")
"""The first of each is the default, but the grid's score is the paper's."""
GRID_SCORE = "kl"
SEED = 0
EFFORT = 1.0
STEP = 0.01
REPLICATES = 5
KEEP = 30
FRESH = 40
