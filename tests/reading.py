"""Plain views of events, for the readers' tests."""

from fractions import Fraction


def pairs(events):
    return [tuple(pair) for pair in events.names[events.pairs].tolist()]


def times(events):
    """The exact times, or None in a static network."""
    if events.clock is None:
        return None
    return [Fraction(int(tick), 10**events.clock.decimals) for tick in events.ticks]


def rows(events):
    if events.clock is None:
        return pairs(events)
    return [(*pair, time) for pair, time in zip(pairs(events), times(events), strict=True)]


def listed(events):
    return dict(zip(events.names[events.listed_nodes], events.listed_ticks.tolist(), strict=True))


def first_contacts(events):
    """Each undirected pair's earliest tick."""
    first = {}
    for pair, tick in zip(map(frozenset, pairs(events)), events.ticks.tolist(), strict=True):
        if len(pair) == 2:
            first[pair] = min(tick, first.get(pair, tick))
    return first


def size(events):
    """Nodes, edges and triangles."""
    edges, around = first_contacts(events), {}
    for a, b in edges:
        around.setdefault(a, set()).add(b)
        around.setdefault(b, set()).add(a)
    return len(around), len(edges), sum(len(around[a] & around[b]) for a, b in edges) // 3
