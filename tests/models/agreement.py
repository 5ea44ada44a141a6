"""Tools for comparing samples with theory, or with a peer's samples."""

import igraph
import numpy as np

BAND = 4
"""Standard errors within which a mean must fall."""

OFF = 1.03
"""A parameter scaled by this must fall outside the band."""


def gap(samples, reference):
    """Per column, the standard errors between the mean and a value or the mean of other samples."""
    samples, reference = np.asarray(samples, float), np.asarray(reference, float)
    variance = samples.var(axis=0, ddof=1) / len(samples)
    if reference.ndim == samples.ndim:
        variance += reference.var(axis=0, ddof=1) / len(reference)
        reference = reference.mean(axis=0)
    return abs(samples.mean(axis=0) - reference) / np.sqrt(variance + 1e-20)


def to_igraph(model, nodes, seed):
    return igraph.Graph(nodes, model.edges(nodes, seed).tolist())
