import ast
import re
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import is_prose, note, print_rows, show
from cliquedb.text import printable

if TYPE_CHECKING:
    from cliquedb.models.nulls import Generated
    from cliquedb.store.connection import Store


def parse_settings(ctx: click.Context, param: click.Parameter, given: Any) -> dict[str, Any]:
    """Read ``--set p=0.4,r=0.9 --set spread=equal``. A value that is no literal stays text."""
    values: dict[str, Any] = {}
    for setting in (part for text in given for part in re.split(r",\s*(?=\w+\s*=)", text)):
        name, equals, text = map(str.strip, setting.partition("="))
        if not (equals and name.isidentifier()):
            raise click.BadParameter(f"expected NAME=VALUE, such as p=0.4, got {setting!r}")
        if name in values:
            raise click.BadParameter(f"{name} is set twice")
        try:
            values[name] = ast.literal_eval(text.title() if text in ("true", "false") else text)
        except ValueError, SyntaxError, TypeError:
            values[name] = text
    return values


class _ListingModels(click.Command):
    """Reads the registry only when help is asked for, since importing it takes time."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from cliquedb.models import MODELS

        rows = [(name, ", ".join(f.name for f in fields(model))) for name, model in MODELS.items()]
        with formatter.section("Models and their parameters"):
            formatter.write_dl(rows)
        super().format_epilog(ctx, formatter)


@click.command(
    "generate",
    cls=_ListingModels,
    epilog="Example: cliquedb generate lpam --nodes 25000 --set p=0.43 --set r=0.88",
)
@click.argument("model_name", metavar="MODEL")
@click.option("--nodes", type=int, required=True, metavar="N", help="The number of nodes.")
@click.option(
    "--set",
    "values",
    multiple=True,
    metavar="NAME=VALUE",
    callback=parse_settings,
    help="A parameter of the model. Repeat it for each.",
)
@click.option("--start", metavar="NAME", help="Grow from this stored network, not from one node.")
@options.snapshot_options
@options.seed_option
@click.option("--name", help="The name to store it under. Default: the model's.")
@options.replace_option
@options.file_option(
    "Write .csv, .tsv, .txt (each also .gz) or .parquet; store it only if --name is given.",
    required=False,
)
@click.option("--keep-isolated", is_flag=True, help="In FILE, write each isolated node as a loop.")
@click.option("--replicates", type=int, metavar="R", help="Make R networks, and count them.")
@options.max_k_option
@click.option("--max-edges", type=int, metavar="M", help="Refuse more. Default: 100 million.")
@options.common_options
def command(
    model_name: str,
    nodes: int,
    values: dict[str, Any],
    start: str | None,
    at: str | None,
    at_nodes: int | None,
    at_edges: int | None,
    seed: int | None,
    name: str | None,
    replace: bool,
    path: str | None,
    overwrite: bool,
    keep_isolated: bool,
    replicates: int | None,
    max_k: int | None,
    max_edges: int | None,
    db: str,
    output: str,
    threads: int | None,
) -> None:
    """Generate a network, or an ensemble of them, from a model.

    MODEL is one of those below, or your own Python function as FILE.py:FUNCTION.
    With --start, N includes the nodes of the start.
    """
    from cliquedb import models
    from cliquedb.models.nulls import Generated
    from cliquedb.studies import generate
    from cliquedb.studies.replicates import choose_seed

    stored = path is None or name is not None
    if max_k is not None and not (stored and replicates is not None):
        raise click.UsageError("--max-k applies only to a stored ensemble, which is counted")
    if start is None and (at, at_nodes, at_edges) != (None, None, None):
        raise click.UsageError("--at, --at-nodes and --at-edges choose a snapshot of --start NAME")
    model, limit = (
        models.create(model_name, **values),
        models.MAX_EDGES if max_edges is None else max_edges,
    )
    with cliquedb.connect(db, threads=threads) as database:
        first = None if start is None else database[start].at(at, nodes=at_nodes, edges=at_edges)
        draw = Generated(model, nodes, limit, generate.read_start(database.store, first))
        drawn, seed = seed is None, choose_seed(seed)
        note([f"Drew seed {seed}. Pass --seed {seed} to get the same again."] * drawn)
        made = []
        if path is not None:
            made = _write(database.store, draw, seed, replicates, path, keep_isolated, overwrite)
        how: dict[str, Any] = {"seed": seed, "name": name, "replace": replace}
        how |= {"start": draw.start, "max_edges": limit}
        if stored and replicates is not None:
            ensemble = database.generate(model, nodes, replicates=replicates, max_k=max_k, **how)
            note([f"Stored {model} as {ensemble.name}/1 to {ensemble.name}/{replicates}."])
            if output == "table":
                show(ensemble.document())
            else:
                print_rows(**vars(ensemble.final_rows()), output=output)
            return
        if stored:
            record = database.generate(model, nodes, replicates=None, **how).record
            made = [(record.name, record.nodes, record.edges, seed)]
    if not is_prose(output):
        rows = [(*row, str(model)) for row in made]
        print_rows(
            ["network" if stored else "file", "nodes", "edges", "seed", "model"], rows, output
        )
        return
    for place, size, edges, own_seed in made:
        done = f"{'Stored' if stored else 'Wrote'} {place}: {size:,} nodes and {edges:,} edges"
        click.echo(printable(f"{done}, from {model} with seed {own_seed}."))


def _write(
    store: Store,
    draw: Generated,
    seed: int,
    replicates: int | None,
    path: str,
    keep_isolated: bool,
    overwrite: bool,
) -> list[tuple[str, int, int, int]]:
    from cliquedb.studies import generate
    from cliquedb.studies.replicates import replicate_seeds

    seeds = {path: seed}
    if replicates is not None:
        numbered = enumerate(replicate_seeds(seed, replicates), start=1)
        seeds = {str(generate.replicate_path(path, number)): own for number, own in numbered}
    made = []
    for file, own_seed in seeds.items():
        events = draw.events(own_seed)
        if isolated := generate.write(store, events, file, keep_isolated, overwrite):
            advice = (
                "are written as loops, marked is_node."
                if keep_isolated
                else "are left out. To keep them, pass --keep-isolated."
            )
            note([f"{file}: {isolated:,} nodes have no edge, and {advice}"])
        made.append((file, draw.nodes, len(events.pairs), own_seed))
    return made
