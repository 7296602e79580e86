"""The rules by which readers and writers take turns.

One writer works at a time (`writing`): it holds a lock in Neo4j, which ends with its connection. What it stages is
invisible. It changes what readers see only inside `changing`, which waits for running readers (`reading`) and keeps
new ones out. Each side announces itself before it looks for the other, so both never go ahead. A user's own query
(`querying`) is waited for only briefly, so it must check that nothing has changed before it passes rows on.

New readers must wait from the moment that a change is announced. So that one slow reader does not keep all others out,
the writer waits for slow readers before it announces anything, and takes the announcement back if another turns out to
be slow.
"""

from __future__ import annotations

import time
import uuid
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ..common.errors import GraphError
from .sessions import Sessions
from .statement import statement

if TYPE_CHECKING:
    import neo4j

QUERY_ROLES = ("query", "confined")  # users' own Cypher, which may run for any time
QUERY_SECONDS = 3.0  # that a writer gives users' queries to finish
STALL_SECONDS = 15.0  # that it gives one of Kilolink's own readers that has stopped reading
_ANNOUNCED_SECONDS = 0.5


class SharedGraph(Sessions):
    """A graph that many commands use at once. The catalog and the writing of KBs build on it, and `Graph` joins all."""

    @abstractmethod
    def _finish_interrupted(self) -> None:
        """Complete or undo what an interrupted writer left. It is called as the writer."""

    @abstractmethod
    def _forget_catalog(self) -> None:
        """Delete the copy of the list of KBs. It is called before each change, once the readers have left."""

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement by its name, on whole versions of all KBs."""
        with self.reading() as transaction:
            return list(transaction.run(statement(name), parameters))  # pyright: ignore[reportArgumentType]

    @contextmanager
    def reading(self) -> Iterator[neo4j.Transaction]:
        """A transaction for Kilolink's own reads, during which no KB changes through Kilolink.

        If it stops reading for long while a writer waits, the writer goes ahead, and any further read in it fails.
        """
        from neo4j.exceptions import Neo4jError

        # A cluster sends a session that may write to its leader, which is where the writer looks for readers.
        with self._between_changes("reader", None, write=True) as (transaction, _):
            try:
                yield transaction
            except Neo4jError as error:
                if (error.code or "").endswith(".Terminated"):
                    raise GraphError("another command changed the graph while this one read it: try again") from error
                raise

    @contextmanager
    def querying(self, role: str, timeout: float | None) -> Iterator[tuple[neo4j.Transaction, Callable[[], bool]]]:
        """A transaction in which the server refuses writes, and a test of whether all it has read is of one version.

        `timeout` limits, in seconds, both the transaction and the wait for a writer.
        """
        with self._between_changes(role, timeout, write=False) as (transaction, last_change):
            yield transaction, lambda: self.run("store/state")[0]["lastChange"] == last_change

    @contextmanager
    def _between_changes(
        self, role: str, timeout: float | None, *, write: bool
    ) -> Iterator[tuple[neo4j.Transaction, str | None]]:
        """A transaction that began while no change was under way, and the mark of the last change."""
        from neo4j.exceptions import DriverError, Neo4jError

        waiting = self.waiting("Waiting for another command to finish changing the graph", timeout)
        while True:
            with self.session(write=write) as session:
                transaction = session.begin_transaction({"kilolink": role}, timeout)
                try:
                    state = transaction.run(statement("store/state")).single(strict=True)  # pyright: ignore[reportArgumentType]
                    if self.is_writing or not (state["changing"] or (state["staging"] and not self._active("writer"))):
                        yield transaction, state["lastChange"]
                        return
                finally:
                    with suppress(DriverError, Neo4jError):  # what was read holds, even if it has been stopped since
                        transaction.close()
            if not self.recover():
                next(waiting)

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
        from neo4j.exceptions import DriverError, Neo4jError

        self._prepare()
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
                self._finish_interrupted()
                yield
            finally:
                self._thread.lock = None
                with suppress(DriverError, Neo4jError):  # with its connection gone, so is the lock
                    lock.close()

    @contextmanager
    def changing(
        self, *, content: list[str] | None = None, attached: list[str] | None = None, stop_queries: bool = True
    ) -> Iterator[None]:
        """Change what readers see.

        `content` names the KBs whose indexes may then be out of date, and `attached` those whose outgoing links to
        other KBs, or whose corrections, labels or clicks, may be. A change that has no half-done state, such as a
        correction, turns `stop_queries` off: it then neither waits for users' queries nor ends them.
        """
        with self.writing():
            _announce_change(self, stop_queries=stop_queries)
            if stop_queries:
                self.run("store/set", state={"lastChange": uuid.uuid4().hex})
            self._forget_catalog()
            self.run("kb/touch", content=content or [], attached=(content or []) + (attached or []))
            yield
            self.run("store/set", state={"changing": None})


def _announce_change(graph: Sessions, *, stop_queries: bool) -> None:
    """Return once new readers are kept out, and earlier ones have ended or been stopped. Call this as the writer."""
    queries = QUERY_ROLES if stop_queries else ()
    if graph.run("store/state")[0]["changing"]:  # a change is half done, so no reader may be let in
        _await_readers(graph, ())
    else:
        _await_readers(graph, queries)
        graph.run("store/set", state={"changing": True})
        while not _await_readers(graph, queries, _ANNOUNCED_SECONDS):
            graph.run("store/set", state={"changing": None})
            _await_readers(graph, ())
            graph.run("store/set", state={"changing": True})
    # Neo4j may take long to end these. They have lost their locks, and their further rows are not passed on.
    if queries and (late := [query.id for query in graph.active(*queries) if not query.stopped]):
        graph.run("store/stop", ids=late)


def _await_readers(graph: Sessions, queries: tuple[str, ...], seconds: float = float("inf")) -> bool:
    """Wait for the readers that are running now. False if one of Kilolink's own is still running after `seconds`."""
    start = time.monotonic()
    running = {reader.id: reader for reader in graph.active("reader", *queries) if not reader.stopped}
    last_moved = dict.fromkeys(running, start)
    waiting = graph.waiting("Waiting for a running query to finish")
    while running:
        now = time.monotonic()
        own = [id for id, reader in running.items() if reader.role == "reader"]
        if now - start > (seconds if own else min(seconds, QUERY_SECONDS)):
            return not own
        if stalled := [id for id in own if now - last_moved[id] > STALL_SECONDS]:
            graph.run("store/stop", ids=stalled)
        next(waiting)
        earlier, listed = running, graph.active("reader", *queries)
        running = {reader.id: reader for reader in listed if reader.id in earlier and not reader.stopped}
        last_moved |= {id: now for id, reader in running.items() if reader.progress != earlier[id].progress}
    return True
