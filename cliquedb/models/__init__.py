"""Random network models: six that grow, four that are static, and your own.

>>> from cliquedb.models import Copying
>>> Copying(p=1).edges(nodes=3, seed=1).shape
(3, 2)
"""

from cliquedb.models.active_core import ActiveCore
from cliquedb.models.base import MAX_EDGES, Family, Model, Start
from cliquedb.models.custom import FunctionModel, bounds
from cliquedb.models.growth import LPAM, BarabasiAlbert, Copying, ForestFire, GrowthModel, LPAMLinks
from cliquedb.models.kronecker import Kronecker
from cliquedb.models.parameters import Parameter
from cliquedb.models.registry import MODELS, ModelLike, create, family
from cliquedb.models.static import GNM, GNP, WattsStrogatz

__all__ = [
    "GNM",
    "GNP",
    "LPAM",
    "MAX_EDGES",
    "MODELS",
    "ActiveCore",
    "BarabasiAlbert",
    "Copying",
    "Family",
    "ForestFire",
    "FunctionModel",
    "GrowthModel",
    "Kronecker",
    "LPAMLinks",
    "Model",
    "ModelLike",
    "Parameter",
    "Start",
    "WattsStrogatz",
    "bounds",
    "create",
    "family",
]
