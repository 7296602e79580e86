"""The Neo4j server behind a store."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..common.errors import InputError
from ..common.files import expanded
from .base import StoreBase

if TYPE_CHECKING:
    from ..cypher.local.server import LocalServer, Status


class Database(StoreBase):
    """The local server starts and stops by itself. These methods are for backups, and for other tools that use it."""

    def start_database(self) -> Status:
        """Start the local server if it is stopped, and say how to connect to it."""
        local = self._local_server()
        self.graph.server()
        return local.status()

    def stop_database(self) -> bool:
        """Stop the local server, and say whether it was running."""
        local = self._local_server()
        self.close()
        return local.stop()

    def database_status(self) -> Status:
        """Whether the local server runs, its address, and where its files are. This starts nothing."""
        return self._local_server().status()

    def backup(self, file: str | os.PathLike[str]) -> None:
        """Write the whole local graph into one file. Commands that need the graph meanwhile wait."""
        from ..cypher.local.backup import back_up

        local = self._local_server()
        running = local.status().running
        back_up(local, expanded(file).absolute())
        if running:  # Other tools cannot start it, so it is ready again when this returns.
            local.ensure()

    def restore(self, file: str | os.PathLike[str]) -> None:
        """Replace the whole local graph with a backup. A damaged one is refused, and changes nothing."""
        from ..cypher.local.backup import restore

        restore(self._local_server(), expanded(file).absolute())
        self.snapshot.refresh()
        for name in self.snapshot.kbs:
            self.snapshot.index(name)

    def _local_server(self) -> LocalServer:
        from ..cypher.local.server import LocalServer

        if self.server:
            raise InputError(
                f"this store uses your own Neo4j at {self.server.uri}, which Kilolink never starts, stops or backs up"
            )
        return LocalServer(self.home, self.progress)
