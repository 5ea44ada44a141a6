import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import show
from cliquedb.present import formats


@click.command("milestones", epilog="Example: cliquedb milestones emails")
@click.argument("name")
@options.whole_option("--top", "N", defaults.TOP, "The jumps to store for each size.")
@options.max_k_option
@options.common_options
def command(
    name: str, top: int, max_k: int | None, db: str, output: str, threads: int | None
) -> None:
    """Find the first clique of each size, and the edges that completed the most cliques.

    They go to the views clique_firsts and clique_jumps. CSV output is the first; JSON has both.
    """
    with cliquedb.connect(db, threads=threads) as database:
        found = database[name].milestones(top=top, max_k=max_k)
        if output == "table":
            show(found.document(), wide=True)
        elif output == "csv":
            firsts = found.rows()["firsts"]
            rows = ((*row, formats.joined(names)) for *row, names in firsts.rows)
            formats.write_csv(firsts.columns, rows)
        else:
            formats.write_json({key: rows.records() for key, rows in found.rows().items()})
