"""Indexing a KB on one core while Neo4j writes it on another."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..common.errors import KilolinkError
from ..common.parallel import run_in_order
from ..cypher.content import Content
from ..cypher.model import KB
from ..engine.index.cache import IndexCache
from ..engine.index.changes import count_changed
from ..engine.index.index import Index
from ..engine.tables.index.table_index import PARTS, build_part
from ..engine.text.index.mention_index import MentionIndex
from .graph_source import StoreSnapshot

_LARGE = 100_000  # entities


def build_parts(kb: KB, folder: Path) -> None:
    """What the KB's likeliest first use needs: tables for a reference, and else text."""
    if kb.role == "reference":
        for part in PARTS:
            build_part(kb, folder, part)
    else:
        MentionIndex.of(Index(kb, folder))


def adopt(cache: IndexCache, kb: KB, folder: Path) -> None:
    """The KB's revision has exactly the content of this index, so it need not be read back from the graph."""
    with cache.locked(kb.name):
        if not cache.compiled(kb) and folder.exists():
            cache.point(kb, folder)


class IndexAhead:
    """If the disk or a worker fails here, the index is compiled from the graph as usual, which reports it."""

    def __init__(self, snapshot: StoreSnapshot) -> None:
        self._snapshot = snapshot
        self._cache = snapshot.home.cache
        self._index: Index | None = None
        self._earlier: Index | None = None
        self._thread: threading.Thread | None = None

    def start(self, kb: KB, content: Content) -> None:
        """A load calls this again if its import has come to nothing."""
        if self._thread:
            self._thread.join()
        if self._snapshot.is_stored(kb.name):
            self._snapshot.refresh()
            self._earlier = self._snapshot.index(kb.name)
        self._thread = threading.Thread(target=self._build, args=[kb, content], daemon=True)
        self._thread.start()

    def _build(self, kb: KB, content: Content) -> None:
        with suppress(OSError, KilolinkError):
            with self._cache.locked(kb.name):
                self._index = index = Index(kb, self._cache.write(kb.name, content))
            job = partial(build_parts, kb, index.folder)
            next(run_in_order([job], inline=len(index) < _LARGE))  # a thread would keep the writer waiting for the GIL

    def finish(self, kb: KB, *, as_dumped: bool) -> None:
        if self._thread:
            with self._snapshot.progress.task(f"Indexing {kb.name}"):
                self._thread.join()
        if self._index and as_dumped:
            adopt(self._cache, kb, self._index.folder)

    def changed(self, name: str) -> int:
        """How many of the KB's entities say something else than they did at `start`."""
        self._snapshot.refresh()
        return count_changed(self._earlier, self._snapshot.index(name)) if self._earlier else 0
