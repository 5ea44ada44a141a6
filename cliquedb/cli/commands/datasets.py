import click

from cliquedb.cli.options import format_option
from cliquedb.cli.output import note, print_rows


@click.command("datasets", epilog="Example: cliquedb datasets --format json")
@format_option
def command(output: str) -> None:
    """List the public networks that load and analyze can download."""
    from cliquedb import catalogue

    columns = ["name", "nodes", "edges", "description"]
    if output != "table":
        columns += ["url", "checksum", "citation"]
    rows = [[getattr(dataset, column) for column in columns] for dataset in catalogue.datasets()]
    print_rows(columns, rows, output)
    if output == "table":
        note(["", "--format json adds each one's address, checksum and citation."])
