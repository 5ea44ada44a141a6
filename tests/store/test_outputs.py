"""No output replaces a source or a read-only file, widens a private one, or leaves a draft."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import released_database, run

import cliquedb
from cliquedb import drafts
from cliquedb.errors import ParameterError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")

MAIL = "from,to,time,subject\n" + "".join(
    f"n{a},n{b},{1_600_000_000 + b},hello\n" for b in range(30) for a in range(max(b - 3, 0), b)
)
WRITERS = {
    "out.csv": "export mail -o",
    "events.parquet": "export mail --events -o",
    "out.graphml": "export mail -o",
    "view.csv": "export mail --view network_summary -o",
    "made.csv": "generate copying --nodes 20 --set p=0.5 --seed 1 -o",
    "figure.svg": "plot mail clique-growth -o",
    "report.html": "report mail -o",
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    (folder / "mail.csv").write_text(MAIL)
    cliquedb.connect(folder / "cliquedb.duckdb").analyze(folder / "mail.csv")
    return folder


@pytest.fixture
def mail(loaded, folder):
    """A copy of a folder that has a database and its source."""
    shutil.copytree(loaded, folder, dirs_exist_ok=True)
    return folder / "mail.csv"


def refusal(*arguments):
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    message = run(*arguments, ok=False).stderr
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before
    return message


def test_a_source_is_replaced_only_when_told(folder):
    Path("data").mkdir()
    for name in ("data/real.csv", "b.csv", "later.csv"):
        Path(name).write_text(f"from,to,time,note\na,{name},1600000000,mine\n")
    Path("born.csv").write_text("node,time\na,1500000000\n")
    Path("a.csv").symlink_to("data/real.csv")
    Path("link.csv").symlink_to("b.csv")
    Path("hard.csv").hardlink_to("b.csv")
    run("load", "a.csv", "b.csv", "--name", "net", "--node-times", "born.csv")
    run("load", "later.csv", "--name", "net", "--append")
    other = cliquedb.connect("cliquedb.duckdb").load([(1, 2)], "other")
    for name in ("a", "data/real", "data/../b", "no/../b", "link", "hard", "born", "later"):
        assert "a source of the network net" in refusal("export", "other", "-o", f"{name}.csv")
    assert "--overwrite" in refusal(*WRITERS["made.csv"].split(), "b.csv")
    with pytest.raises(ParameterError, match="overwrite"):
        other.export("b.csv")

    for _ in range(2):  # An earlier export is no source, whatever its name.
        other.export("data/b.csv")
    run("export", "other", "-o", "link.csv", "--overwrite")
    assert Path("link.csv").is_symlink()
    assert Path("b.csv").read_text() == "source,target\n1,2\n"


def test_a_source_is_known_in_memory_and_after_its_folder_is_copied_or_moved(db, mail):
    assert "a source" in refusal("export", "mail", "-o", mail)
    Path("old").mkdir()
    network = db.load(shutil.copy(mail, "old"))
    Path("old").rename("new")
    with pytest.raises(ParameterError, match="a source"):
        network.export("new/mail.csv")


@pytest.mark.parametrize("name", ["mail.csv", "born.csv", "counts.csv"])
def test_a_source_that_the_release_loaded_is_known_by_its_name(folder, name):
    Path("cliquedb.duckdb").write_bytes(released_database())
    Path("real.csv").write_text(MAIL)
    Path(name).symlink_to("real.csv")
    run("list")
    for target in (name, "real.csv"):
        assert "a source" in refusal("export", "static", "-o", target)


@pytest.mark.parametrize("name", WRITERS)
def test_every_output_respects_a_file_s_mode(mail, name):
    command, target = [*WRITERS[name].split(), name], Path(name)
    target.touch(0o400)
    assert "read-only" in refusal(*command)
    run(*command, "--overwrite")
    assert target.stat().st_size > 0
    assert target.stat().st_mode & 0o777 == 0o400
    assert {path.name for path in Path().iterdir()} == {name, "mail.csv", "cliquedb.duckdb"}


def test_a_private_file_stays_private_and_its_owner_s(mail):
    target = Path("out.csv")
    target.touch(0o600)
    if os.getuid() == 0:
        os.chown(target, 12345, 54321)
    before = target.stat()
    run("export", "mail", "-o", target)
    after = target.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (0o100600, before.st_uid, before.st_gid)


def test_the_database_or_a_pipe_is_never_replaced(mail):
    os.mkfifo("pipe.csv")
    Path("link.csv").symlink_to("cliquedb.duckdb")
    assert "device" in refusal("export", "mail", "-o", "pipe.csv", "--overwrite")
    assert "database itself" in refusal("export", "mail", "-o", "link.csv", "--overwrite")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_export_leaves_no_draft_for_good(mail, number):
    script = f"""
import os, time, cliquedb.cli, cliquedb.drafts
cliquedb.drafts.publish = lambda *_: (os.kill(os.getpid(), {number:d}), time.sleep(60))
cliquedb.cli.main()
"""
    before = set(Path().iterdir())
    command = [sys.executable, "-c", script, "export", "mail", "-o", "out.csv"]
    assert subprocess.run(command, capture_output=True).returncode == -number
    assert len(set(Path().iterdir()) - before) == (number == signal.SIGKILL)
    with drafts.folder(Path()) as in_use:
        run("export", "mail", "-o", "next.csv")
        assert in_use.exists()
    assert set(Path().iterdir()) - before == {Path("next.csv")}
