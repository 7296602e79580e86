"""`db start`, `db stop` and `db status`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .app import db, open_store

if TYPE_CHECKING:
    from ..cypher.local.server import Status


@db.command()
def start() -> None:
    """Start the local Neo4j, for use with other tools. Kilolink's commands start it by themselves."""
    with open_store() as store:
        _show(store.start_database())


@db.command()
def stop() -> None:
    """Stop the local Neo4j."""
    with open_store() as store:
        store.progress.note("Neo4j has stopped" if store.stop_database() else "Neo4j was not running")


@db.command()
def status() -> None:
    """Show whether Neo4j is running, and how to connect other tools to it."""
    with open_store() as store:
        if store.server is None:
            _show(store.database_status())
            return
        server = store.graph.server()
        _print("Your own Neo4j is running.", {"URI": server.uri, "user": server.username, "database": server.database})


def _show(status: Status) -> None:
    if not status.running or not status.server:
        _print("Neo4j is not running. It starts when a command needs it, or with `kilolink db start`.", {})
        _print(None, {"data": status.folder})
        return
    idle = f"after {status.idle_seconds / 60:g} minutes without a query" if status.idle_seconds else "only when told to"
    details = {
        "URI": status.server.uri,
        "user": status.server.username,
        "password": f"in {status.password_file}",
        "database": status.server.database,
        "data": status.folder,
        "log": status.log,
        "memory": f"up to {status.heap_megabytes} MB of heap and {status.page_cache_megabytes} MB of page cache",
        "stops": idle,
    }
    _print(f"Neo4j is running (process {status.pid}). To connect Neo4j Browser, cypher-shell or a driver:", details)


def _print(heading: str | None, details: dict[str, object]) -> None:
    lines = [heading] if heading else []
    print("\n".join([*lines, *(f"  {name:<9} {value}" for name, value in details.items())]))
