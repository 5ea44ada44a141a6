"""Every stored result belongs to a run, which says how to repeat it and reads it back."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from cliquedb import _core
from cliquedb.errors import StoreError
from cliquedb.store import networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows, insert

if TYPE_CHECKING:
    import pandas as pd

NO_NETWORK = 0
"""The `network_id` of a run that belongs to none, such as a sweep."""


@dataclass(frozen=True)
class Run:
    """One piece of stored work. Its queries take its `id` as ``$1``."""

    store: Store = field(compare=False)
    record: Record | None
    """Its network as that was then, if it has one."""
    id: int

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Hold the database, unless the results were cleared since."""
        with self.store.reading() as connection:
            kept = connection.execute("from runs where run_id = ?", [self.id]).fetchall()
            if self.record is None and not kept:
                raise StoreError("this result has been dropped or replaced. Make it again.")
            if self.record and not (
                kept and networks.find(connection, self.record.name) == self.record
            ):
                raise StoreError(
                    f"{self.record.name} has changed since this result was made. Make it again."
                )
            yield connection

    def rows(self, query: str, *more: object) -> Rows:
        """Return a query's rows as plain values."""
        with self.reading() as connection:
            return fetch_rows(connection, query, [self.id, *more])

    def frame(self, query: str, *more: object) -> pd.DataFrame:
        """Return a query's rows as a DataFrame."""
        with self.reading() as connection:
            return fetch_frame(connection, query, [self.id, *more])

    @property
    def keys(self) -> dict[str, int]:
        """The columns that tie a row to this run."""
        return {"run_id": self.id, "network_id": self.record.id if self.record else NO_NETWORK}


@contextmanager
def recording(
    store: Store, record: Record, kind: str, parameters: Mapping[str, object], seed: int | None
) -> Iterator[tuple[Connection, Run]]:
    """Yield a new run of an unchanged network. It is stored with its results, or not at all."""
    with networks.writing(store, record) as connection:
        run_id = record_run(connection, record.id, kind, parameters, record.content_hash, seed)
        yield connection, Run(store, record, run_id)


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


def history(store: Store, name: str) -> pd.DataFrame:
    """Return all the runs of a network."""
    query = "select * exclude (network_id) from runs where network_id = ? order by run_id"
    with store.reading() as connection:
        return fetch_frame(connection, query, [networks.get(connection, name).id])


def split(table: Rows, column: str) -> list[Rows]:
    """Part a table by the values of a column, such as its runs."""
    at = table.columns.index(column)
    groups: dict[object, Rows] = {}
    for row in table.rows:
        groups.setdefault(row[at], Rows(table.columns, [])).rows.append(row)
    return list(groups.values())
