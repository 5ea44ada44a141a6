import ast
import re
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import note, print_rows
from cliquedb.text import printable

if TYPE_CHECKING:
    from cliquedb.models import Model
    from cliquedb.studies.generate import Ensemble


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
        except (ValueError, SyntaxError, TypeError):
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
@click.option("--seed", type=int, help="Default: one is drawn, printed and recorded.")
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
    from cliquedb.studies import generate

    stored = path is None or name is not None
    if max_k is not None and not (stored and replicates is not None):
        raise click.UsageError("--max-k applies only to a stored ensemble, which is counted")
    if start is None and (at, at_nodes, at_edges) != (None, None, None):
        raise click.UsageError("--at, --at-nodes and --at-edges choose a snapshot of --start NAME")
    model = models.create(model_name, **values)
    growing: dict[str, Any] = {"max_edges": models.MAX_EDGES if max_edges is None else max_edges}
    if start is not None:
        with cliquedb.connect(db, threads=threads) as database:
            snapshot = database[start].at(at, nodes=at_nodes, edges=at_edges)
            growing["start"] = generate.read_start(database.store, snapshot)
    if seed is None:
        seed = generate.choose_seed(None)
        note([f"Drew seed {seed}. Pass --seed {seed} to get the same again."])
    seed = generate.choose_seed(seed)

    made = []
    if path is not None:
        made = _write(model, nodes, seed, replicates, path, keep_isolated, growing)
    if stored:
        how: dict[str, Any] = {"seed": seed, "name": name, "replace": replace, **growing}
        with cliquedb.connect(db, threads=threads) as database:
            store = database.store
            if replicates is not None:
                ensemble = generate.store_ensemble(
                    store, model, nodes, replicates, max_k=max_k, **how
                )
                note([f"Stored {model} as {ensemble.name}/1 to {ensemble.name}/{replicates}."])
                _print_ensemble(ensemble, output)
                return
            record = generate.store_network(store, model, nodes, **how).record
        made = [(record.name, record.nodes, record.edges, seed)]
    if output != "table":
        rows = [(*row, str(model)) for row in made]
        print_rows(
            ["network" if stored else "file", "nodes", "edges", "seed", "model"], rows, output
        )
        return
    for place, size, edges, own_seed in made:
        done = f"{'Stored' if stored else 'Wrote'} {place}: {size:,} nodes and {edges:,} edges"
        click.echo(printable(f"{done}, from {model} with seed {own_seed}."))


def _write(
    model: "Model",
    nodes: int,
    seed: int,
    replicates: int | None,
    path: str,
    keep_isolated: bool,
    growing: dict[str, Any],
) -> list[tuple[str, int, int, int]]:
    from cliquedb.studies import generate

    seeds = {path: seed}
    if replicates is not None:
        numbered = enumerate(generate.replicate_seeds(seed, replicates), start=1)
        seeds = {str(generate.replicate_path(path, number)): own for number, own in numbered}
    made = []
    for file, own_seed in seeds.items():
        events = model.events(nodes, own_seed, **growing)
        if isolated := generate.write(events, file, keep_isolated=keep_isolated):
            advice = (
                "are written as loops. Load it with --keep-isolated."
                if keep_isolated
                else "are left out. To keep them, pass --keep-isolated here and to load."
            )
            note([f"{file}: {isolated:,} nodes have no edge, and {advice}"])
        made.append((file, nodes, len(events.pairs), own_seed))
    return made


def _print_ensemble(ensemble: "Ensemble", output: str) -> None:
    final = ensemble.final_rows()
    if output != "table":
        print_rows(final.columns, final.rows, output)
        return
    from cliquedb.present import ensembles, terminal

    terminal.show(ensembles.summary(final))
    note([ensembles.LEGEND])
