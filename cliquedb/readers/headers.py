"""What the names in a header say about their columns."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

MAX_COLUMNS = 60
"""How many columns are searched for the nodes and the time."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SOURCES = _set("source src sender send origin citing follower caller ego")
_TARGETS = _set(
    "target tgt trg dst dest destination receiver receive recipient recipients cited followee "
    "followed callee alter"
)
_PAIRS = _set(
    "from/to start/end 1/2 a/b u/v v/w i/j u/i x/y first/second head/tail left/right who/whom "
    "user/friend parent/child winner/loser buyer/seller rater/ratee von/nach"
)
_FILLER = _set("id ids n node nodes vertex name no nr")
_NODES = _set("user person author actor member agent account address email paper gene protein")
_GROUPS = _set("paper article publication doi title movie film meeting event group team thread")
_ITEMS = _set("item movie product page song book")
_TIMES = _set("t ts time timestamp timestamps date datetime unixtime epoch when timestep timeset")
_TIME_HINTS = _set(
    "year day week month step period round created sent at on utc seconds snapshot unix times dates"
)
_STARTS = _set("start begin onset first since from")
_ENDS = _set("end stop finish terminus last until to")
_WEIGHTS = _set("weight weights w value rating score count sign sentiment strength amount")
_CHANGES = _set("action op operation change")
_OTHERS = _set("label type layer duration length index idx unnamed row edge zone unit")
_GENERIC = re.compile(r"(v|x|f|c|col|column|field|var)?[ _]?\d+", re.IGNORECASE)


@lru_cache(maxsize=1024)
def words(name: str) -> tuple[str, ...]:
    """Split a name such as ``FromNodeId`` or ``user_1`` into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100])
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def role(name: str) -> str:
    """Say what a name marks its column as.

    That is ``time``, ``start``, ``end``, ``period`` (a weaker word for a time), ``weight``,
    ``change``, ``group``, ``other`` (neither time nor node), ``unnamed`` or ``unknown``.
    """
    found = set(words(name))
    if _GENERIC.fullmatch(name):
        return "unnamed"
    if found & _WEIGHTS:
        return "weight"
    if found <= {"id"} or found & _OTHERS:
        return "other"
    if found <= _TIMES | {"stamp", "unix", "utc"} and found & _TIMES:
        return "time"
    if found - _STARTS - _ENDS <= _TIMES | _TIME_HINTS | {"seen", "valid", "stamp", "ms", "s"}:
        return "start" if found & _STARTS else "end" if found & _ENDS else "period"
    kinds = {"period": _TIMES | _TIME_HINTS, "change": _CHANGES, "group": _GROUPS}
    return next((kind for kind, known in kinds.items() if found & known), "unknown")


def end_pairs(header: list[str], among: Iterable[int] | None = None) -> list[tuple[int, int]]:
    """Return the pairs of columns that are most plainly named as an edge's ends."""
    columns = list(range(len(header)) if among is None else among)[:MAX_COLUMNS]
    names = {at: _meaningful(header[at]) for at in columns if re.search(r"[^\W\d]", header[at])}
    ranked: dict[int, list[tuple[int, int]]] = {}
    for a, b in permutations(names, 2):
        if words(header[a]) == ("start",) or _rank(names[a], names[b], False) is None:
            continue
        shared = names[a] & names[b]
        # A third of the series, as in author1, author2, author3, shows that it is no pair.
        series = any(shared | {third} in names.values() for third in "03c")
        series |= names[b] == {"w"} and {"u"} in names.values()
        if (rank := _rank(names[a], names[b], series)) is not None:
            ranked.setdefault(rank, []).append((a, b))
    best = ranked[min(ranked)] if ranked else []
    # Ids and names of the same nodes are one choice, and ids are the surer.
    same = len({(names[a], names[b]) for a, b in best}) == 1
    return [pair for pair in best if same and "id" in words(header[pair[0]])] or best


def plainly_names_ends(names: list[str]) -> bool:
    """Whether a row names a source and a target in long words, or beside a time: not by chance."""
    ends = ["".join(names[at] for at in pair) for pair in end_pairs(names)]
    timed = len(names) > 2 and not {"time", "period"}.isdisjoint(map(role, names))
    return any(timed or (len(text) > 5 and not re.search(r"\d", text)) for text in ends)


def _meaningful(name: str) -> frozenset[str]:
    """Drop filler, also where it is run together with a word, as in ``sourceid``."""
    split = (re.sub(r"(?<=..)(node|id|nodeid)$", "", word) for word in words(name))
    return frozenset(split) - _FILLER


def _rank(first: frozenset[str], second: frozenset[str], series: bool) -> int | None:
    """How plainly two names are a source and its target: the lower, the plainer."""
    ours, theirs, shared = first - second, second - first, first & second
    if len(ours) != 1 or len(theirs) != 1 or shared & (_TIMES | _TIME_HINTS | _WEIGHTS | _OTHERS):
        return None
    (a,), (b,) = ours, theirs
    plain = a in _SOURCES and b in _TARGETS
    mixed = a in _SOURCES | {"from"} and b in _TARGETS | {"to"}
    if not (mixed or (f"{a}/{b}" in _PAIRS and not series)):
        return None
    # With another word, as in from_city and to_city, they may only describe the ends.
    return 2 if shared - _NODES else 0 if plain and not shared else 1


def stem(name: str) -> frozenset[str]:
    """Return what ``author1``, ``author_2`` and ``Author ID`` have in common."""
    return frozenset(word for word in _meaningful(name) if not word.isdigit())


def says_bipartite(source: str, target: str) -> bool:
    """Whether two names are those of users and of the things that they use."""
    return "user" in _meaningful(source) and not _ITEMS.isdisjoint(_meaningful(target))
