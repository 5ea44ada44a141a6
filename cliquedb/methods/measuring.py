"""Degrees, distances, clustering, components, expansion and the mechanisms of growth."""

from cliquedb.methods.base import StoredNetwork, StoredSnapshot


class NetworkMeasures(StoredNetwork):
    """The methods that measure a network."""


class SnapshotMeasures(StoredSnapshot):
    """The methods that measure a snapshot."""
