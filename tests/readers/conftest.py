import pytest

from cliquedb.errors import naming_flags
from cliquedb.readers import ReadOptions, read


@pytest.fixture
def read_text(tmp_path):
    """Write text or bytes to a file, and read it with the given options."""

    def read_text(content, name="edges.txt", timed=True, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(path, ReadOptions(**options), timed=timed)

    return read_text


@pytest.fixture(autouse=True)
def flags():
    """Word messages as the command line does."""
    with naming_flags():
        yield
