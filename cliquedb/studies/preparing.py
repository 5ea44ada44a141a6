"""Finds or loads the network that an analysis is asked of. If it cannot be made, none is loaded."""

import numpy as np

from cliquedb import schedules, sources
from cliquedb.errors import ParameterError
from cliquedb.events import CountTable
from cliquedb.readers import ReadOptions
from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.loading import Loaded
from cliquedb.studies import load
from cliquedb.studies.analyze import Plan, window_step
from cliquedb.timeline import Arranged, Cuts, content_hash
from cliquedb.windows import slide


def prepare(
    store: Store, plan: Plan, data: object, name: str | None, replace: bool, reading: ReadOptions
) -> tuple[str, Loaded | None]:
    """Return the network's name, and what became of its source if it had to be loaded."""
    if stored := load.find_stored(store, data):
        if reading.given() or replace or name not in (None, data):
            raise ParameterError(
                f"{data} is a stored network, so options for loading do not apply. "
                "Give its file to read it again."
            )
        return stored.name, None
    if name is None and sources.are_several(data):
        raise ParameterError(
            "these files would be merged into one network. If that is meant, give it a "
            "--name. To take each as its own network, use `cliquedb study`."
        )
    name = load.choose_name(data, name)
    content = load.read_content(store, data, reading)
    if isinstance(data, str) and not (replace and data == name):
        _require_one_meaning(store, data, content)
    _check(plan, content)
    return name, load.save(store, name, content, replace)


def _require_one_meaning(store: Store, file: str, content: Arranged | CountTable) -> None:
    if store.path is not None and not store.exists():
        return
    with store.reading() as connection:
        namesake = networks.get(connection, file) if file in networks.names(connection) else None
    source = content.events if isinstance(content, Arranged) else content
    if namesake and namesake.content_hash != content_hash(source):
        raise ParameterError(
            f"{file} is both a file and a different stored network. Write ./{file} for "
            "the file, with another --name; or run this in another folder for the network."
        )


def _check(plan: Plan, content: Arranged | CountTable) -> None:
    if isinstance(content, CountTable):
        plan.check_counts_only()
        plan.check(Cuts(sizes := np.array(content.nodes), sizes))
        return
    events, clock = content.events, schedules.require_times(content.timeline.clock)
    for width in plan.widths:
        slide(clock, events.ticks, events.ends, width, window_step(plan.schedule))
    if not plan.widths:
        plan.cut(content.timeline)
