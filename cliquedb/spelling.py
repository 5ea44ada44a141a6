"""Which names are one node, and which names are probably not nodes at all.

Each test looks first at all the names joined into one text, so that clean ones cost little.
"""

import re
import unicodedata
from collections import Counter
from decimal import Decimal

from cliquedb.editing import renamed
from cliquedb.events import Events

MISSING = frozenset(
    ["NA", "N/A", "n/a", "NaN", "nan", "NaT", "<NA>", "NULL", "null", "None", "\\N", "-", "?", "."]
)
"""What programs write for no value. Among names, these are names."""

SPREADSHEET_ERRORS = frozenset(["#N/A", "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#DIV/0!"])

OWN_COLUMNS = frozenset(["network", "event", "edge", "source", "target", "is_node"]).union(
    ["time", "time_exact", "timestamp", "time_unit", "end_time", "end_time_exact"]
)
_OWN_OF_NODES = ("name", "id", "arrival")

_WHOLE = re.compile(r"-?[0-9]{1,99}(\.0+)?|[0-9](\.[0-9]{1,30})?e\+[0-9]{2}")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]+))?([eE])\+([0-9]{2})")
_PRINTED_LIST = re.compile(r"""\0(\[(['"][^\0]*['"]|\d+(, ?\d+)+)\])\0""")
# What a word processor makes of quotes and hyphens, and blanks that take no room.
_PLAIN = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----", "\u200b\u2060\ufeff"
)
_ADDRESS = re.compile(r"<([^<>@\s]+@[^<>@\s]+)>$")
_NOT_PLAIN = re.compile(r">\0|[^\S \0]|  |\0 | \0|[\u200b-\u2060\ufeff]")
_AS_WRITTEN = "or pass --exact-names to take the names as they are written."


def respelled(names: list[str], strip_zeros: bool, ignore_case: bool) -> list[str]:
    """Give one spelling to the names that are one node.

    Examples
    --------
    >>> respelled(["Zoe\\u0308", "ZOË", "007", "1e+05"], strip_zeros=True, ignore_case=True)
    ['Zoë', 'Zoë', '7', '100000']
    """
    if not unicodedata.is_normalized("NFC", "\0".join(names)):
        names = [unicodedata.normalize("NFC", name) for name in names]
    if strip_zeros:
        names = list(map(plain_integer, names))
    if ignore_case:
        first: dict[str, str] = {}
        names = [first.setdefault(_folded(name), name) for name in names]
    return names


def with_one_spelling(events: Events, strip_zeros: bool, ignore_case: bool) -> Events:
    """Merge the nodes that `respelled` gives one name."""
    names = events.names.tolist()
    spelled = respelled(names, strip_zeros, ignore_case)
    return events if spelled is names else renamed(events, spelled)


def plain_integer(name: str) -> str:
    """Write ``007``, ``7.0`` and ``7e+00`` as ``7``, and leave other names as they are."""
    if not _WHOLE.fullmatch(name) or _is_rounded(name) or Decimal(name) != int(Decimal(name)):
        return name
    return str(int(Decimal(name)))


def attribute_name(name: str, of_nodes: bool = False) -> str:
    """Put an underscore after a name that the views, igraph or the exports use themselves."""
    return f"{name}_" if name.lower() in (_OWN_OF_NODES if of_nodes else OWN_COLUMNS) else name


def doubt(names: list[str], match_case: bool = False, of_groups: bool = False) -> str | None:
    """Say why the names may not be the nodes or groups that were meant, and what settles it."""
    text = "\0".join(["", *names, ""])
    return (
        _rounded(names, text)
        or _two_notations(names, text)
        or (None if of_groups else _nobody(names, text) or _lists(names, text))
        or (None if match_case else _near_twins(names, text))
    )


def _folded(name: str) -> str:
    if address := _ADDRESS.search(name):
        name = address[1]
    return " ".join(unicodedata.normalize("NFKC", name).translate(_PLAIN).split()).casefold()


def _is_rounded(name: str) -> bool:
    """Whether a number lacks its last digits. R writes only short, exact ones as ``1e+05``."""
    if not (match := _SCIENTIFIC.fullmatch(name)) or len(match[1] or "") >= int(match[3]):
        return False
    return match[2] == "E" or int(match[3]) >= 15 or len(name) > int(match[3])


def _rounded(names: list[str], text: str) -> str | None:
    found = next(filter(_is_rounded, names), None) if "+" in text else None
    # A spreadsheet keeps 15 digits, and writes zeros for the rest.
    if found is None and max(map(len, names), default=0) > 16:
        long = [name for name in names if len(name) > 16 and name.isdecimal()]
        cut = [name for name in long if not name[15:].strip("0") and name[12:15] != "000"]
        found = cut[0] if cut and not any(name[15:].strip("0") for name in long) else None
    return found and (
        f"the name {found!r} looks like an id that a spreadsheet has rounded, so different ones "
        f"may have merged. Save the ids again as text, {_AS_WRITTEN}"
    )


def _two_notations(names: list[str], text: str) -> str | None:
    if not ("+" in text or ".0" in text) or not all(map(_WHOLE.fullmatch, names)):
        return None
    odd = [name for name in names if "." in name or "e" in name]
    if not 0 < len(odd) < len(names):
        return None
    return (
        f"some names are plain integers and others are written like {odd[0]!r}, so one may be "
        f"spelled in two ways. Pass --strip-zeros to read all as integers, {_AS_WRITTEN}"
    )


def _nobody(names: list[str], text: str) -> str | None:
    if "-" not in text or not 0 < 2 * text.count("\0-") <= min(len(names) - 3, 6):
        return None
    if not all(map(_WHOLE.fullmatch, names)):
        return None
    return (
        f"the nodes are numbered, and {min(names)} may stand for nobody. Pass "
        f'--where "source >= 0 and target >= 0" to leave such rows out, {_AS_WRITTEN}'
    )


def _lists(names: list[str], text: str) -> str | None:
    if "]\0" in text and (printed := _PRINTED_LIST.search(text)):
        return _a_list(printed[1], ",")
    for mark in (mark for mark in ";|, " if mark in text):
        if mark == " " and not re.search(r"\d \d+\0|@\S+ \S+@", text):
            continue
        lists = [[i.strip(" []{}'\"") for i in name.split(mark)] for name in names if mark in name]
        alone, met = set(names), Counter(item for items in lists for item in set(items))
        for items in lists:
            known = [i in alone or (mark in ";|" and met[i] > 1) for i in items if i]
            # Commas and blanks are common within names, so they need more evidence.
            recur = any(known) if mark in ";|" else all(known) or _numbers(items, alone)
            if len(known) > 1 and (recur or sum("@" in item for item in items) > 1):
                return _a_list(mark.join(items), mark)
    return None


def _a_list(name: str, mark: str) -> str:
    return (
        f"the node {name[:80]!r} looks like a list of nodes. Pass --split {mark!r} to link the "
        f"source to each, {_AS_WRITTEN}"
    )


def _numbers(items: list[str], nodes: set[str]) -> bool:
    return all(map(str.isdecimal, items)) and not nodes.isdisjoint(items)


def _is_plain(text: str) -> bool:
    return not _NOT_PLAIN.search(text) and unicodedata.is_normalized("NFKC", text)


def _near_twins(names: list[str], text: str) -> str | None:
    plain = text.isascii() and not any(blank in text for blank in " \t\r\n<")
    if text == text.casefold() and (plain or _is_plain(text)):
        return None
    keys = text.casefold().split("\0")[1:-1] if plain else list(map(_folded, names))
    if len(set(keys)) == len(keys):
        return None
    first: dict[str, str] = {}
    for key, name in zip(keys, names, strict=False):
        if (twin := first.setdefault(key, name)) != name:
            return (
                f"the names {twin[:80]!r} and {name[:80]!r} differ only in how they are written. "
                "Pass --ignore-case if such names are the same, or --match-case if they are not."
            )
    return None
