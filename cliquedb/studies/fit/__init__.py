"""Fits growth models to a network's history.

A search (`adaptive`, `grid`) is a generator: it yields a batch of realizations, and is sent their
outcomes. What it asks next depends on those alone, so threads and workers cannot change a result,
and the `driver` resumes a fit by answering from the store until the saved outcomes run out.
"""
