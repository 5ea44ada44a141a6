import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import cliquedb
from cliquedb.store import schema

# The tests run side by side, where the idle threads of NumPy's linear algebra would spin.
threadpool_limits(1, "blas")
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The examples of one test share its `db`, and so load with replace=True.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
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


@pytest.fixture(scope="session")
def reused_database():
    """Making a database in memory takes longer than most tests, so one is made and emptied."""
    with cliquedb.connect() as database:
        yield database


@pytest.fixture
def db(reused_database):
    """An empty database in memory. A test that closes or alters one must make its own."""
    yield reused_database
    with reused_database.store.writing() as connection:
        connection.execute("".join(f"truncate {table};" for table in schema.tables()))
        connection.execute("create or replace sequence run_ids")
