"""Draws a network's results."""

from cliquedb.methods.base import StoredNetwork


class NetworkFigures(StoredNetwork):
    """The methods that draw a network's results."""
