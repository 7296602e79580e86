"""The exceptions that Kilolink raises. Each message is one line that names the cause."""


class KilolinkError(Exception):
    """The root of all errors that a user can act on."""


class InputError(KilolinkError):
    """A file, option or query cannot be used."""


class NotFoundError(KilolinkError):
    """No KB or entity has the given name."""


class GraphError(KilolinkError):
    """Neo4j cannot be reached, or failed."""
