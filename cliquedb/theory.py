"""What theory predicts for the copying model, LPAM and G(n,p).

Equation numbers are those of Pi, Burghardt, Percus and Lerman, "Clique Densification in Networks"
(arXiv 2304.03479). A value past the range of a float is infinity.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cliquedb.models import MAX_EDGES, Copying, Parameter
from cliquedb.models.parameters import P

_NODES = Parameter("nodes", 1, 2**53, whole=True)
_LISTED_NODES = Parameter("nodes", 1, MAX_EDGES, whole=True)
"""For the results whose memory grows with the nodes."""
_K = Parameter("k", 1, 10_000, whole=True)


def expected_edges(nodes: int, p: float) -> float:
    """The mean edge count of the copying model, and of LPAM at any r: equation 2, solved.

    Examples
    --------
    >>> round(expected_edges(60, 0.5), 3)
    220.792
    """
    return Copying(p).expected_edges(_NODES.check(nodes))


def asymptotic_edges(nodes: int, p: float) -> float:
    """Equation 3: what `expected_edges` tends to, slowly when p is near 1/2.

    It is N / (1 - 2p) below p = 1/2, N ln N there, and N**2p / ((2p - 1) Γ(1 + 2p)) above.
    """
    nodes, p = int(_NODES.check(nodes)), float(P.check(p))
    if p < 0.5:
        return nodes / (1 - 2 * p)
    if p == 0.5:
        return nodes * math.log(nodes)
    return math.pow(nodes, 2 * p) / ((2 * p - 1) * math.gamma(1 + 2 * p))


def copying_cliques(nodes: int, p: float, max_k: int) -> dict[int, float]:
    """The exact mean number of k-cliques in the copying model, for k from 1 to `max_k`.

    The counts obey K_k(N + 1) = K_k(N) + ((k - 1) p**(k - 2) K_(k-1)(N) + k p**(k - 1) K_k(N)) / N.

    Examples
    --------
    >>> [round(count, 3) for count in copying_cliques(60, 0.5, max_k=5).values()]
    [60.0, 220.792, 297.892, 184.257, 56.126]
    """
    nodes, p, max_k = _LISTED_NODES.check(nodes), P.check(p), _K.check(max_k)
    sizes = np.arange(1.0, nodes)
    counts = {1: float(nodes)}
    # Each k is a linear recurrence in N, solved by a running product and a running sum. They are
    # kept as logarithms, since either can pass the range of a float.
    log_counts = np.log(np.arange(1.0, nodes + 1))
    with np.errstate(divide="ignore", over="ignore"):
        for k in range(2, max_k + 1):
            log_growth = np.log1p(k * p ** (k - 1) / sizes).cumsum()
            log_rate = np.log(k - 1) + ((k - 2) * np.log(p) if k > 2 else 0)
            log_gains = log_rate + log_counts[:-1] - np.log(sizes)
            log_counts[1:] = log_growth + np.logaddexp.accumulate(log_gains - log_growth)
            log_counts[0] = -np.inf
            counts[k] = float(np.exp(log_counts[-1]))
    return counts


def gnp_degree_distribution(nodes: int, p: float) -> NDArray[np.float64]:
    """The binomial probability of each degree in G(n,p), from 0 to nodes - 1."""
    from scipy.stats import binom

    nodes = _LISTED_NODES.check(nodes)
    return np.asarray(binom.pmf(np.arange(nodes), nodes - 1, P.check(p)))


def gnp_mean_degree(nodes: int, p: float) -> float:
    """The mean degree in G(n,p): p (n - 1)."""
    return float(P.check(p) * (_NODES.check(nodes) - 1))


def gnp_degree_spread(nodes: int, p: float) -> float:
    """The standard deviation of a degree in G(n,p): the root of p (1 - p) (n - 1)."""
    return math.sqrt(gnp_mean_degree(nodes, p) * (1 - p))


def gnp_clustering(nodes: int, p: float, *, all_nodes: bool = False) -> float:
    """The expected clustering of a node in G(n,p).

    It is p for a node of degree 2 or more. With `all_nodes`, the others count as 0, as they do in
    ``mean_clustering``.
    """
    from scipy.special import bdtrc

    nodes, p = int(_NODES.check(nodes)), float(P.check(p))
    if not all_nodes:
        return p
    return p * float(bdtrc(1, nodes - 1, p)) if nodes > 2 else 0.0


def gnp_distance(nodes: int, p: float) -> float:
    """The mean distance in G(n,p), to leading order: ln n / ln(mean degree).

    It is NaN up to a mean degree of 1, where there is no giant component.
    """
    degree = gnp_mean_degree(nodes, p)
    return math.log(nodes) / math.log(degree) if degree > 1 else math.nan


def gnp_giant_share(nodes: int, p: float) -> float:
    """The share S of the nodes in the giant component of a large G(n,p).

    It solves S = 1 - exp(-c S) for mean degree c, and is 0 up to c = 1.

    Examples
    --------
    >>> round(gnp_giant_share(100_001, 2e-5), 4)
    0.7968
    """
    from scipy.optimize import brentq

    degree = gnp_mean_degree(nodes, p)
    if degree <= 1:
        return 0.0
    # Dividing by S removes the root at 0.
    return float(brentq(lambda share: 1 + math.expm1(-degree * share) / share, 2.0**-200, 1))


def gnp_cliques(nodes: int, p: float, max_k: int) -> dict[int, float]:
    """The mean number of k-cliques in G(n,p), C(n, k) p**C(k, 2), for k from 1 to `max_k`.

    Examples
    --------
    >>> [round(count, 3) for count in gnp_cliques(10, 0.5, max_k=3).values()]
    [10.0, 22.5, 15.0]
    """
    nodes, p, max_k = _NODES.check(nodes), P.check(p), _K.check(max_k)
    k = np.arange(2, max_k + 1)
    with np.errstate(divide="ignore", over="ignore"):
        log_ratios = np.log(np.maximum(nodes - k + 1, 0) / k) + (k - 1) * np.log(p)
        counts = nodes * np.exp(log_ratios.cumsum())
    return dict(enumerate([float(nodes), *counts.tolist()], start=1))
