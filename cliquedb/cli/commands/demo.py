from itertools import count
from pathlib import Path

import click

import cliquedb
from cliquedb.cli.options import file_option, threads_option
from cliquedb.cli.output import note, show


@click.command("demo", epilog="Example: cliquedb demo --db demo.duckdb")
@file_option("The report. Default: cliquedb-demo.html, numbered if that exists.", required=False)
@click.option("--db", metavar="PATH", help="Keep the results here. Default: in memory only.")
@threads_option
def command(path: str | None, overwrite: bool, db: str | None, threads: int | None) -> None:
    """Run the whole study on a synthetic network that comes with cliquedb, and write its report."""
    from cliquedb import sample
    from cliquedb.present import report
    from cliquedb.present.report import findings

    if path is not None:
        report.check_path(path)
    note([f"The sample is synthetic: grown by {sample.TRUTH}, with made-up dates."])
    with cliquedb.connect(db, threads=threads) as database:
        net = sample.demo(database, lambda step: note([f"  {step}"]))
        note([f"  {net.name}: report", ""])
        written = net.report(path or _unused_path(), overwrite=overwrite)
        show(findings.summary(net.store, net.name))
    note(["", f"The report: {written}"])
    note(["Next, on a list of source, target and time: cliquedb study YOUR_FILE"])


def _unused_path() -> Path:
    paths = (Path(f"cliquedb-demo{f'-{n}' * (n > 1)}.html") for n in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())
