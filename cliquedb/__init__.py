"""Exact clique counts at every snapshot of a growing network, and how they scale."""
