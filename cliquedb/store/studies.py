"""What a study has to know of the stored results, and its table."""

import json
from collections.abc import Mapping, Sequence

from cliquedb.store import networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_rows
from cliquedb.store.runs import record_run

_RESULTS = {
    "describe": """
        network_properties semi join network_summary using (network, nodes, edges)
        where not directed and
    """,
    "mechanisms": "growth_mechanisms where",
    "windows": "window_summary where",
    "compare": """
        _internal.run_comparison inner join network_summary using (network)
        where measure = 'cliques_3'
            and model = case kind when 'static' then 'rewired' else 'rewired-growth' end and
    """,
}


def has_results(connection: Connection, step: str, name: str) -> bool:
    """Say whether a step of the study has been done."""
    query = f"select 1 from {_RESULTS[step]} network = ? limit 1"
    return bool(connection.execute(query, [name]).fetchall())


def has_fit(connection: Connection, name: str, models: Sequence[str]) -> bool:
    """Say whether these models have been fitted side by side to the whole of a network."""
    query = """
        select 1 from _internal.whole_fits where network = ?
        group by study having list_has_all(list(model), ?)
    """
    return bool(connection.execute(query, [name, list(models)]).fetchall())


def is_closed(connection: Connection, name: str) -> bool:
    """Say whether a network is a closed population."""
    query = "select 1 from network_population where closed and network = ?"
    return bool(connection.execute(query, [name]).fetchall())


def save_left_out(store: Store, record: Record, reasons: Mapping[str, str]) -> None:
    """Record why steps were left out, unless that is recorded already."""
    query = """
        select coalesce(arg_max(parameters, run_id), '{}') from runs
        where network_id = ? and kind = 'study' and input_hash = ?
    """
    with networks.reading(store, record) as connection:
        [(before,)] = connection.execute(query, [record.id, record.content_hash]).fetchall()
    if json.loads(before) != reasons:
        with networks.writing(store, record) as connection:
            record_run(connection, record.id, "study", reasons, record.content_hash)


def summary(connection: Connection, names: Sequence[str]) -> Rows:
    """Return these networks' rows of `study_summary`, in this order."""
    found = fetch_rows(connection, "from study_summary where list_contains(?, network)", [names])
    return Rows(found.columns, sorted(found.rows, key=lambda row: names.index(row[0])))
