"""What the names in a header say about their columns."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import islice, permutations

_MAX_COLUMNS = 60
"""How many columns are searched for the names of the ends."""


def _words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SOURCES = _words_of("source src from sender origin citing follower caller ego start")
_TARGETS = _words_of(
    "target tgt trg dst dest destination to receiver recipient cited followee callee alter end"
)
_PAIRS = ({"u", "v"}, {"i", "j"}, {"u", "i"}, {"head", "tail"})
_FILLER = _words_of("id ids n node nodes vertex name no nr")
_TIMES = _words_of("t ts time timestamp timestamps date datetime unixtime epoch when timestep")
_TIME_HINTS = _words_of(
    "year day week month step period round created sent start onset begin first at on utc "
    "seconds snapshot unix times dates"
)
_OTHERS = _words_of(
    "weight weights w value rating score count sign label type amount duration length "
    "index idx unnamed row edge zone"
)
_KINDS_OF_ITEM = _words_of("item movie product page song book")


class Role(Enum):
    """What a column is for, to judge by its name."""

    TIME = auto()
    MAYBE_TIME = auto()
    OTHER = auto()
    UNKNOWN = auto()


@lru_cache(maxsize=1024)
def words(name: str) -> tuple[str, ...]:
    """Split a name such as ``FromNodeId`` or ``user_1`` into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100])
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def role(name: str) -> Role:
    """Say whether a name marks a time, something that is neither time nor node, or nothing."""
    found = set(words(name))
    if found <= {"id"} or found & _OTHERS:
        return Role.OTHER
    if found <= _TIMES | {"stamp", "unix", "utc"} and found & _TIMES:
        return Role.TIME
    return Role.MAYBE_TIME if found & (_TIMES | _TIME_HINTS) else Role.UNKNOWN


def end_pairs(header: list[str], among: Iterable[int] | None = None) -> list[tuple[int, int]]:
    """Return the pairs of columns that are most plainly named as an edge's ends."""
    columns = islice(range(len(header)) if among is None else among, _MAX_COLUMNS)
    names = {at: _meaningful(header[at]) for at in columns if not header[at].isdigit()}
    # Alone, "start" and "end" are more often times.
    names = {at: name for at, name in names.items() if words(header[at]) != ("start",)}
    ranked: dict[int, list[tuple[int, int]]] = {}
    for (a, first), (b, second) in permutations(names.items(), 2):
        if (rank := _rank(first, second, a < b)) is not None:
            ranked.setdefault(rank, []).append((a, b))
    if not ranked:
        return []
    best = ranked[min(ranked)]
    # Ids and names of the same nodes are one choice, and ids are the surer.
    return [pair for pair in best if "id" in words(header[pair[0]])] or best


def _meaningful(name: str) -> tuple[str, ...]:
    """Drop filler, also where it is run together with a word, as in ``sourceid``."""
    split = (re.sub(r"(?<=..)(node|id|nodeid)$", "", word) for word in words(name))
    return tuple(word for word in split if word not in _FILLER)


def _rank(first: tuple[str, ...], second: tuple[str, ...], in_order: bool) -> int | None:
    """How plainly two names are a source and its target: the lower, the plainer."""
    ours, theirs = set(first) - set(second), set(second) - set(first)
    shared = set(first) & set(second)
    if len(ours) != 1 or len(theirs) != 1 or shared & (_TIMES | _TIME_HINTS | _OTHERS):
        return None
    (a,), (b,) = ours, theirs
    if a in _SOURCES and b in _TARGETS:
        return int(bool(shared))
    if in_order and not shared and {a, b} in _PAIRS:
        return 2
    return 3 if (a, b) in (("1", "2"), ("a", "b"), ("first", "second")) else None


def says_bipartite(source: str, target: str) -> bool:
    """Whether two names are those of users and of the things that they use."""
    return "user" in _meaningful(source) and not _KINDS_OF_ITEM.isdisjoint(_meaningful(target))
