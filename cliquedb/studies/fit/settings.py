"""The options of a fit, checked."""

from dataclasses import dataclass, replace
from typing import Any

from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.models import Parameter
from cliquedb.models.parameters import SEED
from cliquedb.studies.fit.problem import Problem

_STEPS_PER_NODE_OR_EDGE = 4000
_LEAST_DEFAULT_STEPS = 400_000_000


@dataclass(frozen=True)
class Settings:
    """How to search. `cliquedb.Network.fit` describes each field."""

    search: str = "adaptive"
    score: str = "kl"
    seed: int = 0
    step: float = 0.01
    replicates: int = 5
    effort: float = 1.0
    keep: int = 30
    fresh: int = 40
    max_steps: int = 0
    drop: bool = True

    @classmethod
    def checked(cls, **given: Any) -> "Settings":
        """Make settings from a user's arguments, where None stands for the default."""
        given = {name: value for name, value in given.items() if value is not None}
        for name, choices in {"search": ("adaptive", "grid"), "score": ("kl", "counts")}.items():
            if given.get(name, choices[0]) not in choices:
                raise ParameterError(f"{name} must be {' or '.join(choices)}, got {given[name]!r}")
        search = given.get("search", cls.search)
        for name in ("effort",) if search == "grid" else ("step", "replicates", "drop"):
            if given.get(name, getattr(cls, name)) != getattr(cls, name):
                other = "adaptive" if search == "grid" else "grid"
                raise ParameterError(f"{name} applies only to --search {other}")
        reals = {
            "seed": SEED,
            "step": Parameter("step", 1e-6),
            "effort": Parameter("effort", 0.1, 100),
        }
        wholes = {
            "replicates": (1, 100_000),
            "keep": (1, 10_000),
            "fresh": (5, 1000),
            "max_steps": (1, 2**62),
        }
        for name in given.keys() & reals:
            given[name] = reals[name].check(given[name])
        for name in given.keys() & wholes:
            given[name] = whole_number(name, given[name], *wholes[name])
        return cls(**given)

    def suited_to(self, problem: Problem) -> "Settings":
        """Fill in the default limit on steps, which grows with the network."""
        default = max(_STEPS_PER_NODE_OR_EDGE * problem.size, _LEAST_DEFAULT_STEPS)
        return replace(self, max_steps=self.max_steps or default)
