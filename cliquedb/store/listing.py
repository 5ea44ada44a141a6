"""What a database holds: networks, ensembles and sweeps."""

from collections.abc import Iterable

from cliquedb.errors import ParameterError
from cliquedb.store import ensembles, networks, sweeps
from cliquedb.store.connection import Connection, Store

EVERYTHING = """
    from network_summary
    union all by name
    select sweep as network, 'sweep' as kind from sweep_summary
"""
BRIEF = """
    select network, kind, events, nodes, edges,
        coalesce(first_edge_timestamp::date::varchar, first_edge_time_exact) as first,
        coalesce(last_edge_timestamp::date::varchar, last_edge_time_exact) as last
    from network_summary where network not in (select network from ensemble_members)
    union all
    select ensemble, 'ensemble of ' || members, null, nodes, mean_edges::bigint, null, null
    from ensemble_summary
    union all
    select sweep, 'sweep of ' || model, null, null, null, null, null from sweep_summary
"""
SWEEPS = "from sweep_summary"
BRIEF_SWEEPS = "select sweep, model, parameter, points, measures from sweep_summary"


def drop(store: Store, names: Iterable[str]) -> None:
    """Remove networks, ensembles or sweeps: every one named, or none."""
    names = list(dict.fromkeys(names))
    with store.reading() as connection:
        _find(connection, names)  # An unknown name must not create the file.
    with store.writing() as connection:
        network_ids, swept = _find(connection, names)
        for network_id in network_ids:
            networks.remove(connection, network_id)
        for name in swept:
            sweeps.remove(connection, name)


def _find(connection: Connection, names: list[str]) -> tuple[list[int], list[str]]:
    """Return the networks and the sweeps. Where both have a name, it means the network."""
    if not all(isinstance(name, str) for name in names):
        raise ParameterError(f"give each name as text, got {names!r}")
    stored, swept = set(networks.names(connection)), set(sweeps.names(connection))
    held = {n: [n] if n in stored else ensembles.members(connection, n) for n in names}
    dropped = [name for name in names if not held[name] and name in swept]
    members = [each for name in names if name not in dropped for each in held[name] or [name]]
    return [networks.get(connection, name).id for name in members], dropped
