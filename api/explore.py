"""Querying and exploring the graph."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..common.errors import InputError
from ..cypher.model import pick_kb
from ..cypher.schema import await_entity_indexes
from .database import Database
from .saving import Saving

if TYPE_CHECKING:
    from ..cypher.explore.named import NamedQuery
    from ..cypher.explore.neighbourhood import Neighbourhood
    from ..cypher.explore.results import QueryResult, RowStream
    from ..cypher.explore.search import FoundEntity
    from ..engine.index.index import Entity


class Exploring(Database, Saving):
    """Querying and exploring the graph. Where a method takes `only`, it acts as if no other KBs were loaded."""

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        timeout: float | None = None,
    ) -> QueryResult:
        """Run one statement. Only with `write` can it change the graph, and linking then reflects that."""
        from ..cypher.explore import user_queries
        from ..cypher.explore.results import QueryResult

        if not write:
            with self.stream_cypher(query, parameters, timeout=timeout) as rows:
                return QueryResult.of(rows)
        try:
            return user_queries.write(self.graph, query, parameters or {}, timeout)
        finally:
            self._refresh_snapshot()

    @contextmanager
    def stream_cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        confined: bool = False,
    ) -> Iterator[RowStream]:
        """The rows of a read-only statement as they arrive. All are of one version of the KBs.

        A load or another change waits a few seconds for the block to end. After that, reading on raises GraphError.

        `confined` is for strangers' queries: it also refuses files, URLs, administration, unlisted procedures and
        rows of over 8 MB.
        """
        from ..cypher.explore import confinement, user_queries
        from ..cypher.explore.limits import Limits

        if confined:
            stream = confinement.read(self.graph, query, parameters or {}, timeout)
        else:
            stream = user_queries.read(self.graph, query, parameters or {}, Limits(timeout))
        with stream as rows:
            yield rows

    @staticmethod
    def queries() -> list[NamedQuery]:
        """The named queries that `query` runs."""
        from ..cypher.explore.named import named_queries

        return list(named_queries().values())

    def query(self, name: str, *arguments: str | Entity | FoundEntity, limit: int | None = None) -> QueryResult:
        """Run a named query, as in `store.query("counterparts", "holmes:London")`."""
        from ..cypher.explore.named import named_query

        query = named_query(name)
        if len(arguments) != len(query.arguments):
            raise InputError(f"the query is written `{query.usage}` (put a name of several words in quotes)")
        if limit is not None and (query.limit is None or limit < 1):
            raise InputError(f"{query.name} takes no limit" if query.limit is None else "the limit must be at least 1")
        await_entity_indexes(self.graph)
        parameters: dict[str, Any] = {"limit": limit or query.limit}
        for (kind, names), given in zip(query.arguments, arguments, strict=True):
            if kind == "ENTITY":
                values = self._find_entity(given, self._kb_names(())).key
            else:
                values = self._kb_names([str(given)]) if kind == "KB" else [str(given)]
            parameters.update(zip(names, values, strict=True))
        return self.cypher(query.text, parameters)

    def search(
        self, text: str, *, kbs: Collection[str] = (), limit: int = 10, only: Collection[str] | None = None
    ) -> list[FoundEntity]:
        """Entities by name, best first. The name may be unfinished or misspelt."""
        from ..cypher.explore.search import search

        names = self._kb_names(kbs, only)
        await_entity_indexes(self.graph)
        return search(self.graph, text, names, limit)

    def find_entity(
        self, name: str | Entity | FoundEntity, *, prefer: Collection[str] = (), only: Collection[str] | None = None
    ) -> FoundEntity:
        """The entity that a title, `KB:title`, id or URI stands for. A NotFoundError suggests others."""
        await_entity_indexes(self.graph)
        return self._find_entity(name, self._kb_names((), only), prefer)

    def _find_entity(
        self, name: str | Entity | FoundEntity, kbs: Collection[str], prefer: Collection[str] = ()
    ) -> FoundEntity:
        from ..cypher.explore.search import find_entity

        name = name if isinstance(name, str) else f"{name.kb}:{name.id}"
        return find_entity(self.graph, name, kbs, prefer)

    def neighbours(
        self,
        entity: str | Entity | FoundEntity,
        *,
        depth: int = 1,
        kbs: Collection[str] = (),
        relationships: Collection[str] = (),
        limit: int = 50,
        only: Collection[str] | None = None,
    ) -> Neighbourhood:
        """Up to `limit` entities around one, within the given KBs and over the given relationships.

        The result says what it left out, and converts with `to_igraph` and `to_py2neo`.
        """
        from ..cypher.explore.neighbourhood import neighbourhood

        names = self._kb_names(kbs, only)
        centre = self.find_entity(entity, prefer=names, only=only)
        types = [relationships] if isinstance(relationships, str) else relationships
        return neighbourhood(self.graph, centre, depth=depth, kbs=names, relationships=types, limit=limit)

    def _kb_names(self, named: Collection[str], only: Collection[str] | None = None) -> list[str]:
        """The KBs that are named, or else all."""
        kbs = {name: kb for name, kb in self.graph.catalog.read().items() if only is None or name in only}
        named = [named] if isinstance(named, str) else named
        return [pick_kb(kbs, name).name for name in named] or list(kbs)
