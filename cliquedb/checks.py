"""Checks of arguments that many functions share."""

import operator
from collections.abc import Iterable
from typing import Any

from cliquedb.errors import ParameterError

MAX_THREADS = 1024


def whole_number(name: str, value: Any, least: int, most: int = 2**31 - 1) -> int:
    """Return `value` as an integer, or refuse it by `name`. ``3.0`` is 3, but ``True`` is not 1."""
    try:
        integral = isinstance(value, float) and value.is_integer()
        number = int(value) if integral else operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise ParameterError(f"{name} must be a whole number, got {value!r}")
    if number < least:
        raise ParameterError(f"{name} must be at least {least:,}, got {number:,}")
    if number > most:
        raise ParameterError(f"{name} must be at most {most:,}, got {number:,}")
    return number


def listed(given: object) -> list[Any]:
    """Return one item or several as a list. Text may hold several, between commas.

    Examples
    --------
    >>> listed("a, b,"), listed(["a,b", 3]), listed(3)
    (['a', 'b'], ['a', 'b', 3], [3])
    """
    if isinstance(given, str):
        return [word for word in map(str.strip, given.split(",")) if word]
    if isinstance(given, Iterable):
        return [
            each for item in given for each in (listed(item) if isinstance(item, str) else [item])
        ]
    return [given]


def thread_count(threads: object) -> int | None:
    """Check a number of threads, where None stands for all cores."""
    return None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
