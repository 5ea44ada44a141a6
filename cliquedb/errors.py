"""The exceptions that cliquedb raises. Each message says what was found and what to do.

Messages are written with the command line's flags, which Python's users see as keywords.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH = re.compile(
    "(no_)?(append|bipartite|directed|download|estimate|events|every_edge|exact_names|force|header"
    "|ignore_case|keep_isolated|match_case|overwrite|replace|row_order|skip_bad_rows|static"
    "|strip_zeros)"
)
_RENAMED = {"db": "path", "measure": "measures"}
_QUOTED = r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*")(?!\w)"""
# A plain word after a flag is the rest of the sentence, unless it is known as a value.
_VALUE = (
    r"(?:[A-Z\d%]|[a-z]+[-=\d])(?:\S*\w)?"
    r"|(?:adaptive|counts|grid|groups|history|kl|kronecker|matrix|metis|none|seconds|space)\b"
)
# Quoted text, commands in backticks and indented rows are the user's own, and stay as they are.
_FLAG = re.compile(
    rf"{_QUOTED}|`[^`]*`|\n    .*|(?<![^\s(])--(?P<flag>[a-z][a-z-]*)"
    rf"(?: (?P<value>{_QUOTED}|{_VALUE}))?(?P<more>(?= --))?"
)
_commands_running = 0


@contextmanager
def naming_flags() -> Iterator[None]:
    """Leave the flags in messages while a command runs."""
    global _commands_running
    _commands_running += 1
    try:
        yield
    finally:
        _commands_running -= 1


def worded(message: str) -> str:
    """Name options as the user gives them: by flag in a command, and by keyword in Python.

    Examples
    --------
    >>> print(worded("Pass --no-header, or --time-format day-first --max-k 5, for '--x'."))
    Pass header=False, or time_format="day-first", max_k=5, for '--x'.
    """
    return message if _commands_running else _FLAG.sub(_keyword, message)


def _keyword(match: re.Match[str]) -> str:
    if match["flag"] is None:
        return match[0]
    name, value = match["flag"].replace("-", "_"), match["value"]
    if switch := _SWITCH.fullmatch(name):
        text = f"{switch[2]}={not switch[1]}{f' {value}' if value else ''}"
    elif value is None:
        text = _RENAMED.get(name, name)
    else:
        literal = re.fullmatch(rf"\d+(\.\d+)?|{_QUOTED}", value)
        text = f"{_RENAMED.get(name, name)}=" + (value if literal else f'"{value}"')
    return text if match["more"] is None else f"{text},"


class CliqueDBError(Exception):
    """The base of every error that a user can put right."""

    def __str__(self) -> str:
        return worded(super().__str__())


class ParameterError(CliqueDBError, ValueError):
    """An argument or option is not valid."""


class InputError(CliqueDBError, ValueError):
    """A file, table or graph cannot be read, or could be read in two ways."""


class LimitError(CliqueDBError):
    """A request passes a stated limit on size or work."""


class StoreError(CliqueDBError):
    """The database cannot be opened, read or written."""


class QueryError(CliqueDBError):
    """A SQL query is wrong, or would change the database."""


class UnknownNetworkError(CliqueDBError, LookupError):
    """No stored network has that name."""
