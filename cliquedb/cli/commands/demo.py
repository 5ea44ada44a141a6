import click

import cliquedb
from cliquedb.cli.options import format_option, threads_option
from cliquedb.cli.output import note, print_analysis


@click.command("demo", epilog="Example: cliquedb demo --db demo.duckdb")
@click.option("--db", metavar="PATH", help="Keep the results here. Default: in memory only.")
@format_option
@threads_option
def command(db: str | None, output: str, threads: int | None) -> None:
    """Analyze a small synthetic network that comes with cliquedb."""
    note(["The sample is synthetic: a network grown by the LPAM model, with made-up dates."])
    with cliquedb.connect(db, threads=threads) as database:
        print_analysis(cliquedb.demo(database), output)
    note(["", "Next, on a list of source, target and time: cliquedb analyze YOUR_FILE"])
