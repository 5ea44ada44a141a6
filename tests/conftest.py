import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import cliquedb
from cliquedb.store import schema
from cliquedb.store.connection import Store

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


# An empty database takes 0.2 s to make, which is longer than most tests. So one of each kind is
# made, and then emptied or copied.


@pytest.fixture(scope="session")
def reused_database():
    with cliquedb.connect() as database:
        yield database


@pytest.fixture
def db(reused_database):
    """An empty database in memory. A test that closes or alters one must make its own."""
    yield reused_database
    with reused_database.store.writing() as connection:
        connection.execute("".join(f"truncate {table};" for table in schema.tables()))
        connection.execute("create or replace sequence run_ids")


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("empty") / "empty.duckdb")
    with store.writing():
        return store.path


@pytest.fixture(autouse=True)
def copied_files(request, empty_file):
    """Copy each new database file, except in the tests of how one is made."""
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("creates_files"):
            patch.setattr(Store, "_create_file", lambda _, path: shutil.copyfile(empty_file, path))
        yield
