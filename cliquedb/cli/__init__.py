"""The `cliquedb` command. Its commands parse arguments, call the Python API and print."""

import io
import os
import pkgutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any

import click

from cliquedb.cli import commands
from cliquedb.cli.output import INTERRUPTED
from cliquedb.errors import CliqueDBError, naming_flags
from cliquedb.text import printable

_TASKS = {
    "Start here": {
        "study": "Study networks in full, in one table and report",
        "demo": "Try that on a sample network",
    },
    "Bring in networks": {
        "load": "Import files as one network",
        "filter": "Keep some of a network's events",
        "datasets": "List the public networks that it can download",
        "generate": "Grow a network from a model",
    },
    "Count cliques": {
        "analyze": "In every snapshot or window, with their exponents",
        "count": "In one graph, storing nothing",
        "cliques": "List the largest, with their members",
        "nodes": "Rank nodes by their cliques",
        "milestones": "Find the first of each size",
    },
    "Measure": {
        "describe": "Degrees, distances, clustering and components",
        "mechanisms": "How links form",
        "path": "A shortest path between two nodes",
    },
    "Explain": {
        "compare": "Set a network beside null models",
        "fit": "Find the growth model that could have made it",
        "sweep": "Measure a model over a grid of parameters",
        "reproduce": "Test the clique paper's findings",
    },
    "Get results out": {
        "report": "Write a web page",
        "plot": "Draw a figure",
        "sql": "Run a query",
        "export": "Write a network or a view to a file",
    },
    "Manage the database": {
        "list": "List what is stored",
        "drop": "Remove networks or sweeps",
    },
}


class _Commands(click.Group):
    """Finds each command in the module of its name, and turns errors into short messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, listed in _TASKS.items():
            with formatter.section(task):
                formatter.write_dl([(f"{name:<10}", text) for name, text in listed.items()])

    @naming_flags()
    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except KeyboardInterrupt:
            message, status = "Interrupted. Nothing unfinished was stored.", INTERRUPTED
        except CliqueDBError as error:
            message, status = f"error: {error}", 1
        except MemoryError:
            message, status = "error: out of memory. Nothing unfinished was stored.", 1
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            message, status = f"error: {error}", 1
        click.echo("\n".join(map(printable, message.split("\n"))), err=True)
        ctx.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cliquedb")
def cli() -> None:
    """Exact clique counts at every snapshot of a growing network, and how they scale.

    Start with `cliquedb demo`, then `cliquedb study FILE` on a list of source, target and time.
    """


def main() -> None:
    """Run the command line."""
    # Counts are printed whole, however long.
    sys.set_int_max_str_digits(0)
    # NumPy's linear algebra would start a thread per core, which costs start-up time for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with _tidying_on_termination():
        # On Windows click would take an argument for a pattern, and read g1.csv for g[1].csv.
        cli(prog_name="cliquedb", windows_expand_args=False)


@contextmanager
def _tidying_on_termination() -> Iterator[None]:
    """Unwind as for Ctrl-C, which removes drafts and keeps a fit's progress, and only then die."""

    def unwind(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        afterwards.callback(signal.raise_signal, number)
        raise KeyboardInterrupt

    with ExitStack() as afterwards:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
                signal.signal(getattr(signal, name), unwind)
        yield
