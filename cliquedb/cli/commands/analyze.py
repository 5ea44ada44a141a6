from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import note, resumable, show
from cliquedb.cli.reading import reading_options


@click.command("analyze", epilog='Example: cliquedb analyze emails.csv --every "30 days"')
@click.argument(
    "sources", metavar="SOURCE_OR_NAME...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.name_option
@options.replace_option
@options.max_k_option
@click.option(
    "--fit-nodes",
    type=options.ListOf(int, open_ends=True),
    metavar="LO,HI",
    help="Fit exponents on the snapshots with this many nodes. Either end may be empty.",
)
@click.option(
    "--window",
    multiple=True,
    metavar="WIDTH",
    help=f"{options.WINDOW_HELP} Repeat it for several widths.",
)
@options.schedule_options
@options.estimate_options
@options.scheduler_option
@options.common_options
@reading_options
def command(
    sources: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Count the cliques of every snapshot or window, and fit their exponents.

    Takes files, a stored network or a catalogue dataset, and loads it if need be. Several files
    are merged into one network, which needs a --name. It saves as it goes, and the same command
    resumes it. CSV output is the counts of every snapshot; JSON has the exponents too.
    """
    from cliquedb.present import formats, loading, scaling
    from cliquedb.results.windows import WindowAnalysis

    with cliquedb.connect(db, threads=threads) as database:
        given["window"] = given["window"] or None
        with resumable("analysis"):
            analysis = database.analyze(sources[0] if len(sources) == 1 else list(sources), **given)
        if loaded := analysis.network.loaded:
            note([*loaded.origin.notes, *loading.summary(loaded), ""])
        if output == "table":
            show(analysis.document())
            return
        counts = analysis.count_rows()
        if output == "csv":
            formats.write_csv(counts.columns, counts.rows)
        elif isinstance(analysis, WindowAnalysis):
            formats.write_json({"network": analysis.network.name, "counts": counts.records()})
        else:
            formats.write_json({**scaling.as_json(analysis.findings()), "counts": counts.records()})
