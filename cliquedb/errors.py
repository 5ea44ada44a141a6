"""The exceptions that cliquedb raises. Each message says what was found and what to do."""


class CliqueDBError(Exception):
    """The base of every error that a user can put right."""


class ParameterError(CliqueDBError, ValueError):
    """An argument or option is not valid."""


class InputError(CliqueDBError, ValueError):
    """A file, table or graph cannot be read, or could be read in two ways."""


class LimitError(CliqueDBError):
    """A request passes a stated limit on size or work."""


class StoreError(CliqueDBError):
    """The database cannot be opened, read or written."""


class QueryError(CliqueDBError):
    """A SQL query is wrong, or would change the database."""


class UnknownNetworkError(CliqueDBError, LookupError):
    """No stored network has that name."""
