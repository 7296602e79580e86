"""Link table cells and names in text to many knowledge bases, kept in Neo4j."""

from .api.store import Store
from .common.errors import GraphError, InputError, KilolinkError, NotFoundError

__all__ = ["GraphError", "InputError", "KilolinkError", "NotFoundError", "Store"]
