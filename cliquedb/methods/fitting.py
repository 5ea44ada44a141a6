"""Fits and ranks growth models."""

from cliquedb.methods.base import StoredNetwork


class NetworkFits(StoredNetwork):
    """The methods that fit models to a network."""
