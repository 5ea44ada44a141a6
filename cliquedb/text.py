"""Keeps users' text from acting as anything else where it is shown, and long numbers whole."""

import re
from decimal import Decimal

FORMULA = r"^'*[=+\-@\t\r]"
"""Text that a spreadsheet would evaluate, or that looks like such text already guarded."""

NUMBER = r"[+\-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+\-]?[0-9]+)?"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would evaluate. The reader removes it.

    Examples
    --------
    >>> guard_formula("=1+1"), guard_formula("-1.5")
    ("'=1+1", '-1.5')
    """
    return f"'{text}" if re.match(FORMULA, text) and not re.fullmatch(NUMBER, text) else text


def sql_literal(text: str) -> str:
    """Quote text for the SQL statements that take no parameters.

    Examples
    --------
    >>> print(sql_literal("it's"))
    'it''s'
    """
    return "'" + text.replace("'", "''") + "'"


def sql_name(text: str) -> str:
    """Quote text as the name of a column."""
    return '"' + text.replace('"', '""') + '"'


def printable(text: str) -> str:
    r"""Spell out the characters that a terminal would obey.

    Examples
    --------
    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def integer_text(value: int) -> str:
    """Write an integer of any length, which `str` refuses past 4300 digits."""
    return str(Decimal(int(value)))


def parse_integer(text: str) -> int:
    """Read an integer of any length, which `int` refuses past 4300 digits."""
    return int(text) if len(text) < 600 else int(Decimal(text))
