"""The Neo4j server behind a store."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..common.errors import InputError
from .base import StoreBase

if TYPE_CHECKING:
    from ..cypher.local.server import LocalServer, Status


class Database(StoreBase):
    """The local server starts and stops by itself. These methods are for when other tools use it too."""

    def start_database(self) -> Status:
        local = self._local_server()
        self.graph.server()
        return local.status()

    def stop_database(self) -> bool:
        """Stop the local server, and say whether it was running."""
        local = self._local_server()
        self.close()
        return local.stop()

    def database_status(self) -> Status:
        return self._local_server().status()

    def _local_server(self) -> LocalServer:
        from ..cypher.local.server import LocalServer

        if self.server:
            raise InputError(
                f"this store uses your own Neo4j at {self.server.uri}, which Kilolink never starts or stops"
            )
        return LocalServer(self.home, self.progress)
