from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import note, print_rows, resumable, show
from cliquedb.cli.reading import reading_options


@click.command("study", epilog="Example: cliquedb study emails.csv calls.txt -o report.html")
@click.argument(
    "sources", metavar="SOURCE_OR_NAME...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.file_option("Write a report too. Its name ends in .html.", required=False)
@click.option(
    "--window",
    metavar="WIDTH",
    help="Count in windows of this width. Default: for a closed population, a round period near "
    "a twentieth of its span.",
)
@click.option("--seed", type=int, default=0, help="Default: 0.")
@options.replace_option
@options.scheduler_option
@options.common_options
@reading_options
def command(
    sources: tuple[str, ...],
    path: str | None,
    overwrite: bool,
    db: str,
    output: str,
    threads: int | None,
    **given: Any,
) -> None:
    """Study each network in full, and print one table of them.

    Each file, stored network or catalogue dataset is its own network. Steps that are stored are
    not repeated, so the same command resumes. It goes on past a file that fails, and then ends
    with status 1. CSV and JSON output have every column of study_summary.
    """
    from cliquedb.present import report

    if path is not None:
        report.check_path(path)
    with cliquedb.connect(db, threads=threads) as database, resumable("study"):
        study = database.study(*sources, announce=lambda text: note([text]), **given)
        if output == "table":
            note([""])
            show(study.document(), wide=True)
        else:
            print_rows(**vars(study.rows()), output=output)
            for source, reason in study.failed.items():
                note(f"{source} failed: {reason}".split("\n"))
        if path is not None and study.networks:
            study.report(path, overwrite=overwrite)
            note([f"Wrote {path}."])
    if study.failed:
        raise click.exceptions.Exit(1)
