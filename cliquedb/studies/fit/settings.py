"""The options of a fit, checked."""

from dataclasses import dataclass, fields, replace
from typing import Any

from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.models import Parameter
from cliquedb.models.parameters import SEED
from cliquedb.studies.fit import defaults
from cliquedb.studies.fit.problem import Problem

# The default steps of a realization in the search, and how many times that a fresh one may take.
_STEPS_PER_NODE_OR_EDGE = 125
_LEAST_STEPS = 12_500_000
_MARGIN = {"adaptive": 2, "grid": 32}


@dataclass(frozen=True)
class Settings:
    """How to search. `cliquedb.Network.fit` describes each field."""

    search: str = defaults.SEARCHES[0]
    score: str = defaults.SCORES[0]
    seed: int = defaults.SEED
    step: float = defaults.STEP
    replicates: int = defaults.REPLICATES
    effort: float = defaults.EFFORT
    keep: int = defaults.KEEP
    fresh: int = 0
    """0 leaves the number to `Realizations.confirm`."""
    max_steps: int = 0
    drop: bool = True

    @classmethod
    def checked(cls, **given: Any) -> Settings:
        """Make settings from a user's arguments, where None stands for the default."""
        if unknown := given.keys() - {field.name for field in fields(cls)}:
            raise TypeError(f"fit() got an unexpected keyword argument {min(unknown)!r}")
        given = {name: value for name, value in given.items() if value is not None}
        for name, choices in {"search": defaults.SEARCHES, "score": defaults.SCORES}.items():
            if given.get(name, choices[0]) not in choices:
                wanted = f"{', '.join(choices[:-1])} or {choices[-1]}"
                raise ParameterError(f"{name} must be {wanted}, got {given[name]!r}")
        search = given.get("search", cls.search)
        if search == "grid" and given.setdefault("score", defaults.GRID_SCORE) == "history":
            raise ParameterError("--search grid takes --score kl or --score counts")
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

    def suited_to(self, problem: Problem) -> Settings:
        """Fill in the default limit on steps, which grows with the network."""
        reach = max(_STEPS_PER_NODE_OR_EDGE * problem.size(len(problem.nodes)), _LEAST_STEPS)
        return replace(self, max_steps=self.max_steps or reach * _MARGIN[self.search])

    @property
    def search_steps(self) -> int:
        """The most that a realization may need, for the search to choose its point."""
        return max(self.max_steps // _MARGIN[self.search], 1)

    @property
    def is_history(self) -> bool:
        return self.score == "history"
