from cliquedb._stubs.cliques import *  # noqa: F403
from cliquedb._stubs.fitting import *  # noqa: F403
from cliquedb._stubs.jobs import *  # noqa: F403
from cliquedb._stubs.kronfit import *  # noqa: F403
from cliquedb._stubs.measures import *  # noqa: F403
from cliquedb._stubs.members import *  # noqa: F403
from cliquedb._stubs.models import *  # noqa: F403
from cliquedb._stubs.readers import *  # noqa: F403
from cliquedb._stubs.rewiring import *  # noqa: F403

__version__: str
