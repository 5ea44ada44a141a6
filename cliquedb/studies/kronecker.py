"""Fits a Kronecker initiator to a stored network by maximum likelihood (KronFit)."""

from collections.abc import Iterable
from dataclasses import dataclass

from cliquedb import _core, progress
from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.models import Kronecker, ModelLike, family
from cliquedb.store import kronecker, networks
from cliquedb.store.connection import Store
from cliquedb.store.runs import recording
from cliquedb.studies.replicates import choose_seed

# Small graphs get more steps, up to this many visits to nodes and edges.
_VISITS = 30_000_000
_FEWEST_STEPS, _MOST_STEPS = 100, 1000


@dataclass(frozen=True)
class Initiator:
    """A row of the view `kronecker_fits`: the initiator is ``[[a, b], [c, d]]``."""

    network: str
    directed: bool
    a: float
    b: float
    c: float
    d: float
    levels: int
    size: int
    nodes: int
    edges: int
    expected_edges: float
    log_likelihood: float
    seed: int
    run_id: int

    @property
    def model(self) -> Kronecker:
        """The fitted model. Generate it with `size` nodes."""
        return Kronecker([[self.a, self.b], [self.c, self.d]], self.directed)

    @property
    def matrix_text(self) -> str:
        """The initiator, as papers write it."""
        return f"[{self.a:.3f} {self.b:.3f}; {self.c:.3f} {self.d:.3f}]"


def fit_kronecker(
    store: Store,
    name: str,
    *,
    directed: bool = False,
    seed: int | None = None,
    steps: int | None = None,
) -> Initiator:
    """Fit a 2 x 2 initiator to the whole of a network, and store it.

    Parameters
    ----------
    store, name
        Where the network is, and its name.
    directed : bool
        Whether to fit the arcs as the rows gave them. Otherwise the initiator is symmetric.
    seed : int, optional
        The result depends on nothing else. By default one is drawn, and recorded.
    steps : int, optional
        How often the labelling is sampled and the initiator improved. By default from 100 to
        1,000, and more for smaller networks.

    References
    ----------
    .. [1] Leskovec, Chakrabarti, Kleinberg, Faloutsos and Ghahramani, JMLR 11, 985 (2010).
    """
    if directed not in (False, True):
        raise ParameterError(f"directed must be true or false, got {directed!r}")
    directed, seed = bool(directed), choose_seed(seed)
    with store.reading() as connection:
        record = networks.get(connection, name)
        pairs = (kronecker.read_arcs if directed else networks.read_pairs)(connection, record)
    if not len(pairs):
        raise ParameterError(f"{name} has no edges to fit a Kronecker graph to")
    if steps is None:
        steps = min(max(_VISITS // (record.nodes + len(pairs)), _FEWEST_STEPS), _MOST_STEPS)
    steps = whole_number("steps", steps, 1)
    with progress.task("Fitting a Kronecker graph") as report:
        (a, b, c, d), levels, log_likelihood = _core.fit_initiator(
            record.nodes, pairs, directed, steps, seed, report
        )
    arcs = (a + b + c + d) ** levels - (a + d) ** levels
    parameters = {"directed": directed, "steps": steps}
    with recording(store, record, "kronecker", parameters, seed) as (connection, run):
        kronecker.save(
            connection,
            run,
            directed=directed,
            a=a,
            b=b,
            c=c,
            d=d,
            levels=levels,
            edges=len(pairs),
            expected_edges=arcs if directed else arcs / 2,
            log_likelihood=log_likelihood,
        )
        return Initiator(**kronecker.latest(connection, name, directed) or {})


def stored_fit(store: Store, name: str, *, directed: bool = False) -> Initiator | None:
    """Return a network's latest fit, with its `model` and `size`, if it has one."""
    with store.reading() as connection:
        networks.get(connection, name)
        row = kronecker.latest(connection, name, directed)
    return Initiator(**row) if row else None


def set_apart(models: Iterable[ModelLike]) -> tuple[list[ModelLike], bool]:
    """Return the models that are not Kronecker's, and whether that was among them."""
    listed = list(models)
    if any(isinstance(model, Kronecker) for model in listed):
        raise ParameterError("a fit finds the initiator itself. Give the model as 'kronecker'.")
    others = [model for model in listed if family(model) is not Kronecker]
    return others, len(others) < len(listed)
