"""What all parts of a store share."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..common.errors import InputError
from ..common.files import expanded
from ..common.progress import Progress
from ..cypher.settings import Server, default_home
from .kb_file import KBFile, KBs, each_kb, is_path

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..cypher.graph import Graph
    from ..engine.index.snapshot import Snapshot
    from ..engine.text.index.text_indexes import TextIndexes
    from .graph_source import StoreSnapshot


class StoreBase:
    takes_files = True  # Whether a file can stand for a KB. A server's store takes only names.

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        server: Server | None = None,
        progress: Progress | None = None,
    ) -> None:
        """`Store()` is the store of the commands: `KILOLINK_HOME`, on `KILOLINK_NEO4J_URI` if that is set.

        `Store(home)` is a store of its own, with a local Neo4j unless `server` names another.
        """
        self.home = expanded(default_home() if home is None else home).absolute()
        self.server = server or (Server.from_environment() if home is None else None)
        self.progress = progress or Progress()
        self._last_snapshot: Snapshot | None = None
        self._last_indexes: TextIndexes | None = None

    @cached_property
    def graph(self) -> Graph:
        from ..cypher.graph import Graph
        from ..cypher.local.home import keep_private

        keep_private(self.home)
        return Graph(self.home, self.server, self.progress)

    @cached_property
    def snapshot(self) -> StoreSnapshot:
        """The snapshot of the store's own commands, which they refresh. Linkers get another, which never changes."""
        from .graph_source import StoreSnapshot

        return StoreSnapshot(self.graph)

    def _refresh_snapshot(self) -> None:
        if "snapshot" in vars(self):
            self.snapshot.refresh()

    def _snapshot(self, only: Collection[str] | None = None) -> Snapshot:
        """The KBs as they are now. It keeps to these versions, whatever is loaded later."""
        from .graph_source import StoreSnapshot

        snapshot = StoreSnapshot(self.graph)
        if only is not None:
            return snapshot.restricted_to(only)
        if self._last_snapshot is None or self._last_snapshot.kbs != snapshot.kbs:
            self._last_snapshot = snapshot
        return self._last_snapshot

    def _named(self, kb: KBs | None, only: Collection[str] | None = None) -> tuple[Snapshot, list[str]]:
        """The names of the KBs that `kb` asks for, and a snapshot that has them. Files are read if they are new."""
        from ..engine.index.snapshot import Snapshot

        snapshot, given = self._snapshot(only), each_kb(kb)
        files = {at: file for at, one in enumerate(given) if (file := self._file_of(one, snapshot))}
        names = {at: snapshot.kb(str(one)).name for at, one in enumerate(given) if at not in files}
        if files:
            from .file_source import open_files

            opened = open_files(list(files.values()), self.home, [one.name for one in snapshot.sources], self.progress)
            # Files alone need nothing from the graph, not even what users have taught it.
            sources, home = (snapshot.sources, snapshot.home) if names else ({}, opened[0])
            names |= {at: source.kb.name for at, source in zip(files, opened, strict=True)}
            snapshot = Snapshot(sources | {one.kb: one for one in opened}, home, self.progress, names.values())
        return snapshot, list(dict.fromkeys(names[at] for at in sorted(names)))

    def _file_of(self, kb: KBs, snapshot: Snapshot) -> KBFile | None:
        if not self.takes_files or (isinstance(kb, str) and (kb in snapshot.kbs or not is_path(kb))):
            return None
        return kb if isinstance(kb, KBFile) else KBFile(kb)

    def kb_file(self, kb: KBs) -> KBFile | None:
        """The file or frame that `kb` stands for, or None for a name. A loaded KB's name wins over a path."""
        return self._file_of(kb, self._snapshot())

    def loaded_name(self, kb: KBs, purpose: str) -> str:
        """The name of a KB, for a purpose that needs the graph. For a file, the error says how to load it."""
        if file := self.kb_file(kb):
            step = f"make it a {file.role}" if file.role else "load it"
            raise InputError(f"{purpose} needs a loaded KB: {step} with {file.how_to_load(self._snapshot().kbs)}")
        return kb

    def _indexes(self, only: Collection[str] | None = None) -> TextIndexes:
        return self._text_indexes_of(self._snapshot(only))

    def _text_indexes_of(self, snapshot: Snapshot) -> TextIndexes:
        """Those of the whole store stay open from one call to the next."""
        from ..engine.text.index.text_indexes import TextIndexes

        if (last := self._last_indexes) and last.snapshot is snapshot:
            return last
        indexes = TextIndexes(snapshot)
        if snapshot is self._last_snapshot:
            self._last_indexes = indexes
        return indexes

    def _executor(
        self, cluster: str | None, files: Callable[[], Sequence[Path]] = tuple
    ) -> AbstractContextManager[Executor | None]:
        """The Dask cluster at this address, whose workers get these cache files. None stands for this machine."""
        if cluster is None:
            return nullcontext()
        from ..common.cluster import Cluster

        return Cluster(cluster, self.home, files())

    def close(self) -> None:
        """Close the connection. The local server stays up for other commands until it is idle."""
        self.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
