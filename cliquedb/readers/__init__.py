"""Reads files, tables and graphs as events, or says why it cannot."""

from cliquedb.events import CountTable, Events
from cliquedb.readers.names import node_text
from cliquedb.readers.options import ReadOptions

__all__ = ["ReadOptions", "node_text", "read"]

_DEFAULTS = ReadOptions()


def read(
    source: object, options: ReadOptions = _DEFAULTS, *, timed: bool = True
) -> Events | CountTable:
    """Do as `cliquedb.readers.sources.read` does. Most commands read nothing, and import none."""
    from cliquedb.readers import sources

    return sources.read(source, options, timed=timed)
