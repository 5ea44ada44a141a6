"""Compares a network with null and fitted models."""

from cliquedb.methods.base import StoredNetwork


class NetworkComparisons(StoredNetwork):
    """The methods that set a network beside models."""
