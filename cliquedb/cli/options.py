"""Options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cliquedb import defaults
from cliquedb.cli.output import choose_format, note

if TYPE_CHECKING:
    from cliquedb.network import Network
    from cliquedb.snapshot import Snapshot

type Command = Callable[..., Any]
type Decorator = Callable[[Command], Command]


class ListOf(click.ParamType):  # type: ignore[type-arg]  # generic only in newer versions
    """A comma-separated list. With `open_ends`, an empty item is None."""

    name = "list"

    def __init__(self, item: Callable[[str], object], open_ends: bool = False) -> None:
        self.item = item
        self.open_ends = open_ends

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        items = [text.strip() for text in value.split(",")]
        try:
            return [self.item(text) if text else None for text in items if text or self.open_ends]
        except ValueError:
            self.fail(f"{value!r} is not a list of whole numbers, such as 100,1000", param, ctx)


def stacked(*options: Decorator) -> Decorator:
    """Combine options into one decorator, which lists them in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def file_option(help: str, required: bool = True) -> Decorator:
    """Give a command `path`, the file that it writes, and `overwrite`."""
    path = click.Path(readable=False)
    return stacked(
        click.option(
            "-o", "--output", "path", metavar="FILE", required=required, type=path, help=help
        ),
        click.option(
            "--overwrite", is_flag=True, help="Even if FILE is read-only, or a network's source."
        ),
    )


def whole_option(flag: str, metavar: str, default: int, help: str) -> Decorator:
    """Make an option that takes a whole number, and shows its default."""
    help = f"{help} Default: {default:,}."
    return click.option(flag, type=int, default=default, metavar=metavar, help=help)


names_argument = click.argument("names", metavar="NAME...", nargs=-1, required=True)
db_option = click.option(
    "--db",
    metavar="PATH",
    default="cliquedb.duckdb",
    envvar="CLIQUEDB_DB",
    help="The database. Default: $CLIQUEDB_DB, or else cliquedb.duckdb.",
)
format_option = click.option(
    "--format",
    "output",
    type=click.Choice(["table", "csv", "json", "markdown", "latex"]),
    default="table",
    callback=choose_format,
    help="How to print the result. Default: table.",
)
threads_option = click.option("--threads", type=int, metavar="N", help="Default: all cores.")
max_k_option = click.option("--max-k", type=int, metavar="K", help="Count only up to this size.")
name_option = click.option("--name", help="The network's name. Default: the file's.")
replace_option = click.option(
    "--replace", is_flag=True, help="Overwrite a different network of that name."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
seed_option = click.option("--seed", type=int, help="Default: one is drawn, printed and recorded.")

common_options = stacked(db_option, format_option, threads_option)
"""Gives a command `db`, `output` and `threads`."""

schedule_options = stacked(
    click.option(
        "--growth",
        type=float,
        metavar="FACTOR",
        help=f"A snapshot each time the nodes grow by this factor. Default: {defaults.GROWTH}.",
    ),
    click.option("--every", metavar="PERIOD", help='Or after each period, such as "30 days".'),
    click.option("--every-edge", is_flag=True, help="Or after each edge."),
    click.option("--at-nodes", type=ListOf(int), help="Or at these numbers of nodes."),
    click.option("--at-edges", type=ListOf(int), help="Or at these numbers of edges."),
    click.option("--at-times", type=ListOf(str), help="Or at these times or dates."),
)

estimate_options = stacked(
    click.option("--estimate", is_flag=True, help="Sample where exact counting would be slow."),
    click.option(
        "--samples", type=int, metavar="N", help=f"Paths to sample. Default: {defaults.SAMPLES}."
    ),
    click.option(
        "--error", type=float, metavar="SHARE", help="Sample until the intervals are this narrow."
    ),
    click.option("--seed", type=int, help="The seed of the samples. Default: 0."),
)

snapshot_options = stacked(
    click.option("--at", metavar="TIME", help="The snapshot at this time or date."),
    click.option("--at-nodes", type=int, metavar="N", help="Or when it reaches N nodes."),
    click.option("--at-edges", type=int, metavar="M", help="Or its first M edges."),
)
"""Gives a command the arguments of `Network.at`, as `at`, `at_nodes` and `at_edges`."""

span_options = stacked(
    click.option("--from", "start", metavar="TIME", help="Or the window from this time."),
    click.option("--to", "end", metavar="TIME", help="The window ends just before this time."),
)
graph_options = stacked(snapshot_options, span_options)
"""Gives a command the options that `chosen_graph` takes."""
GRAPH_KEYS = ("at", "at_nodes", "at_edges", "start", "end")

WINDOW_HELP = 'In sliding windows, such as "28 days" or "500 events", which advance by --every.'
window_option = click.option("--window", metavar="WIDTH", help=WINDOW_HELP)


def chosen_graph(network: Network, options: dict[str, Any]) -> Network | Snapshot:
    """Take the `graph_options` out of a command's options, and return what they choose."""
    given = [options.pop(key, None) for key in GRAPH_KEYS]
    at, ends = given[:3], given[3:]
    is_snapshot, is_window = (any(each is not None for each in own) for own in (at, ends))
    if is_snapshot and is_window:
        raise click.UsageError("give a snapshot (--at...) or a window (--from, --to), not both")
    if not (is_window or is_snapshot):
        return network
    graph = network.window(*ends) if is_window else network.at(at[0], nodes=at[1], edges=at[2])
    if not graph.edges:
        from cliquedb.present.loading import size_and_span

        note([f"There is no edge then. {network.name} has {size_and_span(network.record)}."])
    return graph
