"""Access to a store's graph, and the rules by which readers and writers take turns.

One writer works at a time (`writing`): it holds a lock in Neo4j, which ends with its connection. What it stages is
invisible. It changes what readers see only inside `changing`, which waits for running readers (`reading`) and keeps
new ones out. Each side announces itself before it looks for the other, so both never go ahead.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common.errors import GraphError
from ..common.progress import Progress
from .catalog import Catalog
from .settings import Server
from .statement import statement

if TYPE_CHECKING:
    import neo4j

_POLL_SECONDS = 0.1


class Graph:
    """Safe to share between threads. The server is started and connected to when a statement first needs it."""

    def __init__(self, home: Path, server: Server | None = None, progress: Progress | None = None) -> None:
        self.home = home
        self.own_server = server  # None for the local one
        self.progress = progress or Progress()
        self.catalog = Catalog(self)
        self._connection: tuple[Server, neo4j.Driver] | None = None
        self._connecting = threading.RLock()
        self._thread = threading.local()

    def server(self) -> Server:
        """Where the running server is."""
        return self._connect()[0]

    def close(self) -> None:
        with self._connecting:
            if self._connection:
                self._connection[1].close()
            self._connection = None

    def _connect(self) -> tuple[Server, neo4j.Driver]:
        with self._connecting:
            server = self.own_server or self._local_server()
            if self._connection is None or self._connection[0] != server:
                from .connection import connect
                from .schema import prepare

                self.close()
                self._connection = (server, connect(server))
                try:
                    prepare(self)
                except BaseException:
                    self.close()
                    raise
            return self._connection

    def _local_server(self) -> Server:
        from .local.server import LocalServer

        if not hasattr(self, "_local"):
            self._local = LocalServer(self.home, self.progress)
        return self._local.ensure()

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[neo4j.Session]:
        """A session whose errors become GraphError. The server itself refuses writes unless `write` is set."""
        from .connection import plain_errors

        server, driver = self._connect()
        mode = "WRITE" if write else "READ"
        with plain_errors(server), driver.session(database=server.database, default_access_mode=mode) as session:
            yield session

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement by its name in a transaction of its own, without waiting for anyone."""
        import neo4j

        with self.session(write=True) as session:
            if self.is_writing:  # a server that has restarted has forgotten the lock, and then this fails
                self._thread.lock.run(statement("store/ping")).consume()
            query = neo4j.Query(statement(name), metadata={"kilolink": "statement"}, timeout=0)  # pyright: ignore[reportArgumentType]
            return list(session.run(query, parameters))

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement by its name, on whole versions of all KBs."""
        with self.reading() as transaction:
            return list(transaction.run(statement(name), parameters))  # pyright: ignore[reportArgumentType]

    @contextmanager
    def reading(self, *, timeout: float | None = None) -> Iterator[neo4j.Transaction]:
        """A read-only transaction, during which no KB changes through Kilolink.

        `timeout` limits, in seconds, both the transaction and the wait for a writer.
        """
        waiting = self.waiting("Waiting for another command to finish changing the graph", timeout)
        while True:
            with self.session() as session, session.begin_transaction({"kilolink": "reader"}, timeout) as transaction:
                state = transaction.run(statement("store/state")).single(strict=True)  # pyright: ignore[reportArgumentType]
                if self.is_writing or not (state["changing"] or (state["staging"] and not self._active("writer"))):
                    yield transaction
                    return
            if not self.recover():
                next(waiting)

    @property
    def is_writing(self) -> bool:
        """Whether this thread is the writer."""
        return getattr(self._thread, "lock", None) is not None

    def recover(self) -> bool:
        """Finish or undo an interrupted write. False if its writer is still at work."""
        if self._active("writer"):
            return False
        with self.writing():
            return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer, and first clean up after any that was interrupted. It can be nested."""
        if self.is_writing:
            yield
            return
        from .schema import prepare
        from .versions import finish_interrupted

        prepare(self)
        if self._active("writer"):
            self.progress.note("Waiting for another command that is writing to the graph")
        with self.session(write=True) as session:
            self._thread.lock = lock = session.begin_transaction({"kilolink": "writer"}, 0)
            try:
                lock.run(statement("store/lock")).consume()  # pyright: ignore[reportArgumentType]
                earlier = set(self._active("statement"))  # the last one of a killed writer may still be running
                waiting = self.waiting("Waiting for the last statement of an interrupted command")
                while earlier.intersection(self._active("statement")):
                    next(waiting)
                finish_interrupted(self)
                yield
            finally:
                self._thread.lock = None
                with suppress(Exception):  # with its connection gone, so is the lock
                    lock.close()

    @contextmanager
    def changing(self, *, content: list[str] | None = None, attached: list[str] | None = None) -> Iterator[None]:
        """Change what readers see.

        `content` names the KBs whose indexes may then be out of date, and `attached` those whose outgoing links to
        other KBs, or whose corrections, labels or clicks, may be.
        """
        with self.writing():
            self.run("store/set", state={"changing": True})
            waiting = self.waiting("Waiting for a running query to finish")
            while self._active("reader"):
                next(waiting)
            self.catalog.forget()
            self.run("kb/touch", content=content or [], attached=(content or []) + (attached or []))
            yield
            self.run("store/set", state={"changing": None})

    def _active(self, role: str) -> list[str]:
        """The ids of the running transactions of Kilolink's readers, writers or single statements."""
        return self.run("store/active", role=role, database=self.server().database)[0]["ids"]

    def waiting(self, reason: str, timeout: float | None = None) -> Iterator[None]:
        """Each step sleeps a moment. A wait that lasts is explained to the user."""
        start, told = time.monotonic(), False
        while True:
            waited = time.monotonic() - start
            if timeout is not None and waited > timeout:
                raise GraphError(f"{reason} took over {timeout:g} s: try again")
            if waited > 2 and not told:
                self.progress.note(reason)
                told = True
            time.sleep(_POLL_SECONDS)
            yield
