"""The connection to a store's Neo4j, and running statements over it."""

from __future__ import annotations

import gc
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..common.errors import GraphError
from ..common.progress import Progress
from .settings import Server
from .statement import statement

if TYPE_CHECKING:
    import neo4j

    from .local.server import LocalServer

_POLL_SECONDS = 0.1


class ActiveTransaction(NamedTuple):
    id: str
    role: str
    stopped: bool  # it was told to end, and has not yet
    progress: list[Any]  # differs between two looks if it has read anything


class Sessions(ABC):
    """Safe to share between threads. The server is started and connected to when a statement first needs it."""

    def __init__(self, home: Path, server: Server | None = None, progress: Progress | None = None) -> None:
        self.home = home
        self.own_server = server  # None for the local one
        self.progress = progress or Progress()
        self._connection: tuple[Server, neo4j.Driver] | None = None
        self._address: Server | None = None  # of the connection, before its database was looked up
        self._connecting = threading.RLock()
        self._thread = threading.local()  # its `lock` is the writer's transaction, in the thread that writes

    @abstractmethod
    def _prepare(self) -> None:
        """Make the graph fit for use. It is called on each new connection, and before each write."""

    def server(self) -> Server:
        """Where the running server is, and which of its databases is used."""
        return self._connect()[0]

    def close(self) -> None:
        with self._connecting:
            if self._connection:
                self._connection[1].close()
            self._connection = None

    def _connect(self) -> tuple[Server, neo4j.Driver]:
        with self._connecting:
            server = self.own_server or self._local_server.ensure()
            if self._connection is None or self._address != server:
                from .connection import connect

                self.close()
                driver = connect(server)
                self._address, self._connection = server, (server, driver)
                try:
                    if server.database is None:
                        self._connection = (replace(server, database=self.run("store/database")[0]["name"]), driver)
                    self._prepare()
                except BaseException:
                    self.close()
                    raise
            return self._connection

    def start_ahead(self) -> None:
        """Let a local server start while the caller does other work."""
        if self.own_server is None:
            self._local_server.begin()

    @cached_property
    def _local_server(self) -> LocalServer:
        from .local.server import LocalServer

        return LocalServer(self.home, self.progress)

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[neo4j.Session]:
        """A session whose errors become GraphError. The server itself refuses writes unless `write` is set."""
        from .connection import plain_errors

        server, driver = self._connect()
        mode = "WRITE" if write else "READ"
        # With the bookmarks of all earlier sessions, a member of a cluster catches up before it answers.
        bookmarks = driver.execute_query_bookmark_manager
        try:
            with (
                plain_errors(server),
                driver.session(
                    database=server.database, default_access_mode=mode, bookmark_manager=bookmarks
                ) as session,
            ):
                yield session
        except GraphError as error:
            if "Bookmark" in (getattr(error.__cause__, "code", None) or ""):
                self.close()  # a database that was restored from a backup never reaches them
            raise

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement by its name without waiting for anyone. Outside `atomically` it is its own transaction."""
        import neo4j

        with self.session(write=True) as session:
            if transaction := getattr(self._thread, "transaction", None):
                return list(transaction.run(statement(name), parameters))
            self._confirm_lock()
            query = neo4j.Query(statement(name), metadata={"kilolink": "statement"}, timeout=0)  # pyright: ignore[reportArgumentType]
            return list(session.run(query, parameters))

    @contextmanager
    def atomically(self) -> Iterator[None]:
        """All that this thread passes to `run` in the block is one transaction."""
        # The driver holds a transaction's parameters in reference cycles to its end, past the collections of `answers`.
        gc.collect(1)
        with self.session(write=True) as session, session.begin_transaction({"kilolink": "statement"}, 0) as opened:
            self._confirm_lock()  # If the lock is lost later, the next writer waits for this transaction.
            self._thread.transaction = opened
            try:
                yield
            finally:
                self._thread.transaction = None

    def _confirm_lock(self) -> None:
        """A server that has restarted has forgotten the writer's lock, and then this fails."""
        if self.is_writing:
            self._thread.lock.run(statement("store/ping")).consume()

    @property
    def is_writing(self) -> bool:
        """Whether this thread is the writer."""
        return getattr(self._thread, "lock", None) is not None

    def active(self, *roles: str) -> list[ActiveTransaction]:
        """The running transactions of Kilolink's readers, writers, single statements or users' queries."""
        found = self.run("store/active", roles=list(roles), database=self.server().database)
        return [ActiveTransaction(*record) for record in found]

    def _active(self, role: str) -> list[str]:
        return [transaction.id for transaction in self.active(role)]

    def waiting(self, reason: str, timeout: float | None = None) -> Iterator[None]:
        """Each step sleeps a moment. A wait that lasts is explained to the user."""
        start, told = time.monotonic(), False
        while True:
            waited = time.monotonic() - start
            if timeout is not None and waited > timeout:
                raise GraphError(f"{reason} took over {timeout:.3g} s: try again")
            if waited > 2 and not told:
                self.progress.note(reason)
                told = True
            time.sleep(_POLL_SECONDS)
            yield
