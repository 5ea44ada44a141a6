"""Reads files, tables and graphs as events, or says why it cannot."""

from cliquedb.readers.names import node_text
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.sources import read

__all__ = ["ReadOptions", "node_text", "read"]
