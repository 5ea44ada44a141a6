"""Provenance: every stored result belongs to a run, which says how to repeat it."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime

from cliquedb import _core
from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert


def record_run(
    connection: Connection,
    network_id: int,
    kind: str,
    parameters: Mapping[str, object],
    input_hash: str,
    seed: int | None = None,
) -> int:
    """Add a run and return its id. Ids rise, and are never used again."""
    [(run_id,)] = connection.execute("select nextval('run_ids')").fetchall()
    insert(
        connection,
        "runs",
        run_id=run_id,
        network_id=network_id,
        kind=kind,
        parameters=json.dumps(parameters),
        seed=seed,
        version=_core.__version__,
        input_hash=input_hash,
        finished=datetime.now(UTC).replace(tzinfo=None),
    )
    return int(run_id)
