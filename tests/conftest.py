import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

import cliquedb

# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of public networks and published counts."""
    folder = os.environ.get("CLIQUEDB_REFERENCE_DATA")
    if not folder:
        pytest.skip("set CLIQUEDB_REFERENCE_DATA to test on public data")
    return Path(folder).resolve()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, where commands make their default database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLIQUEDB_DB", raising=False)
    return tmp_path


@pytest.fixture
def db():
    with cliquedb.connect() as database:
        yield database
