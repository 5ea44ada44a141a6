"""Saves a fit's outcomes as they come, in few and short transactions."""

import time
from collections import defaultdict

from cliquedb.errors import StoreError
from cliquedb.store import fits, networks
from cliquedb.store.connection import Store
from cliquedb.store.fits import Attempt
from cliquedb.store.networks import Record

SAVE_SECONDS = 2.0

# However slow the store, saving takes at most one part in this many of the time.
_REST = 20


class Journal:
    """The attempts that wait to be saved, by run."""

    def __init__(self, store: Store, record: Record) -> None:
        self.store = store
        self.record = record
        self._waiting: defaultdict[int, list[Attempt]] = defaultdict(list)
        self._due = time.monotonic() + SAVE_SECONDS

    def add(self, run_id: int, attempts: list[Attempt]) -> None:
        self._waiting[run_id] += attempts

    def save_if_due(self) -> None:
        """Save now and then. While another program has the file, carry on and try again later."""
        started = time.monotonic()
        if started > self._due and self._waiting:
            saved = self.save(insist=False)
            now = time.monotonic()
            self._due = now + max(SAVE_SECONDS, (_REST if saved else 2) * (now - started))

    def save(self, insist: bool = True) -> bool:
        """Save all that waits, and say whether that was done."""
        opened = False
        try:
            with self.store.writing() as connection:
                opened = True
                networks.require_unchanged(connection, self.record)
                for run_id, attempts in self._waiting.items():
                    fits.save_attempts(connection, self.record.id, run_id, attempts)
        except StoreError:
            if opened or insist:
                raise
            return False
        self._waiting.clear()
        return True
