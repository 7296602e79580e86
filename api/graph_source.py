"""A store's graph as the source of its KBs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common.paged import writable
from ..cypher.graph import Graph
from ..cypher.model import KB
from ..cypher.user_data.corrections import Correction, read_corrections
from ..engine.index.cache import IndexCache
from ..engine.index.snapshot import Snapshot
from ..engine.index.source import KBSource

if TYPE_CHECKING:
    import polars as pl


class GraphSource(KBSource):
    """Each method starts the server if need be, and imports the driver only then."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(IndexCache(graph.home))
        self._graph = graph

    def compile(self, kb: KB) -> Path:
        from ..cypher.export import export

        # The graph comes before the file lock, since a writer that holds the graph may want that lock too.
        with self._graph.reading() as transaction, self.cache.locked(kb.name):
            if folder := self.cache.compiled(kb):
                return folder
            with self._graph.progress.task(f"Indexing {kb.name}"):
                current, content = export(transaction, kb.name, self.cache.folder)
                folder = self.cache.write(kb.name, content)
            self.cache.point(current, folder)
        return folder

    def cross_links(self, kb: KB) -> "pl.DataFrame":
        from ..common.spill import Spill
        from ..cypher.bulk import within
        from ..cypher.write.cross_links import read_cross_links

        with self._graph.reading() as transaction:
            return Spill(writable(self.cache.folder)).keep(read_cross_links(within(transaction), kb.name))

    def corrections(self, kb: KB) -> list[Correction]:
        return read_corrections(self._graph, kb.name)

    def taught(self) -> dict[str, dict[str, Any]]:
        from ..cypher.user_data.labels import read_taught

        return read_taught(self._graph)


class StoreSnapshot(Snapshot):
    """A store's KBs as they were when it was made, or last refreshed."""

    def __init__(self, graph: Graph) -> None:
        self._catalog = graph.catalog
        source = GraphSource(graph)
        super().__init__(dict.fromkeys(self._catalog.read().values(), source), source, graph.progress)

    def refresh(self) -> None:
        """Take up what has changed in the store. This is quick for a local store, whose catalog is a file."""
        self._hold(dict.fromkeys(self._catalog.read().values(), self.home))

    def is_stored(self, name: str) -> bool:
        """Whether the store has this KB now. Unlike `refresh`, it does not take longer with more KBs."""
        return self._catalog.get(name) is not None
